"""The keywords that Mazeway's functions take. `None` leaves any of them at its default."""

# Written by scripts/write_options.py.

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, TypedDict

Cells: TypeAlias = Iterable[Any]
"""One `(row, col)` pair, any collection of them, or an integer array of shape (n, 2). With floors, triples."""

Link: TypeAlias = str | tuple[Any, Any] | tuple[Any, Any, float]
"""Two cells and perhaps a cost, or the same as the command spells it: `"1,1:5,9=0"`."""


class Reading(TypedDict, total=False):
    """Its keywords:

    `dialect`: Say what the file is, where its content leaves doubt.
    `walls`: The wall characters; for a matrix, whole entries such as -1,255; for a picture, dark or light.
    `floor`: The characters or entries that are floor, whatever they look like.
    `maze`: Which maze to read, from 1, where a file or a page has several.
    `threshold`: In a picture, how strong ink must be to count as wall, in percent: 50 is halfway. No gap is then
        mended.
    `outside`: In a picture, whether the page around the maze is wall, or floor that routes may use.
    `crop`: Read only this rectangle of a picture, as in 10,20:300,400. Cells then count from its top left corner.
    `paint`: Paint a straight line of wall or floor over what was read, as in wall=10,20:10,90.
    `page`: Which page of a PDF or a TIFF to read, from 1.
    `sheet`: Which sheet of a workbook to read.
    `layer`: Where the walls are: in which layers of a Tiled map, or in a sheet's values, colours or borders.
    `unknown`: What the unknown space of a ROS map is: wall (the default), floor, or floor of this cost.
    `width`: Cut a one-line maze into rows of this many cells.
    `cost`: The cost of each terrain's symbol, or `values` to take the grid's numbers as costs.
    `floors`: Blocks of one size, parted by blank lines, are floors. A cell is then FLOOR,ROW,COL.
    `stairs`: Change floors only where both cells show one of these.
    `portals`: Each of these occurs twice, and its cells are linked.
    `arrows`: A cell that shows ^ v < or > is left only that way.
    `keys`: A capital letter is a door, shut until its small letter has been visited.
    `collect`: Call at every cell that shows one of these, in the best order.
    `hex`: The cells are hexagons: odd-r shifts odd rows right, and odd-q odd columns down.
    `wrap`: Join opposite edges.
    `link`: A step between two cells, both ways. It costs what the cell entered costs or, as in 1,1:5,9=0, what you say.
    `jump`: The same from the first cell only.
    """

    dialect: Literal["block", "matrix", "lines", "hex", "num", "pyamaze", "movingai"] | None
    walls: str | None
    floor: str | None
    maze: int | None
    threshold: float | None
    outside: Literal["wall", "floor"] | None
    crop: str | None
    paint: str | list[str] | None
    page: int | None
    sheet: str | None
    layer: str | None
    unknown: float | str | None
    width: int | None
    cost: dict[str, float] | dict[int, float] | Literal["values"] | None
    floors: bool | None
    stairs: str | None
    portals: str | None
    arrows: bool | None
    keys: bool | None
    collect: str | None
    hex: Literal["odd-r", "even-r", "odd-q", "even-q"] | None
    wrap: Literal["left-right", "top-bottom", "both"] | None
    link: Link | list[Link] | None
    jump: Link | list[Link] | None


class Rules(TypedDict, total=False):
    """Its keywords:

    `floors`: The rows are so many floors, one after another. A cell is then a floor, a row and a column.
    `stairs`: Change floors only between two of these cells.
    `arrows`: For each of ^ v < >, the cells that are left only that way.
    `keys`: For each small letter the cells of its key, and for each capital those of the door that this opens.
    `hex`: The cells are hexagons: odd-r shifts odd rows right, and odd-q odd columns down.
    `wrap`: Join opposite edges.
    `link`: A step between two cells, both ways. It costs what the cell entered costs or, as in 1,1:5,9=0, what you say.
    `jump`: The same from the first cell only.
    """

    floors: int | None
    stairs: Cells | None
    arrows: dict[str, Cells] | None
    keys: dict[str, Cells] | None
    hex: Literal["odd-r", "even-r", "odd-q", "even-q"] | None
    wrap: Literal["left-right", "top-bottom", "both"] | None
    link: Link | list[Link] | None
    jump: Link | list[Link] | None


