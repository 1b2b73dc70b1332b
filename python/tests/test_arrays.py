import math

import numpy as np
import pytest

import mazeway
from mazeway import Grid

WALLS = np.random.default_rng(1).random((37, 70)) < 0.25
COSTS = np.random.default_rng(2).integers(1, 100, WALLS.shape)
NUMBERS = ["u1", "i1", "<u2", ">i2", "<i4", ">u4", "<i8", ">i8", "<u8", "<f2", "<f4", ">f4", "<f8", ">f8", "g", "O"]


def layouts(array):
    read_only = array.copy()
    read_only.flags.writeable = False
    yield from (array, read_only, np.asfortranarray(array), array.tolist(), np.ma.masked_array(array))
    yield np.repeat(np.repeat(array, 2, 0), 3, 1)[::2, ::3]
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    if array.dtype != object:
        yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", ["?", *NUMBERS])
def test_masks_in_any_type_and_layout(dtype):
    for array in layouts(WALLS.astype(dtype)):
        assert np.array_equal(Grid.from_walls(array).walls(), WALLS)
        assert np.array_equal(Grid.from_floor(array).walls(), ~WALLS)


@pytest.mark.parametrize("dtype", NUMBERS)
def test_costs_in_any_type_and_layout(dtype):
    for array in layouts(COSTS.astype(dtype)):
        assert np.array_equal(Grid.from_costs(array).costs(), COSTS)


def test_any_number_but_zero_is_true():
    assert Grid.from_walls([[0, -0.0, 256, -1, math.inf]]).walls().tolist() == [[False, False, True, True, True]]
    assert Grid.from_walls(np.array([[0, 2]], "u1").view(bool)).walls().tolist() == [[False, True]]


def test_an_infinite_cost_is_a_wall():
    assert Grid.from_costs([[1, math.inf, 1]]).solve((0, 0), (0, 2)) is None


@pytest.mark.parametrize("cost", [0, -1, -math.inf, math.nan])
def test_forbidden_costs_are_named(cost):
    with pytest.raises(ValueError, match=r"cell 1,2 has the cost (0|-1|-inf|NaN)\b"):
        Grid.from_costs([[1, 1, 1], [1, 1, cost]])
    with pytest.raises(ValueError, match="cell 0,1"):
        Grid.from_costs([[1, 1]]).set_cost((0, 1), cost)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        ([1, 0], r"shape \(2,\)"),
        (np.zeros((2, 2, 2, 3)), r"shape \(2, 2, 2, 3\)"),
        (np.zeros((0, 4)), "0x4"),
        ([[0, 0], [0]], "one length"),
        ([["#", "."]], "compare first"),
        ([[1j]], "complex"),
        ([[0, None]], "cell 0,1 holds None"),
        ([[0, math.nan]], "cell 0,1 is NaN"),
        (np.asfortranarray([[0, 0, math.nan], [0, 0, 0]]), "cell 0,2 is NaN"),
        (np.ma.masked_array([[0, 0]], [[0, 1]]), "masked"),
        (np.broadcast_to(False, (100_000, 100_000)), "too large"),
    ],
)
def test_bad_arrays(array, message):
    with pytest.raises(ValueError, match=message):
        Grid.from_walls(array)


@pytest.mark.parametrize("cell", [(-1, 0), (0, 3), (2, 0), (10**30, 0), (2**63, 0), np.array([0, -1])])
def test_cells_off_the_grid_never_wrap(cell):
    for grid in Grid.from_walls(np.zeros((2, 3))), mazeway.generate(2, 3, style="lines"):
        calls = [
            lambda g=grid: g.solve(cell, (0, 0)),
            lambda g=grid: g.solve((0, 0), cell),
            lambda g=grid: g.solve_many([cell], [(0, 0)]),
            lambda g=grid: g.prepare().solve((0, 0), cell),
            lambda g=grid: g.distances([cell]),
            lambda g=grid: g.field((0, 0)).next_step(cell),
            lambda g=grid: g.is_wall(cell),
        ]
        for call in calls:
            with pytest.raises(IndexError, match="off the grid"):
                call()


@pytest.mark.parametrize("cell", [(0.5, 0), (0, 0, 0, 0), 3])
def test_a_cell_is_two_integers(cell):
    with pytest.raises(ValueError, match="pair of integers"):
        Grid.from_walls([[0]]).solve((0, 0), cell)


@pytest.mark.parametrize("number", ["i4", "i8", ">i4", "u2"])
@pytest.mark.parametrize("fields", [["pos", "alive"], ["alive", "pos"]])
def test_cells_may_be_a_field_of_packed_records(number, fields):
    units = np.zeros(3, [{"pos": ("pos", number, 2), "alive": ("alive", "?")}[field] for field in fields])
    units["pos"], units["alive"] = [(0, 0), (1, 1), (2, 5)], True
    grid = Grid.from_walls(np.zeros((300, 300)))
    for cells in units["pos"], units["pos"][::-1], units["pos"][:, ::-1]:
        assert [list(route.start) for route in grid.solve_many(cells, (9, 9))] == cells.tolist()
