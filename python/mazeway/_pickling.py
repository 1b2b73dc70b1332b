"""Pickling. Stored pickles name the `restore_*` functions, so those keep their names and take all they took.

They hold no NumPy object, whose own pickles don't open under every NumPy. It is imported only where it is used, since
the command starts several times faster without it.
"""

import copyreg
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Literal

from ._native import DamagedError, Grid, Maze, Prepared, Route, check_size

Cell = tuple[int, int]
Position = tuple[int, ...]
Course = tuple[int | None, bool, tuple[list[int], list[Cell], float, bool] | None]
Pose = tuple[float, Sequence[float]]
Reduced = tuple[Callable[..., Any], tuple[Any, ...]]


@contextmanager
def _as_damage() -> Iterator[None]:
    """A pickle's values come from Mazeway itself, so any that it refuses were changed."""
    try:
        yield
    except (IndexError, OverflowError, TypeError, ValueError) as error:
        raise DamagedError(f"the pickle is damaged: {error}") from None


def restore_grid(*stored: Any) -> Grid:
    with _as_damage():
        return _grid(*stored)


def _grid(
    shape: Cell,
    dtype: str | None,
    cells: bytes,
    walled_costs: list[tuple[Cell, float]],
    price: Literal["entered", "mean"] = "entered",
    rules: dict[str, Any] | None = None,
) -> Grid:
    """`cells` holds costs of `dtype` or, without one, a bit for each wall. Version 0.1 stored no price or rules."""
    import numpy as np

    check_size(*shape)
    count = shape[0] * shape[1]
    if dtype is not None:
        grid = Grid.from_costs(np.frombuffer(cells, dtype).reshape(shape), price=price)
    elif len(cells) == (count + 7) // 8:
        grid = Grid.from_walls(np.unpackbits(np.frombuffer(cells, np.uint8), count=count).reshape(shape))
    else:
        raise ValueError(f"{len(cells)} bytes are not the walls of {count} cells")
    for cell, cost in walled_costs:
        grid.set_cost(cell, cost)
        grid.set_wall(cell, True)
    return grid if rules is None else grid._with_rules(rules)


def _reduce_grid(grid: Grid) -> Reduced:
    import numpy as np

    has_costs, walled_costs, price = grid._terrain()
    is_plain = not has_costs and price == "entered"
    cells: Any = grid.walls() if is_plain else grid.costs()
    # Floors are stored one below another.
    shape = (cells.size // cells.shape[-1], cells.shape[-1])
    dtype, packed = (None, np.packbits(cells)) if is_plain else (cells.dtype.str, cells)
    return restore_grid, (shape, dtype, packed.tobytes(), walled_costs, price, grid._rules())


def restore_maze(
    grid: tuple[Any, ...],
    rooms: bool,
    diagonal: str,
    start: Position | None,
    goals: list[Position],
    reading: str,
    pose: Pose | None = None,
    unknown: tuple[Any, ...] | None = None,
    stops: Sequence[Position] = (),
) -> Maze:
    """Version 0.1 stored no `stops`, nor a map's `pose` or its `unknown` space, which is the floor of that grid."""
    with _as_damage():
        unknown_space = None if unknown is None else _grid(*unknown)
        ends = [[] if start is None else [start], goals, list(stops)]
        return Maze._restore(_grid(*grid), rooms, diagonal, ends, reading, pose, unknown_space)


def _reduce_maze(maze: Maze) -> Reduced:
    pose = None if maze.origin is None else (maze.resolution, maze.origin)
    unknown = None if (cells := maze.unknown()) is None else _reduce_grid(Grid.from_floor(cells))[1]
    grid, ends = _reduce_grid(maze)[1], (maze.start, maze.goals)
    return restore_maze, (grid, *maze._layout(), *ends, maze.reading, pose, unknown, maze.stops)


def restore_prepared_with(maze: Maze, options: dict[str, Any]) -> Prepared:
    """The index is built again, so it has no stored format."""
    with _as_damage():
        return Maze.prepare(maze, **options)


def restore_prepared(maze: Maze, *options: Any) -> Prepared:
    """Version 0.1 stored the options by position."""
    with _as_damage():
        named = dict(zip(["diagonal", "radius", "budget", "nearest", "memory"], options, strict=True))
    return restore_prepared_with(maze, named)


def _reduce_prepared(prepared: Prepared) -> Reduced:
    return restore_prepared_with, (Maze._behind(prepared), prepared._options())


def restore_packed_route(
    shape: Cell,
    status: str,
    ends: list[Cell],
    corners: Any,
    cost: float,
    dead_ends: Any,
    rooms: bool = False,
    line: tuple[bool, list[list[float]] | None, Pose | None] = (False, None, None),
    course: Course = (None, False, None),
) -> Route:
    """Cells are pairs of little-endian 32-bit integers, or from version 0.1 an array."""
    import numpy as np

    def unpacked(cells: Any) -> Any:
        return np.frombuffer(cells, "<i4").reshape(-1, 2) if isinstance(cells, bytes) else cells

    with _as_damage():
        return Route._restore(
            (shape, rooms), status, ends, unpacked(corners), cost, unpacked(dead_ends), (line, course)
        )


def _reduce_route(route: Route) -> Reduced:
    import numpy as np

    (shape, rooms), course = route._ground(), route._course()

    def stacked(cells: Any) -> Any:
        """The rows then count through all floors."""
        return cells if course[0] is None else np.stack([cells[:, 0] * course[0] + cells[:, 1], cells[:, 2]], axis=1)

    corners, dead_ends = (
        None if cells is None else stacked(cells).astype("<i4").tobytes() for cells in (route.corners, route.dead_ends)
    )
    ends = [tuple(end) for end in stacked(np.array([route.start, route.goal])).tolist()]
    stored = (shape, route.status, ends, corners, route.cost, dead_ends, rooms, route._shape(), course)
    return restore_packed_route, stored


def __getattr__(name: str) -> Callable[..., Route]:
    """Version 0.1 stored a route as `restore_route` and then arrays, which NumPy 2 files under `numpy._core`.

    NumPy before 1.26.1 has those modules under another name, so they get this one too as such a route is opened.
    """
    if name != "restore_route":
        raise AttributeError(name)
    for module in "multiarray", "numeric":
        try:
            import_module(f"numpy._core.{module}")
        except ImportError:
            sys.modules[f"numpy._core.{module}"] = import_module(f"numpy.core.{module}")
    return restore_packed_route


def register() -> None:
    copyreg.pickle(Grid, _reduce_grid)
    copyreg.pickle(Maze, _reduce_maze)
    copyreg.pickle(Prepared, _reduce_prepared)
    copyreg.pickle(Route, _reduce_route)
