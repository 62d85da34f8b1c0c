-- A turn is one request's permit, and a line is the key of a rate limit: a host or a model.
-- Unlogged: no turn waits for the disk, and a server that crashes forgets nothing of worth.
CREATE UNLOGGED TABLE ingest_turns (
    id uuid PRIMARY KEY,
    line text NOT NULL,
    place bigint GENERATED ALWAYS AS IDENTITY,
    units bigint NOT NULL,
    counts_until float8,  -- NULL while the turn waits
    held_until float8 NOT NULL  -- pushed on for as long as its process waits or works
);
CREATE INDEX ingest_turns_line ON ingest_turns (line);

CREATE UNLOGGED TABLE ingest_pauses (line text PRIMARY KEY, until float8 NOT NULL);

-- The server's clock, because the workers' clocks may differ.
CREATE FUNCTION ingest_now() RETURNS float8 LANGUAGE sql
AS $$ SELECT date_part('epoch', clock_timestamp()) $$;

-- NULL if the turn has begun. Otherwise it keeps its place, and this is the least that it has to wait.
-- Those ahead in the queue count as if they had begun, so that nobody overtakes at their cost.
CREATE FUNCTION ingest_take_turn(
    turn uuid, key text, wanted bigint, allowance bigint, period float8, in_flight bigint,
    patience float8, lease float8
) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
    moment float8;
    my_place bigint;
    others record;
    wait float8;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('ingest_turns'), hashtext(key));
    moment := ingest_now();
    SELECT until - moment INTO wait FROM ingest_pauses WHERE line = key AND until > moment;
    IF period = 0 AND in_flight IS NULL THEN
        RETURN wait;
    END IF;

    DELETE FROM ingest_turns WHERE line = key AND greatest(counts_until, held_until) <= moment;
    SELECT place INTO my_place FROM ingest_turns WHERE id = turn;
    SELECT count(*) FILTER (WHERE held_until > moment) AS busy,
           sum(units) FILTER (WHERE counts_until IS NULL OR counts_until > moment) AS units,
           min(counts_until) FILTER (WHERE counts_until > moment) AS next_free
    INTO others FROM ingest_turns
    WHERE line = key AND (counts_until IS NOT NULL OR my_place IS NULL OR place < my_place);

    IF period > 0 AND others.units + wanted > allowance THEN
        wait := greatest(wait, others.next_free - moment, 0);
    ELSIF others.busy >= in_flight THEN
        wait := greatest(wait, 0);
    END IF;

    INSERT INTO ingest_turns (id, line, units, counts_until, held_until)
    VALUES (
        turn, key, wanted,
        CASE WHEN wait IS NULL THEN moment + period END,
        CASE WHEN wait IS NOT NULL THEN moment + patience WHEN in_flight IS NULL THEN 0 ELSE moment + lease END
    )
    ON CONFLICT (id) DO UPDATE SET counts_until = excluded.counts_until, held_until = excluded.held_until;
    RETURN wait;
END $$;
