"""What a run imports, since that is most of an unchanged night's CPU."""


def test_an_unchanged_run_imports_no_step_and_no_library_of_one(world, monkeypatch):
    world.fill(2)
    world.run()
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    command = world.start_command("run", "acme")
    imported = {line.rpartition("|")[2].strip() for line in command.communicate()[1].splitlines()}
    assert command.returncode == 0 and "ingest.sync.engine" in imported
    unneeded = {"ingest.sync.page", "ingest.extract", "numpy", "lxml", "rich", "google.genai"}
    unneeded.add("sqlalchemy.dialects.postgresql")
    assert imported & unneeded == set()
