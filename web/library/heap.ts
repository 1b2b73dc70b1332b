/**
 * WebAssembly's memory, used as a cache so that nobody has to free anything.
 *
 * Finalizers would not do: they wait for the event loop, so a loop that makes many grids would run out of memory first.
 * Instead the values that were used longest ago are parked in JavaScript's own memory, which is collected as usual, and
 * are brought back if they are used again.
 */

/** The bytes in use from which values are parked: grids, which come back by a copy, and those that are made anew. */
export const BUDGETS = { copied: 128 << 20, remade: 512 << 20 };
/** So many of the latest stay whatever their size, lest a program that takes turns among them keep rebuilding them. */
const ALWAYS_KEPT = 4;

interface Native {
  free(): void;
}

/** Copies what it takes to make a value again. */
type Park<T> = (native: T) => () => T;

export class Heap {
  /** The latest comes last. */
  readonly #residents = new Set<{ park(): void }>();
  readonly #allocated: () => number;
  readonly #budget: number;
  #latest: unknown;

  constructor(allocated: () => number, budget = BUDGETS.remade) {
    this.#allocated = allocated;
    this.#budget = budget;
  }

  /** Takes charge of `native`, and gives the function that lends it. */
  keep<T extends Native>(native: T, park: Park<T>): () => T {
    let held: { native: T } | { revive: () => T } = { native };
    const resident = {
      park: (): void => {
        if ("revive" in held) return;
        const parked = held.native;
        held = { revive: park(parked) };
        parked.free();
      },
    };
    this.#admit(resident);
    return () => {
      if ("revive" in held) held = { native: held.revive() };
      if (this.#latest !== resident) this.#admit(resident);
      return held.native;
    };
  }

  #admit(resident: { park(): void }): void {
    this.#latest = resident;
    this.#residents.delete(resident);
    this.#residents.add(resident);
    if (this.#allocated() <= this.#budget) return;
    // Down to well within the budget, so that this isn't needed again at once.
    for (const oldest of this.#residents) {
      if (this.#residents.size <= ALWAYS_KEPT || this.#allocated() <= this.#budget / 2) break;
      oldest.park();
      this.#residents.delete(oldest);
    }
  }
}

/** Uses a value once, and frees it. */
export function consume<T extends Native, R>(native: T, use: (native: T) => R): R {
  try {
    return use(native);
  } finally {
    native.free();
  }
}
