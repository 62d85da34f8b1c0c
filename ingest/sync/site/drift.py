"""Noticing that a site's pages, taken together, no longer look as they did."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from statistics import fmean, median
from typing import Any

from ingest.state.sites import SiteRow
from ingest.sync.context import Run
from ingest.sync.site.safety import too_many

_LEAST_PAGES = 10
_TOLERANCE = 0.2
_WHOLE_SITE = "the site"
_FALLBACKS = "fallback rate"
_ERROR_RATES = (_FALLBACKS, "failure rate")
_ADVICE = "Look at a page with `ingest preview`. If all is well, `ingest accept` makes this the new baseline."
_FILL_RATE = "`{}` fill rate"
Profile = dict[str, dict[str, float]]
"""Measures by name, for the whole site and for each category."""


@dataclass(frozen=True, slots=True)
class Drift:
    group: str
    measure: str
    before: float
    now: float
    is_rate: bool
    number: int = 0
    """As a hold has one."""

    def __str__(self) -> str:
        shown = "{:.0%}" if self.is_rate else "{:,.6g}"
        before, now = shown.format(self.before), shown.format(self.now)
        return f"The {self.measure} of {self.group} has moved from {before} to {now}"


def watch_drift(run: Run) -> None:
    """Each move needs attention once. It stays in `ingest status` until it ends or is accepted."""
    row = run.db.row()
    rates = {*_ERROR_RATES, "selector hit rate", *map(_FILL_RATE.format, run.config.fields)}
    now = profile(run.db.stats.measures(), run.config.fields, rates)
    if run.request.accept:
        run.db.update(baseline={"recipe": run.hashes.all, "profile": now}, drift=None)
        return
    stored = row.baseline or {"recipe": None, "profile": {}}
    same_settings = stored["recipe"] == run.hashes.all
    baseline = _followed(stored["profile"] if same_settings else now, now)
    for group, measures in now.items():
        # Many fallbacks are never taken for normal unasked, not even on a first run.
        if too_many(round(measures.get(_FALLBACKS, 0) * measures["pages"]), int(measures["pages"])):
            accepted = stored["profile"].get(group, {}).get(_FALLBACKS, 0.0)
            baseline[group][_FALLBACKS] = min(accepted, measures[_FALLBACKS])
    # New settings, or a new release, start a new baseline. That must not accept drift that was reported.
    for entry in () if same_settings else row.drift or ():
        baseline.get(entry["group"], {})[entry["measure"]] = entry["before"]
    drifts = list(drift_between(baseline, now, rates))
    known = {(drift.group, drift.measure): drift for drift in stored_drift(row)}
    numbered = []
    for drift in drifts:
        earlier = known.get((drift.group, drift.measure))
        run.flag("", "drift", f"Drift: {drift}. {_ADVICE}", is_new=earlier is None)
        number = earlier.number if earlier and earlier.now == drift.now else run.db.next_number()
        numbered.append(asdict(drift) | {"number": number})
    run.db.update(baseline={"recipe": run.hashes.all, "profile": baseline}, drift=numbered or None)


def stored_drift(row: SiteRow) -> list[Drift]:
    return [Drift(**entry) for entry in row.drift or ()]


def accept_drift(run: Run, up_to: int) -> None:
    """Makes the moves that a person was shown the new baseline."""
    row, remaining = run.db.row(), []
    for drift in stored_drift(row):
        if row.baseline and drift.number <= up_to:
            row.baseline["profile"].setdefault(drift.group, {})[drift.measure] = drift.now
        else:
            remaining.append(asdict(drift))
    run.db.update(baseline=row.baseline, drift=remaining or None)


def profile(pages: Iterable[Any], fields: Mapping[str, Any], rates: Collection[str]) -> Profile:
    samples: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for page in pages:
        for measure, value in _measures_of(page, fields):
            samples[_WHOLE_SITE][measure].append(value)
            samples[f"the category {page.category}"][measure].append(value)
    if len(samples) == 2:  # a site's only category says nothing more
        samples = defaultdict(samples.default_factory, {_WHOLE_SITE: samples[_WHOLE_SITE]})
    return {
        group: {"pages": len(measures["text length"])}
        | {
            name: fmean(values) if name in rates else median(values)
            for name, values in measures.items()
            if len(values) >= _LEAST_PAGES or (name == _FALLBACKS and too_many(int(sum(values)), len(values)))
        }
        for group, measures in samples.items()
    }


def drift_between(before: Profile, now: Profile, rates: Collection[str]) -> Iterator[Drift]:
    for group, measures in now.items():
        for name, value in measures.items():
            old = before.get(group, {}).get(name)
            if old is None or name == "pages" or (name in _ERROR_RATES and value < old):
                continue
            # A rate moves in points: from 1% to 2% is no drift.
            if abs(value - old) > _TOLERANCE * (1 if name in rates else abs(old)):
                yield Drift(group, name, old, value, name in rates)


def _measures_of(page: Any, fields: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    yield "failure rate", bool(page.failing)
    if not page.indexed:
        return
    yield "text length", page.length
    yield _FALLBACKS, page.fell_back
    if page.selector_matched is not None:
        yield "selector hit rate", page.selector_matched
    for name, spec in fields.items():
        if spec.categories and page.category not in spec.categories:
            continue
        value = (page.field_values or {}).get(name)
        yield _FILL_RATE.format(name), value is not None
        if spec.type == "number" and isinstance(value, int | float):
            yield f"median `{name}`", value


def _followed(baseline: Profile, now: Profile) -> Profile:
    """The baseline, with what is new since. Where the pages are largely others, only errors are compared."""
    followed = {}
    for group, measures in now.items():
        old = baseline.get(group, {})
        if abs(measures["pages"] - old.get("pages", 0)) > _TOLERANCE * old.get("pages", 0):
            old = {name: value for name, value in old.items() if name in _ERROR_RATES}
        eased = {
            name: min(old[name], measures[name]) for name in _ERROR_RATES if name in old and name in measures
        }
        followed[group] = measures | old | eased
    return followed
