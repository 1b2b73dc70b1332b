//! TIFF.

use mazeway::Grid;
use mazeway_io::ErrorKind::{Ambiguous, Damaged, TooLarge};
use mazeway_io::{ReadOptions, parse};

use crate::common::*;

const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
const BITS: u16 = 258;
const PHOTOMETRIC: u16 = 262;
const ORIENTATION: u16 = 274;
const SAMPLES: u16 = 277;
const PALETTE: u16 = 320;

/// How a page is stored.
pub struct Kind<'a> {
    bits: usize,
    /// The samples of a pixel of floor, and of one of wall.
    samples: [&'a [u16]; 2],
    photometric: u16,
    tags: &'a [(u16, &'a [u16])],
}

pub const GREY: Kind = Kind { bits: 8, samples: [&[255], &[0]], photometric: 1, tags: &[] };

/// An uncompressed file, with its high bytes first.
pub fn tiff(pages: &[(&Grid, Kind)]) -> Vec<u8> {
    let (mut file, mut link) = (b"MM\0*\0\0\0\0".to_vec(), 4);
    for (grid, Kind { bits, samples, photometric, tags }) in pages {
        let start = file.len();
        for row in 0..grid.rows() {
            let line = (0..grid.cols()).flat_map(|col| samples[usize::from(grid.is_wall((row, col)))]);
            let line: Vec<_> =
                line.flat_map(|sample| (0..*bits).rev().map(move |bit| (sample >> bit & 1) as u8)).collect();
            file.extend(line.chunks(8).map(|bits| (0..8).rev().zip(bits).map(|(at, bit)| bit << at).sum::<u8>()));
        }
        let usual =
            [(WIDTH, grid.cols()), (HEIGHT, grid.rows()), (BITS, *bits), (PHOTOMETRIC, usize::from(*photometric))];
        let strip = [(273, start), (SAMPLES, samples[0].len()), (279, file.len() - start)];
        let usual = usual.into_iter().chain(strip).map(|(tag, value)| (tag, vec![value as u16]));
        let tags: std::collections::BTreeMap<_, _> =
            usual.chain(tags.iter().map(|&(tag, values)| (tag, values.into()))).collect();
        let mut directory = (tags.len() as u16).to_be_bytes().to_vec();
        for (tag, values) in tags {
            let field = if let [value] = values[..] { [value, 0] } else { [0, file.len() as u16] };
            directory.extend([tag, 3, 0, values.len() as u16, field[0], field[1]].map(u16::to_be_bytes).concat());
            file.extend(values.iter().flat_map(|value| value.to_be_bytes()));
        }
        let place = file.len() as u32;
        file[link..][..4].copy_from_slice(&place.to_be_bytes());
        link = file.len() + directory.len();
        file.extend([&directory[..], &[0; 4]].concat());
    }
    file
}

#[test]
fn every_kind_of_sample_gives_the_exact_grid() {
    let (grid, palette) = (recipe(9).grid().unwrap(), [0, 0, 0xFFFF, 0].repeat(3));
    let kinds = [
        GREY,
        Kind { bits: 1, samples: [&[0], &[1]], photometric: 0, ..GREY },
        Kind { bits: 4, samples: [&[15], &[2]], ..GREY },
        Kind { bits: 16, samples: [&[0xFF00], &[0x00FF]], ..GREY },
        Kind { bits: 2, samples: [&[2], &[3]], photometric: 3, tags: &[(PALETTE, &palette)] },
        Kind { samples: [&[0, 0], &[0, 255]], ..GREY },
        Kind { samples: [&[250, 250, 240], &[9, 9, 40]], photometric: 2, ..GREY },
        Kind { samples: [&[0; 4], &[0, 0, 0, 255]], photometric: 5, ..GREY },
    ];
    for (at, kind) in kinds.into_iter().enumerate() {
        let maze = read(tiff(&[(&grid, kind)]));
        assert!(maze.grid().floor() == grid.floor() && maze.reading().contains("dark walls"), "kind {at}");
    }
}

#[test]
fn a_page_is_turned_as_it_says() {
    let grid = recipe(9).grid().unwrap();
    let maze = read(tiff(&[(&grid, Kind { tags: &[(ORIENTATION, &[2])], ..GREY })]));
    assert!(grid.floor().cells().all(|cell| !maze.grid().is_wall((cell.row, grid.cols() - 1 - cell.col))));
}

#[test]
fn pages_are_offered_and_thumbnails_are_none() {
    let [first, second] = [5, 9].map(|rooms| recipe(rooms).grid().unwrap());
    let file = tiff(&[(&first, GREY), (&first, Kind { tags: &[(254, &[1])], ..GREY }), (&second, GREY)]);
    let refusal = error(file.clone());
    assert_eq!((refusal.kind(), offers(&refusal)), (Ambiguous, vec!["page=1".into(), "page=2".into()]));
    let maze = parse(file, &ReadOptions { page: Some(2), ..ReadOptions::default() }).unwrap();
    assert!(maze.grid().floor() == second.floor());
}

#[test]
fn a_lying_size_is_refused() {
    let grid = recipe(3).grid().unwrap();
    let claiming = |side| tiff(&[(&grid, Kind { tags: &[(WIDTH, &[side]), (HEIGHT, &[side])], ..GREY })]);
    refuses(claiming(40_000), TooLarge, "120 million");
    refuses(claiming(4000), Damaged, "cut short");
}
