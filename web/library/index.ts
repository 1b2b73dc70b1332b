export { Board, type Flow } from "./board.js";
export type { Cell, Position } from "./cell.js";
export { type ErrorKind, isMazewayError, type MazewayError, type Offer } from "./errors.js";
export { type Crowd, type Field, Grid, type Reach } from "./grid.js";
export { generate, type Maze, type MazeRoute, type Place, read } from "./maze.js";
export type { Design, Movement, Query, Raster, ReadOptions, Rules } from "./options.js";
export { prepare, type Prepared } from "./prepared.js";
export type { Route } from "./route.js";
export type { Tour } from "./tour.js";
