import pickle

import numpy as np
import pytest

import mazeway
from mazeway import Grid

VOLUME = np.array([[[0, 1, 0], [0, 1, 0]], [[0, 0, 0], [1, 1, 0]]])
WAY = [(0, 1, 0), (0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 0, 2), (0, 0, 2)]


def copy(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("array", [VOLUME, VOLUME.tolist(), np.asfortranarray(VOLUME), VOLUME.astype(">f4")])
def test_three_axes_are_floors(array):
    grid = Grid.from_walls(array)
    route = grid.solve(WAY[0], WAY[-1])
    assert list(route) == WAY and route.cells.tolist() == [list(cell) for cell in WAY]
    assert route.points.dtype == float and route.points.flags.writeable and np.array_equal(route.points, route.corners)
    assert (grid.shape, route.start, route.goal) == ((2, 2, 3), WAY[0], WAY[-1])
    assert np.array_equal(grid.walls(), VOLUME) and sorted(map(tuple, np.argwhere(route.mask()))) == sorted(WAY)


def test_floors_take_edits_blockers_fields_and_batches():
    grid = Grid.from_costs(np.where(VOLUME, np.inf, 2))
    assert grid.distances(WAY[0])[WAY[-1]] == 10 and grid.field(WAY[0]).next_step(WAY[-1]) == WAY[-2]
    assert grid.field(WAY[0]).next_cells()[WAY[-1]] == np.ravel_multi_index(WAY[-2], grid.shape)
    assert [route.moves for route in grid.solve_many(np.array(WAY[:2]), WAY[-1], via=np.array([WAY[0]]))] == [5, 6]
    assert grid.solve(WAY[0], WAY[-1], blocked=[WAY[3]]) is None
    grid.set_wall((0, 0, 1), False)
    assert grid.solve(WAY[0], WAY[-1]).cost == 5
    with pytest.raises(IndexError, match="floor,row,col"):
        grid.solve((0, 0), (0, 2))


def test_a_flow_field_respects_one_way_cells():
    field = Grid.from_walls([[0, 0, 0], [0, 0, 0]], arrows={">": (0, 1)}).field((0, 0))
    assert field.cost((0, 1)) == 1 and field.steps()[0, 1].tolist() == [0, 1]


def test_rules_and_routes_survive_pickling():
    rules = {"hex": "odd-r", "wrap": "left-right", "jump": ((0, 0, 0), (1, 1, 2), 0.25), "link": ["0,1,0:1,0,1"]}
    grid = Grid.from_walls(VOLUME, stairs=[], keys={"a": (1, 0, 0), "A": [(0, 0, 2)]}, **rules)
    grid.set_wall((0, 1, 0))
    again = copy(grid)
    for each in grid, again:
        each.set_wall((0, 1, 0), False)
    route = grid.solve((0, 0, 0), visit=[(0, 0, 2), (1, 1, 2)])
    assert again.solve((0, 0, 0), visit=[(0, 0, 2), (1, 1, 2)]) == route == copy(route)
    assert (copy(route).text("moves"), copy(route).stops.tolist()) == (route.text("moves"), route.stops.tolist())
    assert "@1,1,2" in route.directions


def test_a_maze_keeps_what_is_to_be_collected():
    maze = mazeway.parse("#######\n#$.S.E#\n#######\n", collect="$")
    assert maze.stops == copy(maze).stops == [(1, 1)] and copy(maze).solve().moves == 6
