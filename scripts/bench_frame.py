"""Times a game's frame: 20 doors move, and then each of 500 units finds an eight-way route round the others.

    python scripts/bench_frame.py MAP

Some routes of each frame are checked against a distance field on a grid that has the other units as walls.
"""

import sys
import time

import numpy as np

import mazeway

UNITS, DOORS, FRAMES, CHECKED = 500, 20, 30, 3


def main(path: str) -> None:
    grid, rng = mazeway.read(path), np.random.default_rng(1)
    floor = rng.permutation(np.argwhere(~grid.walls()))
    doors, goals, units = np.split(floor[: DOORS + 2 * UNITS], [DOORS, DOORS + UNITS])
    seconds = []
    for frame in range(FRAMES):
        began = time.perf_counter()
        for door in doors:
            grid.set_wall(door, frame % 2 == 0)
        routes = grid.solve_many(units, goals, blocked=units, diagonal="strict")
        seconds.append(time.perf_counter() - began)

        for unit in rng.integers(UNITS, size=CHECKED):
            walls = grid.walls()
            walls[tuple(units.T)], walls[tuple(units[unit])] = True, False
            cost = mazeway.Grid.from_walls(walls).distances(units[unit], diagonal="strict")[tuple(goals[unit])]
            assert np.isclose(cost, route.cost if (route := routes[unit]) else np.inf)
        for unit, route in enumerate(routes):
            if route and route.moves and not (doors == route.cells[1]).all(axis=1).any():
                units[unit] = route.cells[1]
    print(f"first frame {seconds[0] * 1e3:.1f} ms, median {np.median(seconds) * 1e3:.1f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
