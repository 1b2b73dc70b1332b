"""The choices that come with a refusal."""

from typing import Any, NamedTuple


class Offer(NamedTuple):
    """One way to settle an error: `mazeway.read(path, **offer.reading).solve(**offer.query)`."""

    assumes: str
    """What it takes to be so, in words that follow "if"."""
    reading: dict[str, Any]
    """Keywords for `read` or `parse`."""
    query: dict[str, Any]
    """Keywords for `solve`."""