class Terrain(TypedDict, total=False):
    """Its keywords:

    `nodata`: Cells with this value, which may be NaN, are walls.
    `price`: How steps are priced, unless a query says otherwise.
    `floors`: The rows are so many floors, one after another. A cell is then a floor, a row and a column.
    `stairs`: Change floors only between two of these cells.
    `arrows`: For each of ^ v < >, the cells that are left only that way.
    `keys`: For each small letter the cells of its key, and for each capital those of the door that this opens.
    `hex`: The cells are hexagons: odd-r shifts odd rows right, and odd-q odd columns down.
    `wrap`: Join opposite edges.
    `link`: A step between two cells, both ways. It costs what the cell entered costs or, as in 1,1:5,9=0, what you say.
    `jump`: The same from the first cell only.
    """

    nodata: float | None
    price: Literal["entered", "mean"] | None
    floors: int | None
    stairs: Cells | None
    arrows: dict[str, Cells] | None
    keys: dict[str, Cells] | None
    hex: Literal["odd-r", "even-r", "odd-q", "even-q"] | None
    wrap: Literal["left-right", "top-bottom", "both"] | None
    link: Link | list[Link] | None
    jump: Link | list[Link] | None


class Movement(TypedDict, total=False):
    """Its keywords:

    `diagonal`: When to step diagonally: never, if both side cells are free, if one is, or always. A map's format may
        have a default of its own.
    `radius`: Keep the route's cells more than R from every wall: in cells or, on a ROS map, in metres as in 0.22m.
    `size`: Move a unit of N by N cells, which is placed and priced by its top left one.
    `price`: A step costs the cell entered or, as in GIS tools, the mean of its two cells; times its length.
    `budget`: Stop after about this many cells of work.
    `nearest`: If the goal is blocked or cut off, go to the reachable cell closest to it.
    `any_angle`: Find the shortest route of straight segments, which bend at the corners of walls.
    `fewest_turns`: Of the cheapest routes, take one with the fewest changes of direction.
    `turn_cost`: Add N to the cost for each quarter turn, and pro rata for other turns.
    `facing`: The way that the unit faces at its start, so that a first move in another counts as a turn.
    `clearance`: Make cells closer than D to a wall cost more, so that routes keep to the middle but still fit through
        doors. On a ROS map, D may be in metres.
    """

    diagonal: Literal["never", "strict", "touch", "always"] | None
    radius: float | str | None
    size: int | None
    price: Literal["entered", "mean"] | None
    budget: int | None
    nearest: bool | None
    any_angle: bool | None
    fewest_turns: bool | None
    turn_cost: float | None
    facing: Literal["up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"] | None
    clearance: float | str | None


class Query(TypedDict, total=False):
    """Its keywords:

    `algorithm`: Find a cheapest route, or the first that backtracking with a stack comes upon.
    `order`: The order in which backtracking tries up, right, down and left: urdl unless given.
    `dead_ends`: Keep the cells that backtracking gave up, and mark them with d.
    `best_guess`: Answer by the likeliest reading even where there is doubt, and say what the doubt is.
    `via`: Call here, in the order given.
    `visit`: Call here, in the best order. With no goal, the route ends at its last stop.
    `diagonal`: When to step diagonally: never, if both side cells are free, if one is, or always. A map's format may
        have a default of its own.
    `radius`: Keep the route's cells more than R from every wall: in cells or, on a ROS map, in metres as in 0.22m.
    `size`: Move a unit of N by N cells, which is placed and priced by its top left one.
    `price`: A step costs the cell entered or, as in GIS tools, the mean of its two cells; times its length.
    `budget`: Stop after about this many cells of work.
    `nearest`: If the goal is blocked or cut off, go to the reachable cell closest to it.
    `any_angle`: Find the shortest route of straight segments, which bend at the corners of walls.
    `fewest_turns`: Of the cheapest routes, take one with the fewest changes of direction.
    `turn_cost`: Add N to the cost for each quarter turn, and pro rata for other turns.
    `facing`: The way that the unit faces at its start, so that a first move in another counts as a turn.
    `clearance`: Make cells closer than D to a wall cost more, so that routes keep to the middle but still fit through
        doors. On a ROS map, D may be in metres.
    `blocked`: Treat this cell as a wall, unless the unit starts on it.
    """

    algorithm: Literal["shortest", "backtrack"] | None
    order: str | None
    dead_ends: bool | None
    best_guess: bool | None
    via: Cells | None
    visit: Cells | None
    diagonal: Literal["never", "strict", "touch", "always"] | None
    radius: float | str | None
    size: int | None
    price: Literal["entered", "mean"] | None
    budget: int | None
    nearest: bool | None
    any_angle: bool | None
    fewest_turns: bool | None
    turn_cost: float | None
    facing: Literal["up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"] | None
    clearance: float | str | None
    blocked: Cells | None


