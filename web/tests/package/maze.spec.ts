import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { generate, read } from "../../package/library/index.js";

const example = (name) => readFileSync(new URL(`../../../examples/${name}`, import.meta.url));

function thrown(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
}

test("text and pictures give the command's answers", () => {
  expect(read(example("stars.txt")).solve().moves).toBe(72);
  expect(read(example("smileys.txt").toString()).solve([0, 2], [9, 7]).text("moves")).toBe("DDRDDDDDRRRRDD\n");
  expect(read(example("tilted.jpg")).solve().summary).toMatch(/^solved: 943 moves from 46,148 to 354,463/);
  expect(read(example("three-doors.png")).solve({ start: "left", goal: "bottom-right" }).moves).toBe(458);
  expect(read("#####\n#S#E#\n#####\n").solve()).toBeNull();
});

test("offers are options that settle the doubt", () => {
  const file = example("worksheet.png");
  const { kind, offers } = thrown(() => read(file).solve());
  expect([kind, offers.map((offer) => offer.reading)]).toEqual(["ambiguous", [{ maze: 1 }, { maze: 2 }]]);
  expect(read(file, offers[1].reading).solve(offers[1].query).moves).toBe(370);
});

test("formats with large decoders are read too", () => {
  expect(read(example("level.tmx"), { layer: "Hedges" }).solve().moves).toBe(10);
});

test("a map opens only the files that are given with it", () => {
  const map = example("ros/office.yaml");
  expect(thrown(() => read(map)).message).toContain("office.png");
  const office = read(map, { files: { "office.png": example("ros/office.png") } });
  expect(office.solve([10, 10], [10, 80]).moves).toBe(office.grid().solve([10, 10], [10, 80]).moves);
});

test("a seed gives the same maze as in the manual, and no seed a new one", () => {
  const maze = generate(3, 8, { seed: 1, style: "box" });
  expect(maze.text().split("\n")[2]).toBe("│   ╷   │   ╶───┴───┐   ╶───────┤");
  expect([maze.solve().moves, maze.walls().cols]).toEqual([9, 17]);
  expect(generate(9, 9).text()).not.toBe(generate(9, 9).text());
  expect(read(maze.png()).solve().status).toBe("solved");
  expect(maze.solve().svg()).toContain("<svg");
});

test("damaged and vast files are refused, and the next is read", () => {
  expect(thrown(() => read(example("tilted.jpg").subarray(0, 900))).kind).toBe("damaged");
  expect(thrown(() => read("type octile\nheight 90000\nwidth 90000\nmap\n..\n")).kind).toBe("too-large");
  expect(thrown(() => generate(1e6, 1e6)).kind).toBe("bad-option");
  expect(read("#####\n#S.E#\n#####\n").solve().moves).toBe(2);
});

test("a ROS map is solved in metres", () => {
  const [yaml, picture] = ["yaml", "png"].map((kind) => readFileSync(`../examples/ros/office.${kind}`));
  const office = read(yaml, { files: { "office.png": picture } });
  const { waypoints } = office.solve("x=-1.5m,y=1m", "x=2m,y=1m", { radius: "0.15m" });
  expect([office.resolution, office.origin, waypoints[0], waypoints.at(-1)]).toEqual([0.05, [-2, -1.5, 0], [-1.475, 1.025], [2.025, 1.025]]);
});
