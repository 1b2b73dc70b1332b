import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Board, Grid, read } from "../../package/library/index.js";

test("a board has floors, links and edits", () => {
  const board = new Board(Grid.fromWalls([0, 1, 0, 0, 0, 0], 2, 3), { floors: 2 });
  expect(board.solve([0, 0, 0], [0, 0, 2]).cells.join("")).toBe("000100101102002");
  expect([...board.field([0, 0, 0]).nextCells]).toEqual([-1, -1, 5, 0, 3, 4]);
  board.setWall([1, 0, 1]);
  expect(board.solve([0, 0, 0], [0, 0, 2])).toBeNull();
  const linked = new Board(Grid.fromWalls([[0, 1, 0]]), { jump: [[[0, 0], [0, 2], 0.5]] });
  expect([linked.solve([0, 0], [0, 2]).cost, linked.solve([0, 2], [0, 0])]).toEqual([0.5, null]);
  expect(() => new Board(Grid.fromWalls([[0, 1]]), { link: "0,0:0,1" })).toThrow(/on a wall/);
});

test("a maze is read by its rules", () => {
  const maze = read(readFileSync("../examples/floors.txt"), { floors: true, stairs: "H" });
  expect([maze.floors, maze.rows, maze.start]).toEqual([3, 5, [0, 1, 1]]);
  const route = maze.solve({ via: [1, 3, 1] });
  expect([[...route.stops], route.exact, route.cells.length]).toEqual([[1, 3, 1], true, 3 * (route.moves + 1)]);
});
