//! Files with bytes changed or cut off.

use mazeway_io::{Query, ReadOptions, parse};
use rand::{RngExt, SeedableRng};

use crate::common::*;
use crate::{npy, pdf, svg, tiff, tiled, xlsx};

#[test]
fn damage_gives_a_maze_or_an_error_of_one_line() {
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    for whole in [
        svg::lines(4, r#"stroke="black" stroke-width="0.2""#).into(),
        pdf::pdf(&[&pdf::drawing(0.2)], &[]),
        tiff::tiff(&[(&recipe(3).grid().unwrap(), tiff::GREY)]),
        npy::npy("'|u1'", "5, 7", &small(1, 0).concat()),
        xlsx::workbook(&[("One", &xlsx::cells(&small(("1", 1), ("0", 0))))]),
        tiled::tmx(&tiled::layer("Walls", &small(3, 0).concat())).into(),
        tiled::tmj(r#"{"width": 3, "height": 3, "data": [1,0,1, 1,0,1, 1,0,1]}"#).into(),
    ] {
        read(whole.clone());
        let mut refused = 0;
        for round in 0..60 {
            let (mut file, at) = (whole.clone(), rng.random_range(0..whole.len()));
            match round % 3 {
                0 => file.truncate(at),
                1 => file[at] = rng.random(),
                _ => file[at] = rng.random_range(b'0'..=b'9'),
            }
            if let Err(error) = parse(file, &ReadOptions::default()).and_then(|maze| maze.solve(&Query::default())) {
                assert!(!error.to_string().contains(char::is_control), "{error:?}");
                refused += 1;
            }
        }
        assert!(refused > 0);
    }
}
