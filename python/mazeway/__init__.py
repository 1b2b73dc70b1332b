"""Solves mazes from text, pictures and NumPy arrays: exact, fast grid path finding.

>>> import mazeway
>>> grid = mazeway.Grid.from_walls([[0, 1, 0], [0, 0, 0]])
>>> grid.solve((0, 0), (0, 2)).directions
'DRRU'

A cell is `(row, col)`, counted from 0 at the top left.
"""

from . import _pickling, options
from ._native import (
    AmbiguousError,
    BadEndError,
    DamagedError,
    Field,
    Grid,
    Maze,
    Prepared,
    Route,
    TooLargeError,
    UnsupportedError,
    __version__,
    generate,
    parse,
    read,
)
from ._offers import Offer

__all__ = [
    "AmbiguousError", "BadEndError", "DamagedError", "Field", "Grid", "Maze", "Offer", "Prepared", "Route",
    "TooLargeError", "UnsupportedError", "__version__", "generate", "options", "parse", "read",
]  # fmt: skip

_pickling.register()
