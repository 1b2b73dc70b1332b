//! The index of a grid with loops, and the order in which its parts are built.

use super::allowance::{Allowance, Stop, bytes};
use super::contract::contract;
use super::corners::Corners;
use super::geometry::Moves;
use super::graph::Graph;
use super::labels::HubLabels;
use super::sight::Sight;
use crate::Bitmap;
use crate::kernel::Kernel;

/// The part of a usual preparation that is done after each stage.
mod done {
    pub const SIGHT: f64 = 0.02;
    pub const CORNERS: f64 = 0.04;
    pub const PORTS: f64 = 0.08;
    pub const EDGES: f64 = 0.1;
    pub const CONTRACTION: f64 = 0.3;
    pub const CORE_LABELS: f64 = 0.7;
}

pub(super) struct Network {
    pub sight: Sight,
    pub graph: Graph,
    pub labels: HubLabels,
}

impl Network {
    /// Labels as many corners as there is room for.
    pub fn new(
        floor: &Bitmap,
        moves: Moves,
        is_on: impl Fn(Kernel) -> bool,
        allowance: &mut Allowance,
    ) -> Result<Self, Stop> {
        allowance.stage(done::SIGHT);
        let mut sight = Sight::new(floor, moves, allowance)?;
        allowance.stage(done::CORNERS);
        let corners = Corners::find(&sight, allowance)?;
        allowance.stage(done::PORTS);
        sight.add_ports(|sight, place, ray| corners.first(sight, place, ray, |corner| corner.stops(ray)), allowance)?;
        allowance.stage(done::EDGES);
        let pairs = corners.edges(&sight, allowance)?;
        let corners = { corners }.list;
        allowance.keep_only(sight.memory() + bytes(&corners) + bytes(&pairs));

        allowance.stage(done::CONTRACTION);
        let (mut graph, nodes) = contract(&corners, pairs, &sight, allowance)?;
        sight.renumber(&nodes, allowance)?;
        drop((corners, nodes));
        let base = sight.memory() + graph.memory();
        allowance.keep_only(base);

        allowance.stage(done::CORE_LABELS);
        let mut labels = HubLabels::new(&graph, allowance)?;
        let wants_labels = is_on(Kernel::AllLabels) || is_on(Kernel::SomeLabels);
        match if wants_labels { labels.add_core(&graph, allowance) } else { Err(Stop::TooBig) } {
            Ok(()) if !is_on(Kernel::AllLabels) => {}
            Ok(()) => {
                allowance.keep_only(base + labels.memory());
                allowance.stage(1.0);
                match labels.add_rest(&graph, allowance) {
                    // Running out of room here only leaves the least corners unlabelled.
                    Ok(()) | Err(Stop::TooBig) => {}
                    Err(stop) => return Err(stop),
                }
            }
            Err(Stop::TooBig) => {
                drop(labels);
                allowance.keep_only(base);
                labels = HubLabels::new(&graph, allowance)?;
            }
            Err(stop) => return Err(stop),
        }
        labels.finish(&mut graph);
        Ok(Self { sight, graph, labels })
    }

    /// Whether there are no labels, so that a query must search the core.
    pub fn is_bare(&self) -> bool {
        self.labels.labelled == 0
    }

    pub fn kernel(&self) -> Kernel {
        if self.labels.labelled == self.labels.of.len() {
            Kernel::AllLabels
        } else if self.is_bare() {
            Kernel::NoLabels
        } else {
            Kernel::SomeLabels
        }
    }

    pub fn memory(&self) -> usize {
        self.sight.memory() + self.graph.memory() + self.labels.memory()
    }
}
