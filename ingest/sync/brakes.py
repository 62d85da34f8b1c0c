"""The one threshold behind every brake."""

_FEW_PAGES = 5
_SHARE = 0.2


def too_many(pages: int, out_of: int) -> bool:
    return pages > _FEW_PAGES and pages > _SHARE * out_of
