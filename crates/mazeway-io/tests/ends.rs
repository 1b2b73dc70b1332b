//! Ends that need no coordinates, and hints at what was meant.

use mazeway::{Cell, Diagonal, Options};
use mazeway_io::{Error, Place, Query, ReadOptions, Region, Solution, parse};

const ROOM: &str = "#########\n#S......#\n#.......#\n#.......#\n#.....#E#\n#########\n";

fn solve(text: &str, query: &Query) -> Result<Solution, Error> {
    parse(text, &ReadOptions::default())?.solve(query)
}

fn to(goal: impl Into<Place>) -> Query {
    Query { goals: vec![goal.into()], ..Query::default() }
}

#[test]
fn a_place_is_the_floor_nearest_to_it() {
    for (place, cell) in [
        (Place::Named(Region::TopRight), (1, 7)),
        (Place::Named(Region::Centre), (2, 4)),
        (Place::Named(Region::BottomLeft), (4, 1)),
        (Place::Percent { down: 50.0, across: 25.0 }, (3, 2)),
        (Place::Percent { down: 100.0, across: 100.0 }, (4, 7)),
    ] {
        assert_eq!(solve(ROOM, &to(place)).unwrap().goal(), Cell::from(cell), "{place}");
    }
}

#[test]
fn ends_that_only_fit_as_x_and_y_are_offered_so() {
    let offers = solve(ROOM, &to((7, 2))).unwrap_err().offers();
    assert_eq!((&*offers[0].assumes, &*offers[0].fixes[0].value), ("you gave x,y and not row,col", "2,7"));
    assert!(solve(ROOM, &to((9, 9))).unwrap_err().offers().iter().all(|offer| !offer.is_complete()));
}

#[test]
fn no_way_says_where_diagonal_steps_would_give_one() {
    let (by_corner, walled_off) = ("#####\n#S.##\n###E#\n#####\n", "######\n#S.###\n####E#\n######\n");
    assert!(solve(by_corner, &Query::default()).unwrap().remarks[0].contains("diagonal"));
    assert!(solve(walled_off, &Query::default()).unwrap().remarks.is_empty());
    let movement = Options { diagonal: Diagonal::Always, ..Options::default() }.into();
    assert_eq!(solve(by_corner, &Query { movement, ..Query::default() }).unwrap().outcome.route().unwrap().moves(), 2);
}
