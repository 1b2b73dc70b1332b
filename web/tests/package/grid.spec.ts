import { expect, test } from "@playwright/test";
import { Grid, isMazewayError, prepare } from "../../package/library/index.js";

function dice(seed) {
  return (sides) => (seed = (seed * 48271) % 2147483647) % sides;
}

/** The price of a step, or infinity if the rule forbids it. */
function price(costs, [row, col], [down, right], rule) {
  const cost = (r, c) => costs[r]?.[c] ?? Infinity;
  if (!down || !right) return cost(row + down, col + right);
  const sides = [cost(row + down, col), cost(row, col + right)].filter(Number.isFinite).length;
  const isAllowed = sides >= { never: 3, strict: 2, touch: 1, always: 0 }[rule];
  return isAllowed ? Math.SQRT2 * cost(row + down, col + right) : Infinity;
}

function reference(costs, start, rule) {
  const best = costs.map((row) => row.map(() => Infinity));
  best[start[0]][start[1]] = 0;
  for (const queue = [start]; queue.length; ) {
    const [row, col] = queue.shift();
    for (const step of [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [down, right]))) {
      const [next, total] = [[row + step[0], col + step[1]], best[row][col] + price(costs, [row, col], step, rule)];
      if (total < best[next[0]]?.[next[1]] - 1e-9) {
        best[next[0]][next[1]] = total;
        queue.push(next);
      }
    }
  }
  return best;
}

function walked(costs, { cells }, rule) {
  let total = 0;
  for (let at = 2; at < cells.length; at += 2) {
    const step = [cells[at] - cells[at - 2], cells[at + 1] - cells[at - 1]];
    total += Math.max(...step.map(Math.abs)) === 1 ? price(costs, [cells[at - 2], cells[at - 1]], step, rule) : NaN;
  }
  return total;
}

function refusal(call) {
  try {
    call();
  } catch (error) {
    return isMazewayError(error) ? error.kind : error.name;
  }
}

test("routes, prepared routes and distances are those of a plain search", () => {
  let solved = 0;
  for (let seed = 1; seed <= 160; seed++) {
    const roll = dice(seed * 7919);
    const [rows, cols, density] = [1 + roll(40), [7, 31, 33, 64, 65, 130][roll(6)], [2, 10, 25, 38][roll(4)]];
    const terrain = [[1], [1], [1, 2, 9], [1, 0.3, 2.5, 1000]][roll(4)];
    const cost = () => (roll(100) < density ? Infinity : terrain[roll(terrain.length)]);
    const costs = Array.from({ length: rows }, () => Array.from({ length: cols }, cost));
    const [start, ...goals] = Array.from({ length: 5 }, () => [roll(rows), roll(cols)]);
    for (const [row, col] of [start, ...goals]) costs[row][col] = 1;
    const rule = ["never", "strict", "touch", "always"][seed % 4];
    const grid = terrain.length > 1 ? Grid.fromCosts(costs) : Grid.fromWalls(costs.map((row) => row.map((it) => it > 1)));
    const [best, map] = [reference(costs, start, rule), prepare(grid, { diagonal: rule })];
    const isClose = (a, b) => a === b || Math.abs(a - b) <= 1e-6 * b;

    expect(grid.distances(start, { diagonal: rule }).every((it, at) => isClose(it, best[(at / cols) | 0][at % cols]))).toBe(true);
    for (const goal of goals) {
      const expected = best[goal[0]][goal[1]];
      for (const route of [grid.solve(start, goal, { diagonal: rule }), map.solve(start, goal)]) {
        const found = route ? [route.cost, walked(costs, route, rule), map.cost(start, goal)] : [Infinity];
        expect(found.every((it) => isClose(it, expected)), `seed ${seed}: ${found} for ${expected}`).toBe(true);
        if (route) expect([...route.cells.slice(0, 2), ...route.cells.slice(-2)]).toEqual([...start, ...goal]);
        solved += route ? 1 : 0;
      }
    }
    const nearest = Math.min(...goals.map(([row, col]) => best[row][col]));
    expect(isClose(grid.solve(start, goals, { diagonal: rule })?.cost ?? Infinity, nearest)).toBe(true);
  }
  expect(solved).toBeGreaterThan(600);
});

test("an edit is seen by the next query, and not by a prepared map", () => {
  const grid = Grid.fromWalls(new Uint8Array(6), 2, 3);
  const map = prepare(grid);
  grid.setWall([0, 1]);
  grid.setCost([1, 1], 5);
  expect([grid.solve([0, 0], [0, 2]).cost, map.cost([0, 0], [0, 2]), grid.isWall([0, 1])]).toEqual([8, 2, true]);
  grid.setWall([1, 1]);
  expect(grid.solve([0, 0], [0, 2])).toBeNull();
  expect(grid.solve([0, 0], [0, 2], { nearest: true }).status).toBe("partial");
});

