"""Blockers, large units, flow fields and rasters."""

import pickle

import numpy as np
import pytest
from skimage.graph import MCP_Geometric

import mazeway
from mazeway import Grid


@pytest.mark.parametrize("diagonal", ["never", "always"])
@pytest.mark.parametrize("patch", [1, 40])
def test_the_mean_price_is_that_of_scikit_image(diagonal, patch):
    rng = np.random.default_rng(patch)
    costs = np.kron(rng.uniform(0.5, 9, (120 // patch, 160 // patch)), np.ones((patch, patch)))
    costs[30:90, 70] = costs[20, 10:100] = -9999
    grid = Grid.from_costs(costs, nodata=-9999, price="mean")
    theirs, _ = MCP_Geometric(costs, fully_connected=diagonal == "always").find_costs([(3, 5)])
    np.testing.assert_allclose(grid.distances((3, 5), diagonal=diagonal), theirs, rtol=1e-9)
    for goal in np.argwhere(costs > 0)[::499]:
        assert grid.solve((3, 5), goal, diagonal=diagonal).cost == pytest.approx(theirs[tuple(goal)], rel=1e-9)


@pytest.mark.parametrize(
    ("array", "nodata"),
    [
        ([[1, np.nan, 3]], np.nan),
        (np.array([[1, 0, 3]], np.uint8), 0),
        (np.array([[1, -3.4028235e38, 3]], np.float32), -3.4028235e38),
        (np.ma.masked_array([[1, -5, 3]], [[0, 1, 0]]), None),
    ],
)
def test_cells_without_data_are_walls(array, nodata):
    assert Grid.from_costs(array, nodata=nodata).costs().tolist() == [[1, np.inf, 3]]


def test_another_bad_cost_is_still_refused():
    with pytest.raises(ValueError, match="0,2"):
        Grid.from_costs([[1, -9999, np.nan]], nodata=-9999)


def test_a_grid_keeps_its_price():
    grid = Grid.from_costs([[1, 1]], price="mean")
    for copy in grid, pickle.loads(pickle.dumps(grid)):
        copy.set_cost((0, 1), 4)
        prepared = pickle.loads(pickle.dumps(copy.prepare()))
        assert copy.solve((0, 0), (0, 1)).cost == prepared.cost((0, 0), (0, 1)) == 2.5
        assert copy.solve((0, 0), (0, 1), price="entered").cost == 4


def test_each_unit_of_a_batch_goes_round_the_others():
    rng = np.random.default_rng(1)
    walls = rng.random((40, 50)) < 0.05
    grid, cells = Grid.from_walls(walls), rng.permutation(np.argwhere(~walls))
    for frame in range(3):
        units, goals = cells[frame : frame + 60], cells[100:160]
        routes = grid.solve_many(units, goals, blocked=units, diagonal="strict", threads=frame + 1)
        for unit, goal, route in zip(units, goals, routes, strict=True):
            crowded = walls.copy()
            crowded[tuple(units.T)], crowded[tuple(unit)] = True, False
            assert route.cost == Grid.from_walls(crowded).solve(unit, goal, diagonal="strict").cost
            assert (route.start, route.goal) == (tuple(unit), tuple(goal)) and not crowded[route.mask()].any()
    assert (grid.walls() == walls).all()


@pytest.mark.parametrize("blocked", [(0, 1), [(0, 1)], {(0, 0), (0, 1)}, np.array([[0, 1]])])
def test_blockers_come_in_any_collection(blocked):
    grid = Grid.from_walls(np.zeros((2, 3)))
    assert grid.solve((0, 0), (0, 2), blocked=blocked).moves == grid.distances((0, 0), blocked=blocked)[0, 2] == 4
    assert grid.solve((0, 0), (0, 1), blocked=blocked) is None
    assert grid.solve((0, 0), (0, 2), blocked=[]).moves == 2


def test_blockers_that_cannot_be_honoured_are_refused():
    grid = Grid.from_walls(np.zeros((2, 3)))
    with pytest.raises(IndexError, match="5,5"):
        grid.solve((0, 0), (0, 2), blocked=[(5, 5)])
    with pytest.raises(ValueError, match="blocked"):
        grid.solve((0, 0), (0, 2), blocked=[(0, 1)], algorithm="backtrack")
    with pytest.raises(TypeError, match="blocked"):
        grid.prepare(blocked=[(0, 1)])


def test_a_large_unit_takes_the_wide_door():
    grid = Grid.from_walls([[cell == "#" for cell in row] for row in [".....", "..#..", ".....", "....."]])
    assert [grid.solve((0, 0), (0, 3), size=size).moves for size in (1, 2)] == [3, 7]
    with pytest.raises(mazeway.BadEndError, match="0,4"):
        grid.solve((0, 0), (0, 4), size=2)


@pytest.mark.parametrize("grid", [mazeway.generate(6, 7, seed=1, style="box"), Grid.from_walls(np.eye(6, 7, 3))])
def test_a_fields_arrays_agree_with_its_cells(grid):
    sources = [(0, 0), (5, 6)]
    field = grid.field(sources, max_cost=5)
    steps, nearest = field.steps(), field.nearest_sources()
    assert (steps.dtype, steps.shape, set(nearest.flat)) == (np.int8, (*grid.shape, 2), {-1, 0, 1})
    for cell in np.ndindex(grid.shape):
        assert tuple(cell + steps[cell]) == (field.next_step(cell) or cell)
        assert field.cost(cell) == (grid.solve(sources[nearest[cell]], cell).cost if nearest[cell] >= 0 else np.inf)
