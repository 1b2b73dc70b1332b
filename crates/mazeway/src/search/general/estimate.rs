//! The least that the rest of a route can cost: straight to a goal, or to a jump and on from there.

use std::f64::consts::SQRT_2;

use super::steps::Steps;
use crate::rules::{Geometry, Spot};
use crate::{Cell, Diagonal};

const SQRT_3: f64 = 1.732_050_807_568_877_2;
/// Working out the estimate takes the square of the number of goals and jumps. With more, there is none.
const MOST_BEACONS: usize = 1024;
/// Within so many steps of a spot, only the few beacons that may be the best there are looked at.
const FOCUS: f64 = 6.0;

/// A goal or the mouth of a jump, and the least that it costs to go on from it.
type Beacon = (Spot, f64);

/// The length of a way through empty space.
#[derive(Clone, Copy)]
struct Metric {
    geometry: Geometry,
    rule: Diagonal,
    least_cost: f64,
}

impl Metric {
    #[inline(always)]
    fn cost(&self, from: Spot, to: Spot) -> f64 {
        let [a, b, c] = self.geometry.apart(from, to);
        let (sum, most, fewest) = (a + b + c, a.max(b).max(c), a.min(b).min(c));
        let length = match self.rule {
            _ if self.geometry.hex.is_some() => f64::from(a + b.max((b + c) / 2)),
            Diagonal::Never => f64::from(sum),
            Diagonal::Always => {
                let middle = sum - most - fewest;
                f64::from(most - middle) + f64::from(middle - fewest) * SQRT_2 + f64::from(fewest) * SQRT_3
            }
            // Each diagonal step serves two axes.
            Diagonal::Strict | Diagonal::Touch => {
                f64::from(sum) - f64::from(sum - most).min(f64::from(sum) / 2.0) * (2.0 - SQRT_2)
            }
        };
        length * self.least_cost
    }

    #[inline(always)]
    fn by(&self, from: Spot, &(spot, rest): &Beacon) -> f64 {
        self.cost(from, spot) + rest
    }
}

pub(in crate::search) struct Estimate {
    metric: Metric,
    beacons: Vec<Beacon>,
    /// Those that matter around the `focus`.
    near: Vec<Beacon>,
    focus: Option<Spot>,
}

impl Estimate {
    /// Without `goals`, it is always zero.
    pub fn new(steps: &Steps, goals: &[Cell]) -> Self {
        let (geometry, view) = (steps.geometry, steps.view);
        let metric = Metric { geometry, rule: view.rule, least_cost: view.grid.least_cost() };
        let mut estimate = Self { metric, beacons: Vec::new(), near: Vec::new(), focus: None };
        if goals.is_empty() || goals.len() + steps.jumps.len() > MOST_BEACONS {
            return estimate;
        }
        // Dijkstra's search back from the goals. A jump that is no better than walking is no beacon.
        let jumps = steps.jumps.iter().map(|jump| {
            ([jump.here, jump.there].map(|cell| geometry.spot(cell)), jump.cost.unwrap_or(metric.least_cost))
        });
        let mut waiting: Vec<_> = jumps.map(|(ends, cost)| (ends, cost, [f64::INFINITY; 2])).collect();
        let mut goals = goals.iter().map(|&goal| (geometry.spot(goal), 0.0));
        let next_jump = |waiting: &mut Vec<([Spot; 2], f64, [f64; 2])>| loop {
            let by_jump = |at: usize| waiting[at].1 + waiting[at].2[1];
            let best = (0..waiting.len()).min_by(|&a, &b| by_jump(a).total_cmp(&by_jump(b)))?;
            let ([here, _], cost, [from_here, from_there]) = waiting.swap_remove(best);
            if cost + from_there < from_here {
                return Some((here, cost + from_there));
            }
        };
        while let Some(beacon) = goals.next().or_else(|| next_jump(&mut waiting)) {
            for (ends, _, known) in &mut waiting {
                *known = [0, 1].map(|end| known[end].min(metric.by(ends[end], &beacon)));
            }
            estimate.beacons.push(beacon);
        }
        estimate
    }

    /// The least that it costs from one cell to another without a jump.
    #[inline]
    pub fn straight(&self, from: Cell, to: Cell) -> f64 {
        self.metric.cost(self.metric.geometry.spot(from), self.metric.geometry.spot(to))
    }

    #[inline(always)]
    pub fn from(&mut self, spot: Spot) -> f64 {
        match &self.beacons[..] {
            [] => 0.0,
            [goal] => self.metric.cost(spot, goal.0),
            _ => self.by_nearest(spot),
        }
    }

    fn by_nearest(&mut self, spot: Spot) -> f64 {
        let (metric, reach) = (self.metric, FOCUS * self.metric.least_cost);
        let best = |beacons: &[Beacon]| beacons.iter().fold(f64::INFINITY, |best, it| best.min(metric.by(spot, it)));
        if self.focus.is_none_or(|focus| metric.cost(spot, focus) > reach) {
            let enough = best(&self.beacons) + 2.0 * reach;
            self.near.clear();
            self.near.extend(self.beacons.iter().filter(|beacon| metric.by(spot, beacon) <= enough));
            self.focus = Some(spot);
        }
        best(&self.near)
    }
}
