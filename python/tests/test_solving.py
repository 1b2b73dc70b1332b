import copy
import heapq
import io
import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mazeway
from mazeway import Grid

EXAMPLES = Path(__file__).parents[2] / "examples"
PNG = b"\x89PNG"


def dijkstra(costs, start, rule):
    best, heap = np.full(costs.shape, math.inf), [(0.0, start)]

    def free(row, col):
        return 0 <= row < costs.shape[0] and 0 <= col < costs.shape[1] and math.isfinite(costs[row, col])

    while heap:
        cost, (row, col) = heapq.heappop(heap)
        if best[row, col] <= cost:
            continue
        best[row, col] = cost
        for r, c in ((row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)):
            needed = {"never": 3, "strict": 2, "touch": 1, "always": 0}[rule] if r != row and c != col else 0
            if free(r, c) and free(r, col) + free(row, c) >= needed:
                heapq.heappush(heap, (cost + costs[r, c] * math.hypot(r - row, c - col), (r, c)))
    return best


@pytest.mark.parametrize("rule", ["never", "strict", "touch", "always"])
@pytest.mark.parametrize("terrain", [[1], [0.25, 1, 3.5]])
def test_every_way_of_asking_agrees_with_dijkstra(rule, terrain):
    rng = np.random.default_rng(5)
    costs = np.where(rng.random((14, 19)) < 0.3, math.inf, rng.choice(terrain, (14, 19)))
    goals = np.argwhere(np.isfinite(costs))
    start = tuple(goals[len(goals) // 2])
    expected, grid = dijkstra(costs, start, rule), Grid.from_costs(costs)
    prepared = grid.prepare(diagonal=rule)
    assert np.isfinite(expected).sum() > 50
    assert np.allclose(grid.distances([start], diagonal=rule), expected)
    for routes in (
        [grid.solve(start, goal, diagonal=rule) for goal in goals],
        [prepared.solve(start, goal) for goal in goals],
        grid.solve_many(start, goals, diagonal=rule, threads=3),
        prepared.solve_many([start] * len(goals), goals),
    ):
        assert np.allclose([route.cost if route else math.inf for route in routes], expected[tuple(goals.T)])
        for route in filter(None, routes):
            steps = np.hypot(*np.diff(route.cells, axis=0).T)
            assert route.cells.shape == (route.moves + 1, 2)
            assert route.cost == pytest.approx(steps @ costs[tuple(route.cells[1:].T)])
    assert prepared.cost(start, start) == 0


def test_outcomes_are_distinct():
    grid = Grid.from_walls([[0, 0, 1, 0]])
    assert grid.solve((0, 0), (0, 3)) is None
    partial = grid.solve((0, 0), (0, 3), nearest=True)
    assert (partial.status, list(partial), partial.goal) == ("partial", [(0, 0), (0, 1)], (0, 3))
    stopped = mazeway.generate(100, 100, seed=1).solve(budget=10)
    assert (stopped.status, bool(stopped), stopped.cells.shape, stopped.cost) == ("stopped", False, (0, 2), math.inf)
    assert grid.solve((0, 0), (0, 0))
    with pytest.raises(ValueError, match="goal 0,2 is on a wall"):
        grid.solve((0, 0), (0, 2))


def test_edits_reach_the_next_query_and_no_snapshot():
    grid = Grid.from_costs([[1, 5, 1]])
    prepared, field = grid.prepare(), grid.field((0, 0))
    grid.set_wall((0, 1), True)
    assert grid.solve((0, 0), (0, 2)) is None
    assert (prepared.cost((0, 0), (0, 2)), field.cost((0, 2)), field.next_step((0, 2))) == (6, 6, (0, 1))
    grid.set_wall((0, 1), False)
    assert grid.solve((0, 0), [(0, 2)]).cost == 6


def test_a_bad_query_in_a_batch_is_numbered():
    grid = Grid.from_walls([[0, 1]])
    with pytest.raises(ValueError, match="query 2: the goal 0,1 is on a wall"):
        grid.solve_many((0, 0), [(0, 0), (0, 0), (0, 1)])
    with pytest.raises(ValueError, match="2 starts but 3 goals"):
        grid.solve_many([(0, 0)] * 2, [(0, 0)] * 3)
    assert grid.solve_many([], []) == []


def test_the_classic_solver():
    maze = mazeway.read(EXAMPLES / "smileys.txt")
    route = maze.solve((0, 2), (9, 7), algorithm="backtrack", order="udlr", dead_ends=True)
    assert (route.directions, len(route.dead_ends)) == ("DDRDDDDDRRRRDD", 9)
    assert route.text().splitlines()[2] == "☺d>v☺☺☺☺☺☺"
    events = list(maze.events((0, 2), (9, 7), order="udlr"))
    assert (events[1], events[-1]) == (("push", (1, 2), "down"), ("goal", (9, 7), None))
    assert sum(1 for _ in Grid.from_walls(np.zeros((4, 4))).routes((0, 0), (3, 3))) == 184


@pytest.mark.parametrize("style", ["block", "lines", "box"])
def test_generated_mazes_read_back(style):
    maze = mazeway.generate(6, 9, seed=3, algorithm="wilson", style=style)
    route = maze.solve()
    assert mazeway.parse(maze.text()).solve() == route
    assert maze.distances()[route.goal] == route.moves == maze.prepare().cost(route.start, route.goal)
    assert maze.solve_many([route.start], [route.goal]) == [route]


def test_drawing(tmp_path):
    maze = mazeway.generate(5, 5, seed=1)
    route = maze.solve()
    assert all(shown._repr_png_().startswith(PNG) for shown in (maze, route, maze.field()))
    maze.save(tmp_path / "maze.png")
    route.save(tmp_path / "route.json")
    maze.animate(tmp_path / "search.gif", algorithm="a-star")
    assert json.loads((tmp_path / "route.json").read_text())["route"] == route.cells.tolist()
    assert (tmp_path / "search.gif").read_bytes().startswith(b"GIF89a")
    with pytest.raises(ValueError, match="is the input"):
        mazeway.read(tmp_path / "maze.png").solve().save(tmp_path / "maze.png")


def test_a_route_is_an_array_of_its_cells():
    route = Grid.from_walls([[0, 0]]).solve((0, 0), (0, 1))
    assert np.asarray(route) is route.cells
    centres = np.array(route, dtype=float)
    centres += 0.5
    assert centres.tolist() == [[0.5, 0.5], [0.5, 1.5]] and route.cells.tolist() == [[0, 0], [0, 1]]


def test_errors_speak_python():
    with pytest.raises(ValueError, match=r"pass start=\(ROW,COL\), goal=\(ROW,COL\)"):
        mazeway.parse("###\n# #\n###").solve()
    for rule in ("yes", True):
        with pytest.raises(ValueError, match="one of never, strict, touch, always"):
            Grid.from_walls([[0]]).solve((0, 0), (0, 0), diagonal=rule)
    for content in ("S.\n.G", b"S.G", io.StringIO("S.G")):
        with pytest.raises(ValueError, match="mazeway.parse"):
            mazeway.read(content)
    with pytest.raises(TypeError, match="Grid.from_walls"):
        Grid([[0]])
    with pytest.raises(FileNotFoundError, match="No such file or directory: 'no such maze.txt'"):
        mazeway.read("no such maze.txt")
    assert mazeway.parse("S~G", walls="#", cost={"~": 4}).solve().cost == 5


def test_the_command_comes_with_the_package():
    command = [Path(sys.executable).with_name("mazeway"), "solve", "--format", "moves"]
    assert subprocess.run(command, input="S.\n#G\n", capture_output=True, text=True, check=True).stdout == "RD\n"


@pytest.mark.parametrize("style", ["block", "lines", "box"])
def test_a_mask_lies_on_the_floor_of_walls(style):
    block, maze = (mazeway.generate(6, 9, seed=3, style=style) for style in ("block", style))
    expected = block.solve((1, 1), (11, 17))
    route = expected if style == "block" else maze.solve()
    for mask in route.mask(), copy.copy(route).mask():
        assert mask.shape == maze.walls().shape and not (mask & maze.walls()).any()
        assert np.argwhere(mask).tolist() == sorted(expected.cells.tolist())


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("S++ZZ\nZ++ZZ\nZZ++G", mazeway.AmbiguousError),
        (f"image: {EXAMPLES / 'ros/office.png'}\nfree_thresh: 0.2\noccupied_thresh: 0.6", mazeway.UnsupportedError),
        (PNG + b"\r\n\x1a\n\0\0", mazeway.DamagedError),
        ("type octile\nheight 90000\nwidth 90000\nmap\n..", mazeway.TooLargeError),
        ("type octile\nheight 1\nwidth 2\nmap\n..", mazeway.BadEndError),
    ],
)
def test_errors_can_be_told_apart(content, error):
    with pytest.raises(ValueError) as raised:
        mazeway.parse(content).solve()
    assert type(raised.value) is type(copy.copy(raised.value)) is error


