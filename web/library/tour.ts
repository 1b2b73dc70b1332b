import type { Itinerary } from "../wasm/full.js";
import { Route } from "./route.js";

/** A route that may leap and have stops. Where there are floors, its arrays have three numbers for each cell. */
export class Tour extends Route {
  /** The stops, in the order in which it calls at them. */
  readonly stops: Int32Array;
  /** False if there are so many stops or keys that their order is good, but not proven best. */
  readonly exact: boolean;
  readonly #itinerary: Itinerary | undefined;

  /** @internal */
  constructor(answer: Float64Array, itinerary: Itinerary | undefined) {
    super(answer);
    this.stops = itinerary?.stops ?? new Int32Array();
    this.exact = itinerary?.exact ?? true;
    this.#itinerary = itinerary;
  }

  override get turns(): number {
    return this.#itinerary?.turns ?? super.turns;
  }

  override get points(): Float64Array {
    return this.#itinerary ? new Float64Array(this.#itinerary.corners) : super.points;
  }

  override get corners(): Int32Array {
    return this.#itinerary?.corners ?? super.corners;
  }

  override get cells(): Int32Array {
    return this.#itinerary?.cells ?? super.cells;
  }

  override toJSON(): ReturnType<Route["toJSON"]> & { stops?: number[]; exact?: boolean } {
    return { ...super.toJSON(), ...(this.#itinerary && { stops: Array.from(this.stops), exact: this.exact }) };
  }
}
