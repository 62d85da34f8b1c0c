from ingest.config.schema import RestructureConfig, SiteConfig
from ingest.core.hashing import digest
from ingest.core.prompts import Prompt
from ingest.sync.hashes import _BUILD_VERSION, SettingsHashes, reply_key
from ingest.sync.page.pipeline import Step


class WithANewStep(SiteConfig):
    translate: str = ""


def hashes(kind=SiteConfig, **keys):
    return SettingsHashes.of(kind(name="acme", start="https://acme.example/", **keys), {}, "space")


def test_a_new_key_rebuilds_the_pages_once_it_is_set_and_not_before():
    assert hashes(WithANewStep) == hashes()
    assert hashes(WithANewStep, translate="fr").build != hashes().build


def test_a_new_step_asks_whether_stored_pages_must_be_rebuilt():
    """If the new step changes a page under the default settings, raise the version. Then update this line."""
    assert (len(Step), _BUILD_VERSION) == (12, 4)


def test_how_and_where_a_site_is_run_rebuilds_nothing():
    running = {
        "notes": "n",
        "limit": 5,
        "exclude": ["/x"],
        "retries": [1],
        "mirror": "none",
        "store": {"index": "other"},
    }
    assert hashes(**running, fetch={"delay": 3}, restructure={"concurrency": 2}) == hashes()


def test_extra_body_counts_once_it_is_set_and_not_before():
    unset, own = ({"provider": "gemini", "extra_body": body} for body in ({}, {"seed": 1}))
    assert hashes(restructure="gemini") == hashes(restructure=unset) != hashes(restructure=own)
    keys = [
        reply_key(RestructureConfig(**keys), Prompt("model", "system", "user", 9)) for keys in (unset, own)
    ]
    assert keys[0] == f"reply:{digest('gemini', 'model', 'system', 'user', None)}" != keys[1]