test("a loop that makes more grids than fit in memory needs no freeing, and early grids stay whole", () => {
  const first = Grid.fromCosts([[1, 4, 1], [1, Infinity, 1]]);
  first.setWall([0, 1]);
  const plain = Grid.fromWalls([[0, 1, 0], [0, 0, 0]]);
  // Each holds 8 MB of costs, so together they hold more than WebAssembly can address.
  const costs = new Float64Array(1e6).map((_, at) => 1 + at / 3);
  for (let made = 0; made < 560; made++) Grid.fromCosts(costs, 1000, 1000);
  expect(first.solve([0, 0], [0, 2])).toBeNull();
  first.setWall([0, 1], false);
  expect([first.solve([0, 0], [0, 2]).cost, plain.solve([0, 0], [0, 2]).moves]).toEqual([5, 4]);
});

test("bad input is named, and leaves the engine working", () => {
  const grid = Grid.fromWalls([[0, 1, 0]]);
  const endless = [];
  endless.push(endless);
  for (const [call, expected] of [
    [() => grid.solve([0, 1], [0, 0]), "bad-end"],
    [() => grid.solve([0, 0], [5, 5]), "off-grid"],
    [() => grid.solve([0, 0], []), "bad-end"],
    [() => grid.solve([0, -1], [0, 0]), "RangeError"],
    [() => grid.solve([0, 0.5], [0, 0]), "RangeError"],
    [() => grid.solve([0, 2 ** 32], [0, 0]), "RangeError"],
    [() => grid.solve([0, 0]), "TypeError"],
    [() => grid.solve([0, 0], [0, 0], { diagonals: "strict" }), "TypeError"],
    [() => grid.solve([0, 0], [0, 0], { diagonal: "sideways" }), "bad-option"],
    [() => grid.solve([0, 0], [0, 0], { budget: endless }), "bad-option"],
    [() => Grid.fromWalls([[0, 0], [0]]), "RangeError"],
    [() => Grid.fromWalls(new Uint8Array(6)), "TypeError"],
    [() => Grid.fromWalls(new Uint8Array(6), 4, 2), "damaged"],
    [() => Grid.fromWalls([]), "damaged"],
    [() => Grid.fromWalls(new Uint8Array(), 65536, 65536), "too-large"],
    [() => Grid.fromCosts([[1, NaN]]), "damaged"],
  ]) {
    expect(refusal(call), String(call)).toBe(expected);
  }
  expect(Grid.fromWalls(new Int32Array([0, 256, 0]), 1, 3).solve([0, 0], [0, 2])).toBeNull();
  expect(grid.solve([0, 0], [0, 0]).moves).toBe(0);
});

test("blockers and a size hold for one call", () => {
  const grid = Grid.fromWalls(new Uint8Array(15), 3, 5);
  const [start, blocked] = [[0, 0], [[0, 0], [0, 2]]];
  expect(grid.solve(start, [0, 3], { blocked }).moves).toBe(5);
  expect(grid.solve(start, [0, 3], { blocked: [2, 2], size: 2 }).moves).toBe(3);
  expect(grid.solve(start, [0, 3], { blocked: [1, 2], size: 2 })).toBeNull();
  expect(grid.distances(start, { blocked })[3]).toBe(5);
  expect(grid.solve(start, [0, 3], { blocked: undefined }).moves).toBe(3);
});

test("a raster keeps its price, and its field leads to the nearest start", () => {
  const grid = Grid.fromCosts([[1, 3, 5, 1, NaN]], { nodata: NaN, price: "mean" });
  expect([grid.solve([0, 0], [0, 2]).cost, prepare(grid).cost([0, 0], [0, 2])]).toEqual([6, 6]);
  expect(Grid.fromCosts([1, 0], 1, 2, { nodata: 0 }).isWall([0, 1])).toBe(true);
  expect(grid.field([[0, 0], [0, 3]])).toEqual({
    costs: Float64Array.of(0, 2, 3, 0, Infinity),
    steps: Int8Array.of(0, 0, 0, -1, 0, 1, 0, 0, 0, 0),
    nearestSources: Int32Array.of(0, 0, 1, 1, -1),
  });
});

test("a route can be at any angle, or mind its turns", () => {
  const grid = Grid.fromWalls([
    [0, 0, 0, 0],
    [0, 1, 1, 0],
    [0, 0, 0, 0],
  ]);
  for (const route of [grid.solve([1, 0], [0, 3], { anyAngle: true }), prepare(grid, { anyAngle: true }).solve([1, 0], [0, 3])]) {
    expect([route.moves, route.turns, route.points.join(), route.cells.join()]).toEqual([2, 1, "1,0,0.5,0.5,0,3", "1,0,0,1,0,2,0,3"]);
    expect(route.cost).toBeCloseTo(Math.hypot(0.5, 0.5) + Math.hypot(0.5, 2.5));
  }
  expect([grid.sees([0, 0], [0, 3]), grid.sees([0, 0], [2, 3])]).toEqual([true, false]);
  const turning = grid.solve([0, 0], [2, 3], { turnCost: 2, facing: "down" });
  expect([turning.cost, turning.points.join()]).toEqual([7, "0,0,2,0,2,3"]);
});
