"""Counts, times and money, spelled alike in the terminal and on the dashboard."""

from collections.abc import Mapping


def several(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def counted(counts: Mapping[str, int], empty: str = "none") -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or empty


def roughly(seconds: float) -> str:
    """For an estimate, which seconds would make look exact."""
    minutes = round(seconds / 60)
    if minutes < 1:
        return "under a minute"
    return f"about {several(minutes, 'minute') if minutes < 90 else several(round(minutes / 60), 'hour')}"


def dollars(usd: float | None) -> str:
    if usd is None:
        return "unknown"
    return f"${usd:,.2f}" if usd >= 0.1 or not usd else f"${usd:.4f}"
