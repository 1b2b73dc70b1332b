import copy
import copyreg
import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import mazeway
from mazeway import Grid

MAZE = mazeway.generate(30, 30, seed=2, braid=0.3)
ROOMS = [(row, col) for row in range(1, 61, 6) for col in range(1, 61, 6)]


def again(value):
    return pickle.loads(pickle.dumps(value))


def test_a_pickled_grid_remembers_costs_under_walls():
    for costs in [[1, 7, 1]], [[0.1, 7, math.inf]]:
        grid = Grid.from_costs(costs)
        grid.set_wall((0, 1), True)
        for twin in again(grid), copy.copy(grid):
            assert twin.is_wall((0, 1))
            twin.set_wall((0, 1), False)
            assert twin.costs().tolist() == costs
        assert grid.is_wall((0, 1))


def test_mazes_routes_and_prepared_maps_pickle():
    for maze in MAZE, mazeway.generate(4, 7, seed=1, style="box"):
        assert again(maze).solve() == maze.solve() == again(maze.solve())
    prepared = MAZE.prepare(diagonal="strict")
    assert again(prepared).solve_many(ROOMS, ROOMS[::-1]) == prepared.solve_many(ROOMS, ROOMS[::-1])
    grid = Grid.from_costs([[1, 0.3, math.inf, 1]])
    for route in grid.solve((0, 0), (0, 3), nearest=True), MAZE.solve(budget=1):
        assert again(route) == route
        assert again(route)._repr_png_().startswith(b"\x89PNG")
    route = MAZE.solve(algorithm="backtrack", dead_ends=True)
    assert np.array_equal(again(route).dead_ends, route.dead_ends)


def test_stored_pickles_still_open():
    grid, maze, prepared, route = pickle.loads((Path(__file__).parent / "stored-0.1.pickle").read_bytes())
    assert grid.costs().tolist() == [[1, 2.5], [math.inf, 1]]
    assert (maze.shape, maze.solve().directions) == ((1, 3), "RR")
    assert prepared.solve((0, 0), (1, 1)).cost == math.sqrt(2)
    assert (list(route), route.cost) == ([(0, 0), (0, 1), (1, 1)], 3.5)


def test_a_prepared_map_keeps_its_options():
    moving_ai = mazeway.parse("type octile\nheight 2\nwidth 2\nmap\n..\n..\n")
    for options, cost in ({}, math.sqrt(2)), ({"diagonal": "never"}, 2):
        assert again(moving_ai.prepare(**options)).cost((0, 0), (1, 1)) == cost
    assert again(Grid.from_walls([[0, 0, 1]]).prepare(nearest=True)).solve((0, 0), (0, 2)).status == "partial"


def test_no_pickle_names_numpy():
    for value in MAZE, MAZE.prepare(radius=np.float32(0.5)), MAZE.solve(algorithm="backtrack", dead_ends=True):
        assert b"numpy" not in pickle.dumps(value)


def pairs(*cells):
    return np.array(cells, "<i4").tobytes()


ROUTE = Grid.from_walls([[0, 0, 0], [1, 1, 0]]).solve((0, 0), (1, 2))
LINES = mazeway.generate(2, 2, seed=1, style="lines")
DAMAGE = {
    "a corner out of line": (ROUTE, 3, pairs((0, 0), (1, 2))),
    "a first corner that isn't the start": (ROUTE, 3, pairs((0, 2), (0, 0), (1, 0), (1, 2))),
    "a last corner that isn't the goal": (ROUTE, 3, pairs((0, 0), (0, 2))),
    "a corner off the grid": (ROUTE, 3, pairs((0, 0), (0, 9), (1, 9), (1, 2))),
    "a negative corner": (ROUTE, 3, pairs((0, 0), (0, -1))),
    "half a corner": (ROUTE, 3, pairs(0, 0, 0)),
    "no corners": (ROUTE, 3, b""),
    "an unknown status": (ROUTE, 1, "lost"),
    "a start off the grid": (ROUTE, 2, [(7, 0), (1, 2)]),
    "a cost that is NaN": (ROUTE, 4, math.nan),
    "a dead end off the grid": (ROUTE, 5, pairs((2, 0))),
    "wall bytes cut short": (Grid.from_walls(np.ones((9, 9))), 2, b"\xff"),
    "costs cut short": (Grid.from_costs([[1, 2]]), 2, bytes(8)),
    "a huge shape": (Grid.from_walls([[0]]), 0, (10**6, 10**6)),
    "a remembered cost off the grid": (Grid.from_walls([[0]]), 3, [((5, 5), 2.0)]),
    "one cell of rooms": (LINES, 0, ((1, 1), None, b"\0", [])),
    "rooms without posts": (LINES, 0, ((5, 5), None, bytes(4), [])),
    "rooms with diagonal steps": (LINES, 2, "always"),
    "a start outside the rooms": (LINES, 3, (2, 0)),
    "an unknown option": (LINES.prepare(), 1, {"radios": 1}),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_pickle_is_refused(damage):
    value, place, wrong = DAMAGE[damage]
    restore, arguments = copyreg.dispatch_table[type(value)](value)
    assert type(restore(*arguments)) is type(value)
    with pytest.raises(mazeway.DamagedError):
        restore(*arguments[:place], wrong, *arguments[place + 1 :])
