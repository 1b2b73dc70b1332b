//! The names of the kernels, so that a test or a benchmark can tell which one answered, and switch one off.
//!
//! `docs/kernels.md` says when each is chosen, and what it is worth.

/// One way of answering a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// Walking toward the goal.
    Direct,
    /// A* from fork to fork.
    Forks,
    /// Hadlock's search.
    Detours,
    /// Breadth-first search from both ends.
    Doors,
    /// The same after peeling wide corridors.
    Peel,
    /// Jump point search.
    Jumps,
    /// Dial's search.
    Dial,
    /// A* cell by cell. It serves every query, and so can't be switched off.
    Terrain,
    /// A* along the taut edges between corners. Nothing else serves any-angle routes.
    Taut,
    /// Floods of straight lines through the floor that the cheapest routes share.
    Straightener,
    /// A* over cell and heading. It serves every query that minds turns.
    Headings,
    /// Knowing that the ends lie in different regions.
    Regions,
    /// The index of a floor without loops.
    Forest,
    /// The index in which every corner has a hub label.
    AllLabels,
    /// The lighter index, in which only the important corners have one.
    SomeLabels,
    /// The lightest index, which searches the contracted graph.
    NoLabels,
    /// The index of any-angle routes, in which every corner has a hub label.
    TautLabels,
}
