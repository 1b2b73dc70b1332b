"""Brings what isn't a plain array into the layout that the engine reads in place."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import check_size


def tidy(values: ArrayLike) -> NDArray[Any]:
    """A 2-D or 3-D array in C order, aligned, in native byte order, of booleans, integers, or 32- or 64-bit floats."""
    if np.ma.is_masked(values):
        raise ValueError("a masked array doesn't say whether masked cells are walls; pass array.filled(...)")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"a grid needs rows of one length: {error}") from None
    if array.ndim not in (2, 3):
        raise ValueError(f"a grid needs a 2-D array, or a 3-D one of floors, not one of shape {array.shape}")
    check_size(math.prod(array.shape[:-1]), array.shape[-1])
    kind, width = array.dtype.kind, array.dtype.itemsize
    if kind == "O":
        _refuse_other_than_numbers(array)
    elif kind not in "biuf":
        raise ValueError(f"a grid needs numbers or booleans, not {array.dtype}; compare first, as in array == '#'")
    plain = kind in "biu" or (kind == "f" and width in (4, 8))
    return np.require(array, array.dtype.newbyteorder("=") if plain else np.float64, ["C", "A", "E"])


def wall_masked(costs: ArrayLike) -> ArrayLike:
    """The same costs, with a wall for each masked one."""
    if not isinstance(costs, np.ma.MaskedArray) or not costs.mask.any():
        return costs
    return np.where(costs.mask, np.inf, tidy(costs.data))


def _refuse_other_than_numbers(array: NDArray[Any]) -> None:
    for cell, value in np.ndenumerate(array):
        if isinstance(value, str | bytes) or not hasattr(value, "__float__"):
            raise ValueError(f"cell {','.join(map(str, cell))} holds {value!r}, which is not a number")
