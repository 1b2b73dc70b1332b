"""Times floors, hexagons, portals, stops and keys from a NumPy array to a route, with every answer checked.

Usage: python scripts/bench_rules.py [MAP ...], where each is a Moving AI map for the portals and the stops.
"""

import string
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from statistics import geometric_mean, median
from typing import Any, TypeVar

import dijkstra3d
import numpy as np
import w9_pathfinding.envs
import w9_pathfinding.pf
from numpy.typing import NDArray

import mazeway
from mazeway import Grid, Route

Walls = NDArray[np.bool_]
Cell = tuple[int, ...]
T = TypeVar("T")
SEEDS = range(3)


def best(work: Callable[[], T], runs: int = 3) -> tuple[float, T]:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def found(route: Route | None) -> Route:
    assert route is not None
    return route


def scattered(shape: Cell, seed: int) -> tuple[Walls, Cell, Cell]:
    """30% walls, and two opposite corners with some room round them."""
    walls = np.random.default_rng(seed).integers(0, 10, shape, np.uint8) < 3
    walls[(slice(3),) * len(shape)] = walls[(slice(-3, None),) * len(shape)] = False
    return walls, (0,) * len(shape), tuple(side - 1 for side in shape)


def volume_solvers(seed: int) -> dict[str, Callable[[], Any]]:
    walls, start, goal = scattered((256, 256, 256), seed)
    # The peer knows no walls, so they cost more than any way round.
    weights = np.where(walls, np.uint8(255), np.uint8(1)).T
    return {
        "ours": lambda: found(Grid.from_walls(walls).solve(start, goal)).cells,
        "peer": lambda: dijkstra3d.dijkstra(weights, start, goal, connectivity=6, compass=True),
    }


def megabytes(field: str) -> float:
    with open("/proc/self/status", encoding="ascii") as status:
        return next(int(line.split()[1]) / 1000 for line in status if line.startswith(field))


def memory_of(name: str) -> float:
    """The rise in peak resident size, in a process that has solved nothing yet."""
    solve = volume_solvers(0)[name]
    with open("/proc/self/clear_refs", "w", encoding="ascii") as peak:
        peak.write("5")
    before = megabytes("VmRSS")
    solve()
    return megabytes("VmHWM") - before


def volumes() -> None:
    for seed in SEEDS:
        (ours, route), (peer, other) = (best(solve) for solve in volume_solvers(seed).values())
        assert len(route) == len(other)
        print(f"256³: {1e3 * ours:.1f} ms, dijkstra3d {1e3 * peer:.0f} ms, {peer / ours:.1f}x")
    for name in "ours", "peer":
        print(
            f"256³, {name}:", subprocess.check_output([sys.executable, __file__, "--memory", name], text=True), end=""
        )


def hexagons(seed: int) -> None:
    walls, start, goal = scattered((1001, 1001), seed)
    weights, layout = np.where(walls, -1, 1), w9_pathfinding.envs.HexLayout.odd_r
    ours, route = best(lambda: found(Grid.from_walls(walls, hex="odd-r").solve(start, goal)).cells)
    peer, other = best(
        lambda: w9_pathfinding.pf.AStar(w9_pathfinding.envs.HexGrid(weights, layout=layout)).find_path(start, goal)
    )
    assert len(route) == len(other)
    print(f"1001² hexagons: {1e3 * ours:.1f} ms, w9-pathfinding {1e3 * peer:.0f} ms, {peer / ours:.1f}x")


def joined_cells(walls: Walls, count: int, seed: int) -> list[Cell]:
    """Random cells of the floor that is joined to the middle one in reading order."""
    floor = np.argwhere(~walls)
    joined = np.argwhere(np.isfinite(Grid.from_walls(walls).distances(floor[len(floor) // 2])))
    return [tuple(cell) for cell in np.random.default_rng(seed).choice(joined, count, replace=False).tolist()]


def portals(walls: Walls, seed: int) -> tuple[float, float]:
    start, goal, *ends = joined_cells(walls, 66, seed)
    links: list[Any] = list(zip(ends[::2], ends[1::2], strict=True))
    plain, _ = best(lambda: found(Grid.from_walls(walls).solve(start, goal)).cells)
    linked, route = best(lambda: found(Grid.from_walls(walls, link=links).solve(start, goal)).cells)
    assert len(route) - 1 == Grid.from_walls(walls, link=links).distances(start)[goal]
    return plain, linked


def stops(walls: Walls, seed: int) -> float:
    start, *visit = joined_cells(walls, 21, seed)
    seconds, route = best(lambda: found(Grid.from_walls(walls).solve(start, visit=visit)), 1)
    legs = pairwise([start, *route.stops])
    assert route.exact and len(route.stops) == 20
    assert route.cost == sum(found(Grid.from_walls(walls).solve(*leg)).cost for leg in legs)
    return seconds


def keys(seed: int) -> float:
    """Doors stand at random, each key lies where those of nearer doors give a way, and all keys are to be fetched."""
    walls = mazeway.generate(40, 40, seed=seed, algorithm="kruskal" if seed % 2 else "backtracker").walls()
    grid, rng, (start, *doors) = Grid.from_walls(walls), np.random.default_rng(seed), joined_cells(walls, 27, seed)
    doors.sort(key=grid.distances(start).__getitem__)
    signs: dict[str, Any] = dict(zip(string.ascii_uppercase, doors, strict=True))
    for door in doors:
        grid.set_wall(door)
    for letter, door in zip(string.ascii_lowercase, doors, strict=True):
        signs[letter] = tuple(rng.choice(np.argwhere(np.isfinite(grid.distances(start)))).tolist())
        grid.set_wall(door, False)
    visit = [signs[letter] for letter in string.ascii_lowercase]
    seconds, route = best(lambda: found(Grid.from_walls(walls, keys=signs).solve(start, visit=visit)), 1)
    cells = list(route)
    assert all(
        cells.index(signs[key]) < [*cells, door].index(door)
        for key in string.ascii_lowercase
        for door in [signs[key.upper()]]
    )
    print(f"26 keys: {1e3 * seconds:.1f} ms, {route.moves} moves{'' if route.exact else ', unproven'}")
    return seconds


def main(maps: list[str]) -> None:
    volumes()
    for seed in SEEDS:
        hexagons(seed)
    print(f"26 keys: median {1e3 * median(keys(seed) for seed in range(9)):.1f} ms")
    for path in maps:
        walls = mazeway.read(path).walls()
        plain, linked = (
            geometric_mean(times) for times in zip(*(portals(walls, seed) for seed in range(20)), strict=True)
        )
        tours = [stops(walls, seed) for seed in range(5)]
        print(
            f"{path}: 32 portals {1e6 * linked:.0f} µs, {linked / plain:.1f} times none; 20 stops at most {max(tours):.2f} s"
        )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--memory"]:
        print(f"{memory_of(sys.argv[2]):.0f} MB")
    else:
        main(sys.argv[1:])
