//! Eases a route that hugs the walls into a smooth line along the middle of its corridors.
//!
//! The line is an elastic band: it pulls itself straight while the walls push it away. The distance that it keeps
//! doubles from a pixel up, with its points always closer together than that, so it never jumps a wall.

use mazeway::internal::{Grow, collected, copied};
use mazeway::{Bitmap, Cell, Route};

use super::marks::{Point, middle_of};
use crate::Error;
use crate::interrupt::Interrupt;
use crate::maze::bits::Mask;

/// A swerve of less than this share of the clearance is a wobble, and no bend.
const RIPPLE: f64 = 0.3;
/// The points to either side that a stretch may have. Four of them span a corridor's width.
const REACHES: [usize; 4] = [8, 6, 4, 3];

/// `clearance` is the distance from the walls that the line keeps where it can.
pub(super) fn centre_line(
    route: &Route,
    walls: &Bitmap,
    clearance: f64,
    interrupt: Interrupt,
) -> Result<Vec<Point>, Error> {
    let mut points = collected(route.corners().map(middle_of))?;
    let doublings = (clearance / 1.5).log2().ceil().max(0.0) as i32;
    for halvings in (0..=doublings).rev() {
        let keep = clearance / 2_f64.powi(halvings);
        points = resample(&points, (keep / 2.0).max(1.0))?;
        for _ in 0..if halvings == 0 { 6 } else { 2 } {
            straighten(&mut points);
            let last = points.len() - 1;
            interrupt.each(points.iter_mut().take(last).skip(1), |point| *point = push(*point, walls, keep))?;
        }
    }
    straighten(&mut points);
    straighten(&mut points);
    points = resample(&points, (clearance / 2.0).max(1.0))?;
    for _ in 0..2 {
        let before = copied(&points)?;
        interrupt.each(points.iter_mut().enumerate(), |(at, point)| *point = level(&before, at, RIPPLE * clearance))?;
    }
    straighten(&mut points);
    Ok(points)
}

/// A point moved sideways to the mean of the longest stretch around it that keeps within a lane `ripple` wide. That
/// irons out the band's bulges at side openings, and leaves its bends alone.
fn level(points: &[Point], at: usize, ripple: f64) -> Point {
    let point = points[at];
    let levelled = REACHES.into_iter().find_map(|reach| {
        let stretch = points.get(at.checked_sub(reach)?..=at + reach)?;
        let (first, last) = (stretch[0], stretch[2 * reach]);
        let across = [first[1] - last[1], last[0] - first[0]].map(|part| part / distance(first, last).max(1.0));
        let (mut least, mut most, mut sum) = (0.0_f64, 0.0_f64, 0.0);
        for (index, other) in stretch.iter().enumerate() {
            let aside = (other[0] - point[0]) * across[0] + (other[1] - point[1]) * across[1];
            (least, most) = (least.min(aside), most.max(aside));
            sum += aside * (reach + 1 - index.abs_diff(reach)) as f64;
        }
        let mean = sum / (reach + 1).pow(2) as f64;
        (most - least <= ripple).then(|| [0, 1].map(|axis| point[axis] + mean * across[axis]))
    });
    levelled.unwrap_or(point)
}

fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// Points `spacing` apart along the line, with the same ends.
fn resample(points: &[Point], spacing: f64) -> Result<Vec<Point>, Error> {
    let (mut even, mut next) = (vec![points[0]], spacing);
    for &[from, to] in points.array_windows() {
        let length = distance(from, to);
        while next < length {
            even.try_push(between(from, to, next / length))?;
            next += spacing;
        }
        next -= length;
    }
    even.try_push(points[points.len() - 1])?;
    Ok(even)
}

/// Moves each point halfway to the middle of its neighbours.
fn straighten(points: &mut [Point]) {
    let mut before = points[0];
    for at in 1..points.len() - 1 {
        let pulled = between(points[at], between(before, points[at + 1], 0.5), 0.5);
        before = std::mem::replace(&mut points[at], pulled);
    }
}

/// Moves a point away from the nearest wall until it is `keep` from it, or midway to another.
fn push(point: Point, walls: &Bitmap, keep: f64) -> Point {
    let nearest = |point: Point| {
        let pixel = Cell::new((point[1] as usize).min(walls.rows() - 1), (point[0] as usize).min(walls.cols() - 1));
        let wall = middle_of(walls.nearest(pixel, keep as usize + 1)?.0);
        Some((wall, distance(point, wall))).filter(|&(_, gap)| gap < keep)
    };
    let Some((wall, gap)) = nearest(point).filter(|&(_, gap)| gap > 0.01) else { return point };
    // No wall lies within `gap`, so a step of that length is safe.
    let step = (keep - gap).min(gap);
    let short = nearest(between(point, wall, -step / gap)).map_or(0.0, |(_, new_gap)| (gap + step - new_gap).max(0.0));
    between(point, wall, -(step - short / 2.0).max(0.0) / gap)
}
