from tests.fetch.fetchers import fetcher, new_fetcher, stranger  # noqa: F401
