from tests.fetch.webs import new_web, stranger, web  # noqa: F401
