//! The search from fork to fork, alone.

use super::{ForkSearch, KEPT_FORKS_MARGIN, MOST_FORKS};
use crate::search::harness::{FOUR_WAY, with_view};
use crate::{Diagonal, Grid};

fn patient(most_forks: usize) -> ForkSearch {
    ForkSearch { most_forks, least_patience: usize::MAX / 2, ..ForkSearch::default() }
}

#[test]
fn with_patience_it_serves_any_floor() {
    let mut forks = patient(MOST_FORKS);
    let tally = FOUR_WAY.judge(|view, start, goals, meter| forks.search(view.floor, start, goals, meter));
    assert_eq!(tally.assert_varied().declined, 0);
}

#[test]
fn it_declines_when_patience_runs_out_whatever_it_has_kept() {
    let mut forks = ForkSearch::default();
    let tally = FOUR_WAY.judge(|view, start, goals, meter| {
        let verdict = forks.search(view.floor, start, goals, meter);
        assert_eq!(verdict, ForkSearch::default().search(view.floor, start, goals, meter));
        verdict
    });
    assert!(tally.assert_varied().declined > 20);
}

#[test]
fn past_the_most_forks_it_declines_and_drops_its_graph() {
    const MOST: usize = 12;
    let (mut forks, mut overgrown) = (patient(MOST), 0);
    let tally = FOUR_WAY.judge(|view, start, goals, meter| {
        let was_overgrown = forks.graph.forks.len() > KEPT_FORKS_MARGIN * MOST;
        let (verdict, mut fresh) = (forks.search(view.floor, start, goals, meter), patient(MOST));
        assert_eq!(verdict, fresh.search(view.floor, start, goals, meter));
        assert!(!was_overgrown || forks.graph.forks.len() == fresh.graph.forks.len());
        overgrown += usize::from(was_overgrown);
        verdict
    });
    assert!(tally.assert_varied().declined > 100 && overgrown > 100, "{overgrown}");
}

#[test]
fn it_suits_halls_unless_they_have_too_many_forks() {
    let suits = |side: usize, pitch: usize| {
        let walls = Vec::from_iter(
            (0..side * side).map(|at| at / side % pitch < pitch * 3 / 4 && (at % side).is_multiple_of(pitch)),
        );
        let pillars = Grid::from_values(side, side, &walls, |wall| wall).unwrap();
        with_view(&pillars, Diagonal::Never, |view, _| ForkSearch::default().suits(view.floor)).unwrap()
    };
    // A pillar makes two forks.
    assert!(suits(2000, 11) && !suits(5000, 11) && !suits(100, 2));
}
