import itertools
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import mazeway
from mazeway import Grid

MAZE = mazeway.generate(30, 30, seed=2, braid=0.3)
ROOMS = [(row, col) for row in range(1, 61, 6) for col in range(1, 61, 6)]


def solve_all(ground):
    return ground.solve_many(ROOMS, ROOMS[::-1], threads=2)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_get_the_same_routes(method):
    grounds = [MAZE, MAZE.prepare()]
    expected = [solve_all(ground) for ground in grounds]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(solve_all, grounds).get(120) == expected


def test_threads_share_a_grid_while_it_is_edited():
    grid = Grid.from_walls(np.zeros((200, 200)))

    def work(number):
        grid.set_wall((100, number), True)
        return grid.solve((0, 199), (199, 199)).moves

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(150))) == {199}
    assert grid.walls().sum() == 150


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_amid_searches_can_search():
    grid, done = Grid.from_walls(np.eye(300)[:, ::-1] * (np.arange(300) > 100)), threading.Event()

    def search(turn):
        return grid.solve((0, 0), (299, 299), radius=1 + turn % 12, diagonal="touch")

    def keep_searching():
        for turn in itertools.takewhile(lambda _: not done.is_set(), itertools.count()):
            search(turn)

    with ThreadPoolExecutor(3) as pool:
        for _ in range(3):
            pool.submit(keep_searching)
        try:
            for turn in range(200):
                if (child := os.fork()) == 0:
                    signal.alarm(20)
                    os._exit(0 if search(turn) else 1)
                assert os.waitpid(child, 0)[1] == 0
        finally:
            done.set()


@pytest.fixture
def ctrl_c():
    """A background job starts with Ctrl-C ignored, and Python then sets no handler for it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    signal.signal(signal.SIGINT, before)


def open_ground(side):
    return Grid.from_walls(np.zeros((side, side), bool))


# Each gives a call that takes seconds, but not hours, unless it is stopped.
LONG = {
    "solve_many": lambda maze, _: partial(maze.solve_many, [maze.start] * 20_000, maze.goals),
    "one thread": lambda maze, _: partial(maze.solve_many, [maze.start] * 20_000, maze.goals, threads=1),
    "generate": lambda *_: partial(mazeway.generate, 12_000, 12_000, algorithm="wilson"),
    "prepare": lambda *_: Grid.from_walls(np.random.default_rng(1).random((900, 900)) < 0.1).prepare,
    "animate": lambda _, folder: partial(open_ground(9000).animate, folder / "a.gif", (0, 0), (8999, 0)),
    "save": lambda _, folder: partial(open_ground(15_000).field((0, 0), max_cost=9).save, folder / "a.png"),
}


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", LONG)
def test_long_calls_let_other_threads_run_and_stop_on_ctrl_c(name, ctrl_c, tmp_path):
    call = LONG[name](mazeway.generate(500, 500, seed=1, braid=1), tmp_path)
    # The timer's thread can send the signal only if the call has released the interpreter lock.
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        call()
    ctrl_c.join()
    assert not list(tmp_path.iterdir())