class Sharing(TypedDict, total=False):
    """Its keywords:

    `threads`: Search on this many threads, or on one a core. The answers don't depend on it.
    """

    threads: int | None


class Many(TypedDict, total=False):
    """Its keywords:

    `diagonal`: When to step diagonally: never, if both side cells are free, if one is, or always. A map's format may
        have a default of its own.
    `radius`: Keep the route's cells more than R from every wall: in cells or, on a ROS map, in metres as in 0.22m.
    `size`: Move a unit of N by N cells, which is placed and priced by its top left one.
    `price`: A step costs the cell entered or, as in GIS tools, the mean of its two cells; times its length.
    `budget`: Stop after about this many cells of work.
    `nearest`: If the goal is blocked or cut off, go to the reachable cell closest to it.
    `any_angle`: Find the shortest route of straight segments, which bend at the corners of walls.
    `fewest_turns`: Of the cheapest routes, take one with the fewest changes of direction.
    `turn_cost`: Add N to the cost for each quarter turn, and pro rata for other turns.
    `facing`: The way that the unit faces at its start, so that a first move in another counts as a turn.
    `clearance`: Make cells closer than D to a wall cost more, so that routes keep to the middle but still fit through
        doors. On a ROS map, D may be in metres.
    `blocked`: Treat this cell as a wall, unless the unit starts on it.
    `via`: Call here, in the order given.
    `visit`: Call here, in the best order. With no goal, the route ends at its last stop.
    `threads`: Search on this many threads, or on one a core. The answers don't depend on it.
    """

    diagonal: Literal["never", "strict", "touch", "always"] | None
    radius: float | str | None
    size: int | None
    price: Literal["entered", "mean"] | None
    budget: int | None
    nearest: bool | None
    any_angle: bool | None
    fewest_turns: bool | None
    turn_cost: float | None
    facing: Literal["up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"] | None
    clearance: float | str | None
    blocked: Cells | None
    via: Cells | None
    visit: Cells | None
    threads: int | None


class Reach(TypedDict, total=False):
    """Its keywords:

    `max_cost`: Leave out the cells that cost more than this to reach.
    `diagonal`: When to step diagonally: never, if both side cells are free, if one is, or always. A map's format may
        have a default of its own.
    `radius`: Keep the route's cells more than R from every wall: in cells or, on a ROS map, in metres as in 0.22m.
    `size`: Move a unit of N by N cells, which is placed and priced by its top left one.
    `price`: A step costs the cell entered or, as in GIS tools, the mean of its two cells; times its length.
    `budget`: Stop after about this many cells of work.
    `nearest`: If the goal is blocked or cut off, go to the reachable cell closest to it.
    `any_angle`: Find the shortest route of straight segments, which bend at the corners of walls.
    `fewest_turns`: Of the cheapest routes, take one with the fewest changes of direction.
    `turn_cost`: Add N to the cost for each quarter turn, and pro rata for other turns.
    `facing`: The way that the unit faces at its start, so that a first move in another counts as a turn.
    `clearance`: Make cells closer than D to a wall cost more, so that routes keep to the middle but still fit through
        doors. On a ROS map, D may be in metres.
    `blocked`: Treat this cell as a wall, unless the unit starts on it.
    """

    max_cost: float | None
    diagonal: Literal["never", "strict", "touch", "always"] | None
    radius: float | str | None
    size: int | None
    price: Literal["entered", "mean"] | None
    budget: int | None
    nearest: bool | None
    any_angle: bool | None
    fewest_turns: bool | None
    turn_cost: float | None
    facing: Literal["up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"] | None
    clearance: float | str | None
    blocked: Cells | None


class Watch(TypedDict, total=False):
    """Its keywords:

    `algorithm`: Which search to play.
    `order`: The order in which the search tries up, right, down and left.
    """

    algorithm: Literal["backtrack", "breadth-first", "a-star"] | None
    order: str | None


class Design(TypedDict, total=False):
    """Its keywords:

    `style`: Draw the walls as # blocks, which are cells, or between rooms as +---+ lines or box drawing.
    `algorithm`: How the passages are laid.
    `seed`: The same seed gives the same maze. Without one, each maze is new.
    `braid`: The chance, from 0 to 1, that a dead end gets a second door, which makes a loop.
    """

    style: Literal["block", "lines", "box"] | None
    algorithm: Literal["backtracker", "kruskal", "prim", "wilson", "eller"] | None
    seed: int | None
    braid: float | None
