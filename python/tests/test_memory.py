import subprocess
import sys

import pytest

CAPPED = """
import resource

import numpy as np

import mazeway

grid = mazeway.Grid.from_walls(np.zeros((12_000, 12_000), bool))
near = grid.field((0, 0), max_cost=2)
with open("/proc/self/statm") as sizes:
    in_use = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 100_000_000, resource.RLIM_INFINITY))
try:
    {call}
except MemoryError:
    print(grid.cost((0, 1)), grid.solve((0, 0), (0, 9)).cost)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
@pytest.mark.parametrize(
    "call",
    [
        "grid.distances((0, 0))",
        "grid.distances((0, 0), max_cost=2)",
        "grid.field((0, 0))",
        "near.costs()",
        "grid.costs()",
        "grid.walls()",
        "grid.text()",
        "grid.set_cost((0, 1), 2.5)",
        "grid.events((0, 0), (5, 5))",
        "grid.solve((0, 0), (5, 5)).mask()",
        "grid.solve((0, 0), (5, 5)).text()",
        "mazeway.generate(12_000, 12_000, algorithm='kruskal')",
        "mazeway.parse(b'#' * 60_000_000)",
    ],
)
def test_running_out_of_memory_raises_and_leaves_the_grid_whole(call):
    run = subprocess.run([sys.executable, "-c", CAPPED.format(call=call)], capture_output=True, text=True, check=False)
    assert (run.returncode, run.stdout) == (0, "1.0 9.0\n"), run.stderr
