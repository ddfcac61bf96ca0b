"""Suggestions for mistyped names."""

from collections.abc import Iterable
lazy from difflib import get_close_matches


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate most like `name`, whatever its letter case, if any is close."""
    by_folded = {candidate.casefold(): candidate for candidate in candidates}
    matches = get_close_matches(name.casefold(), by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def did_you_mean(name: str, candidates: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing."""
    match = nearest(name, candidates)
    return f" Did you mean {match!r}?" if match else ""
