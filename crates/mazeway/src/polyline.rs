//! The segments of an any-angle route.

use std::iter::once;
use std::sync::OnceLock;

use crate::visibility::{Bend, Point, cells_crossed};
use crate::{Cell, Direction, Run};

#[derive(Clone, Debug)]
pub(crate) struct Polyline {
    /// Both ends, and every corner that it touches between them, if only in passing.
    pub bends: Vec<Bend>,
    /// The steps through the cells that it crosses, which take far longer to find than a prepared route does.
    pub runs: OnceLock<Vec<Run>>,
}

impl Polyline {
    /// The ends, and the points where it changes direction.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let (first, last) = (self.bends[0].point, self.bends[self.bends.len() - 1].point);
        let turns = self.bends.array_windows().filter(|[a, b, c]| !b.point.lies_between(a.point, c.point));
        once(first).chain(turns.map(|[_, bend, _]| bend.point)).chain((self.bends.len() > 1).then_some(last))
    }

    pub fn length(&self) -> f64 {
        let add = |(length, from): (f64, Point), to| (length + from.distance(to), to);
        self.points().fold((0.0, self.bends[0].point), add).0
    }

    pub fn goal(&self) -> Cell {
        self.bends[self.bends.len() - 1].point.cell()
    }

    #[cold]
    pub fn runs(&self) -> &[Run] {
        self.runs.get_or_init(|| {
            let (mut runs, mut from) = (Vec::<Run>::new(), self.bends[0].point.cell());
            for to in self.bends.array_windows().flat_map(|[from, to]| cells_crossed(*from, to.point)) {
                match (Direction::toward(std::mem::replace(&mut from, to), to), runs.last_mut()) {
                    (Some(way), Some(last)) if last.direction() == way => *last = last.longer(1),
                    (way, _) => runs.extend(way.map(|way| Run::new(way, 1))),
                }
            }
            runs
        })
    }
}
