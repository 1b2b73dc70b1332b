//! NumPy arrays.

use mazeway_io::ErrorKind::{Ambiguous, BadOption, Damaged, TooLarge, Unsupported};
use mazeway_io::{Costs, ReadOptions, parse};

use crate::common::*;

pub fn npy(kind: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    laid_out(kind, "False", shape, data)
}

fn laid_out(kind: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {kind}, 'fortran_order': {fortran}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn every_kind_of_item_gives_the_same_maze() {
    let kinds: [(&str, &[u8], &[u8]); 9] = [
        ("'|b1'", &[1], &[0]),
        ("'|i1'", &[0xFF], &[0]),
        ("'>u2'", &[0, 1], &[0; 2]),
        ("'<i8'", &1_i64.to_le_bytes(), &[0; 8]),
        ("'<f2'", &[0, 0x3C], &[0; 2]),
        ("'>f4'", &1_f32.to_be_bytes(), &[0; 4]),
        ("'<f8'", &f64::INFINITY.to_le_bytes(), &[0; 8]),
        ("'|S2'", b"#\0", b".\0"),
        ("'<U1'", b"#\0\0\0", b" \0\0\0"),
    ];
    for (kind, wall, floor) in kinds {
        let maze = read(npy(kind, "5, 7", &small(wall, floor).concat().concat()));
        assert_small(&maze);
        assert_eq!(way(&maze), "0,1 to 4,5 in 12", "{kind}");
    }
}

#[test]
fn any_layout_gives_the_same_maze() {
    let rows = small(1_u8, 0);
    let by_column: Vec<_> = (0..35).map(|at| rows[at % 5][at / 5]).collect();
    assert_small(&read(laid_out("'|u1'", "True", "5, 7", &by_column)));
    assert_small(&read(npy("'|u1'", "1, 5, 7, 1", &rows.concat())));
    assert_small(&read(npy("'|S7'", "5,", SMALL.concat().as_bytes())));
    let flat = npy("'|u1'", "35,", &rows.concat());
    assert_small(&parse(flat, &ReadOptions { width: Some(7), ..ReadOptions::default() }).unwrap());
}

#[test]
fn numbers_may_be_costs() {
    let costs = [1.5, 9.0, 2.25, f32::INFINITY, 1.0, 3.0].map(f32::to_le_bytes).concat();
    let options = ReadOptions { costs: Costs { values: true, ..Costs::default() }, ..ReadOptions::default() };
    let maze = parse(npy("'<f4'", "2, 3", &costs), &options).unwrap();
    assert!(maze.grid().cost((0, 2)) == 2.25 && maze.grid().is_wall((1, 0)));
}

#[test]
fn the_grids_of_a_stack_are_offered() {
    let file = npy("'|u1'", "2, 5, 7", &[vec![0; 35], small(1, 0).concat()].concat());
    let refusal = error(file.clone());
    assert_eq!(
        (refusal.kind(), offers(&refusal)),
        (Ambiguous, vec!["maze=1".into(), "maze=2".into(), "floors=".into()])
    );
    assert_small(&parse(file.clone(), &options(&[("maze", "2")])).unwrap());
    assert_eq!(parse(file, &options(&[("maze", "3")])).unwrap_err().kind(), BadOption);
}

#[test]
fn what_is_no_grid_is_named() {
    refuses(npy("'|O'", "5, 7", b"\x80\x04N."), Unsupported, "Python objects");
    refuses(npy("[('a', '|u1')]", "5, 7", &[0; 35]), Unsupported, "records");
    refuses(npy(&"[".repeat(3000), "5, 7", &[]), Unsupported, "records");
    refuses(npy("'<c8'", "2, 2", &[0; 32]), Unsupported, "<c8");
    refuses(npy("'|u1'", "5, 7, 3", &[0; 105]), Unsupported, "[5, 7, 3]");
    refuses(npy("'|u1'", "0, 7", &[]), Unsupported, "too few");
    refuses(npy("'|u1'", "5, 7", &[0; 30]), Damaged, "cut short");
    refuses(npy("'<f8'", "100000, 100000", &[0; 30]), Damaged, "can't hold");
    refuses(*b"\x93NUMPY\x02\0\xFF\xFF\xFF\xFF{", Damaged, "header");
    refuses(npy("'|u1'", "7100, 7100", &vec![0; 7100 * 7100]), TooLarge, "50 million");
}
