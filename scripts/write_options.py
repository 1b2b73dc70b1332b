"""Writes `mazeway.options` from the declarations in Rust. Run it after `maturin develop` when an option changes."""

import textwrap
from pathlib import Path

from mazeway._native import describe_options

PATH = Path(__file__).parents[1] / "python" / "mazeway" / "options.py"
HEAD = '''"""The keywords that Mazeway's functions take. `None` leaves any of them at its default."""

# Written by scripts/write_options.py.

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, TypedDict

Cells: TypeAlias = Iterable[Any]
"""One `(row, col)` pair, any collection of them, or an integer array of shape (n, 2). With floors, triples."""

Link: TypeAlias = str | tuple[Any, Any] | tuple[Any, Any, float]
"""Two cells and perhaps a cost, or the same as the command spells it: `"1,1:5,9=0"`."""
'''


def typed_dict(name: str, options: list[tuple[str, str, str]]) -> str:
    helps = (f"`{option}`: {text}" for option, _, text in options)
    doc = "\n".join(textwrap.fill(text, 120, initial_indent=" " * 4, subsequent_indent=" " * 8) for text in helps)
    fields = "".join(f"    {option}: {hint} | None\n" for option, hint, _ in options)
    return f'class {name}(TypedDict, total=False):\n    """Its keywords:\n\n{doc}\n    """\n\n{fields}'


def module() -> str:
    return "\n\n".join([HEAD, *(typed_dict(name, options) for name, options in describe_options())])


if __name__ == "__main__":
    PATH.write_text(module(), encoding="utf-8")
