//! Jump point search, alone.

use super::{FEW_GOALS, JumpSearch};
use crate::judge::{PALETTES, RULES};
use crate::search::harness::{FOUR_WAY, Queries, with_view};
use crate::{Diagonal, Grid, Price};

const EIGHT_WAY: Queries = Queries { rules: RULES.split_at(1).1, ..FOUR_WAY };

#[test]
fn it_serves_any_floor_under_any_diagonal_rule() {
    let mut jumps = JumpSearch::default();
    let tally = EIGHT_WAY.judge(|view, start, goals, meter| jumps.search(view, start, goals, meter));
    assert_eq!(tally.assert_varied().declined, 0);
}

#[test]
fn it_serves_any_terrain_at_either_price_but_for_cells_too_dear_to_weigh() {
    let (mut jumps, terrain) = (JumpSearch::default(), Queries { prices: &[Price::Entered, Price::Mean], ..EIGHT_WAY });
    let mut judge = |palettes| {
        Queries { palettes, ..terrain }.judge(|view, start, goals, meter| jumps.search(view, start, goals, meter))
    };
    let (dearest, others) = const { &PALETTES }.split_last().unwrap();
    assert_eq!(judge(others).assert_varied().declined, 0);
    assert!(judge(std::slice::from_ref(dearest)).declined > 0);
}

#[test]
fn past_the_most_goals_it_declines_unless_the_closest_will_do() {
    let mut jumps = JumpSearch::default();
    let queries = Queries { goals: &[FEW_GOALS, FEW_GOALS + 2, 4 * FEW_GOALS], ..EIGHT_WAY };
    let tally = queries.judge(|view, start, goals, meter| jumps.search(view, start, goals, meter));
    assert!(tally.solved > 300 && tally.declined > 0, "{tally:?}");
}

#[test]
fn past_the_most_work_it_declines_whatever_it_has_kept() {
    let impatient = || JumpSearch { max_work: 150, ..JumpSearch::default() };
    let mut jumps = impatient();
    let tally = EIGHT_WAY.judge(|view, start, goals, meter| {
        let verdict = jumps.search(view, start, goals, meter);
        assert_eq!(verdict, impatient().search(view, start, goals, meter));
        verdict
    });
    assert!(tally.assert_varied().declined > 100);
}

#[test]
fn past_the_most_jumps_it_drops_its_graph_and_changes_no_route() {
    let max_jumps = 100;
    let (mut jumps, mut overgrown) = (JumpSearch { max_jumps, ..JumpSearch::default() }, 0);
    let tally = EIGHT_WAY.judge(|view, start, goals, meter| {
        let was_overgrown = jumps.graph.jumps.len() > max_jumps;
        let (verdict, mut fresh) = (jumps.search(view, start, goals, meter), JumpSearch::default());
        assert_eq!(verdict, fresh.search(view, start, goals, meter));
        assert!(!was_overgrown || jumps.graph.jumps.len() == fresh.graph.jumps.len());
        overgrown += usize::from(was_overgrown);
        verdict
    });
    assert!(tally.assert_varied().declined == 0 && overgrown > 100, "{overgrown}");
}

#[test]
fn it_suits_open_floor_and_corridors_but_not_clutter() {
    let suits = |side: usize, is_wall: fn(usize, usize) -> bool| {
        let walls = Vec::from_iter((0..side * side).map(|at| is_wall(at / side, at % side)));
        let grid = Grid::from_values(side, side, &walls, |wall| wall).unwrap();
        with_view(&grid, Diagonal::Strict, |view, _| JumpSearch::default().suits(view, &mut Default::default()))
            .unwrap()
    };
    let corridors = |row, col| row % 3 > 0 && col % 3 > 0;
    assert!(suits(200, |_, _| false) && suits(200, corridors));
    assert!(!suits(200, |row, col| row % 3 == 0 && col % 3 == 0) && !suits(1800, corridors));
}
