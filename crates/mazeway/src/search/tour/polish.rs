//! Improving an order by reversing stretches of it and moving short ones: 2-opt and Or-opt.

use super::network::{Network, START};
use crate::meter::{Halt, Meter};

/// The most marks that are moved together.
const LONGEST_MOVED: usize = 3;
/// The work after which the order is left as it is: about a second.
const MOST_WORK: u64 = 300_000_000;
/// A change must save more than this share of the cost, which rounding doesn't.
const LEAST_SAVING: f64 = 1e-9;

pub(super) fn polish(network: &Network, order: Vec<usize>, meter: &mut Meter) -> Result<Vec<usize>, Halt> {
    let mut way = [&[START], &order[..], &[network.marks.end()]].concat();
    let (mut cost, enough, mut has_improved) = (cost_of(network, &way, meter)?, meter.spent() + MOST_WORK, true);
    while std::mem::take(&mut has_improved) {
        for first in 1..way.len() - 1 {
            meter.spend(LONGEST_MOVED * way.len())?;
            for last in first + 1..way.len() - 1 {
                let length = last + 1 - first;
                let shifts = (1..=LONGEST_MOVED.min(length - 1)).flat_map(|count| [count, length - count]);
                for shift in [None].into_iter().chain(shifts.map(Some)) {
                    if meter.spent() > enough || saving(network, &way, first, last, shift) <= LEAST_SAVING * cost {
                        continue;
                    }
                    let mut changed = way.clone();
                    match shift {
                        Some(shift) => changed[first..=last].rotate_left(shift),
                        None => changed[first..=last].reverse(),
                    }
                    let changed_cost = cost_of(network, &changed, meter)?;
                    if changed_cost < cost * (1.0 - LEAST_SAVING) {
                        (way, cost, has_improved) = (changed, changed_cost, true);
                    }
                }
            }
        }
    }
    Ok(way[1..way.len() - 1].into())
}

/// What shifting or else reversing a stretch saves at its joints, if no door is shut.
fn saving(network: &Network, way: &[usize], first: usize, last: usize, shift: Option<usize>) -> f64 {
    let between = |from: usize, to: usize| network.least(way[from], way[to]);
    let before = between(first - 1, first) + between(last, last + 1);
    match shift.map(|shift| first + shift) {
        Some(cut) => {
            before + between(cut - 1, cut) - between(first - 1, cut) - between(last, first) - between(cut - 1, last + 1)
        }
        None => before - between(first - 1, last) - between(first, last + 1),
    }
    .max(0.0)
}

/// Infinite if a door is shut on the `way`, or it calls at stops out of their order.
fn cost_of(network: &Network, way: &[usize], meter: &mut Meter) -> Result<f64, Halt> {
    let (marks, mut done, mut cost) = (network.marks, network.marks.nothing_done(), 0.0);
    for &[from, to] in way.array_windows() {
        marks.arrive(&mut done, from);
        cost += network.between(from, to, done.keys, meter)?;
    }
    Ok(if marks.is_done(&done) { cost } else { f64::INFINITY })
}