def test_offers_are_keywords_that_settle_the_doubt():
    text = "#####\n#S.E#\n#####\n\n######\n#S..E#\n######\n"
    with pytest.raises(mazeway.AmbiguousError) as raised:
        mazeway.parse(text).solve()
    offers = copy.copy(raised.value).offers
    assert [mazeway.parse(text, **offer.reading).solve(**offer.query).moves for offer in offers] == [2, 3]


def test_swapped_axes_are_offered_the_other_way_round():
    maze = mazeway.parse("######\n#S..E#\n######\n")
    with pytest.raises(IndexError) as raised:
        maze.solve(goal=(3, 1))
    assert maze.solve(**raised.value.offers[0].query).moves == 2


def test_an_end_may_be_a_place():
    route = Grid.from_walls(np.zeros((5, 9))).solve("top-right", "50%,50%")
    assert route.cells[[0, -1]].tolist() == [[0, 8], [2, 4]]
    with pytest.raises(ValueError, match="a place such as top-left"):
        Grid.from_walls([[0]]).solve((0, 0), "00")


def test_keywords_take_numpy_values_and_name_their_mistakes():
    grid = Grid.from_walls([[0, 0, 1]])
    route = grid.solve((0, 0), (0, 2), nearest=np.True_, budget=np.int64(99), radius=np.float32(0), diagonal=None)
    assert route.status == "partial"
    with pytest.raises(TypeError, match="'radios'; the options are .*radius"):
        grid.solve((0, 0), (0, 1), radios=None)
    endless = []
    endless.append(endless)
    for budget in -1, 1.5, "many", object(), endless:
        with pytest.raises(ValueError, match="budget must be a whole number"):
            grid.solve((0, 0), (0, 1), budget=budget)


def test_a_read_only_file_is_kept(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="kept.txt"):
        mazeway.generate(2, 2).save(path)
    assert path.read_text() == "old"
