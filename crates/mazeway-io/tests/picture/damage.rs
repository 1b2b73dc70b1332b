//! Damaged and lying files get an error, never a panic. `MAZEWAY_FUZZ_SECONDS` lengthens the fuzzing.

use std::time::{Duration, Instant};
use std::{env, io, panic};

use image::{ImageFormat, Rgb, RgbImage, imageops};
use mazeway::Cell;
use mazeway_io::{Query, ReadOptions, draw, parse};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use crate::formats::every_format;
use crate::render::*;

fn refusal(file: &[u8]) -> String {
    parse(file, &ReadOptions::default()).expect_err("the file is damaged").to_string()
}

fn samples() -> Vec<Vec<u8>> {
    let scene = Scene::new(4, 0);
    let mut files = every_format(&scene.grid);
    files.extend([jpeg(&scene.render(), 80), png(scene.render())]);
    files
}

/// Mends the checksums of a PNG's chunks, so that damage gets past them.
fn reseal(file: &mut [u8]) {
    let mut at = 8;
    while file.starts_with(b"\x89PNG")
        && let Some(&length) = file.get(at..).and_then(<[u8]>::first_chunk)
        && let Some(chunk) = file.get_mut(at + 4..at + 12 + u32::from_be_bytes(length) as usize)
        && let Some((body, checksum)) = chunk.split_last_chunk_mut()
    {
        let step = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
        *checksum = (!body.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step))).to_be_bytes();
        at += 8 + body.len();
    }
}

#[test]
fn half_a_file_is_refused() {
    for file in samples() {
        let error = refusal(&file[..file.len() * 2 / 3]);
        assert!(error.contains("cut short"), "{error}");
    }
}

#[test]
fn a_lying_header_is_refused_before_it_is_believed() {
    let image = Scene::new(4, 0).render();
    let lie = |mut file: Vec<u8>, at: usize, size: &[u8]| {
        file[at..][..2 * size.len()].copy_from_slice(&size.repeat(2));
        reseal(&mut file);
        file
    };
    let photo = jpeg(&image, 80);
    let frame = photo.windows(2).position(|marker| marker == b"\xFF\xC0").unwrap();
    for file in [
        lie(png(image.clone()), 16, &40_000_u32.to_be_bytes()),
        lie(photo, frame + 5, &10_000_u16.to_be_bytes()),
        lie(encode(image.clone(), ImageFormat::Gif), 6, &10_000_u16.to_le_bytes()),
        lie(encode(image.clone(), ImageFormat::Bmp), 18, &10_000_u32.to_le_bytes()),
        b"P6\n10000 10000\n255\n\0\0\0".to_vec(),
    ] {
        let error = refusal(&file);
        assert!(error.contains("can't hold"), "{error}");
    }
    assert!(refusal(&lie(png(image), 16, &2_000_000_u32.to_be_bytes())).contains("2000000"));
}

fn mutate(mut file: Vec<u8>, rng: &mut Pcg64) -> Vec<u8> {
    for _ in 0..rng.random_range(1..5) {
        let reach = if rng.random() { file.len().min(64) } else { file.len() };
        let at = rng.random_range(0..reach);
        match rng.random_range(0..8) {
            0 => file.truncate(at + 1),
            1 => file.insert(at, rng.random()),
            2 | 3 => file[at] ^= 1 << rng.random_range(0..8),
            4 => file[at] = *[0, 1, 127, 128, 255].choose(rng).unwrap(),
            _ => file[at] = rng.random(),
        }
    }
    reseal(&mut file);
    file
}

/// A sound file of an unsound picture, which reaches the stages after decoding.
fn scribble(rng: &mut Pcg64) -> Vec<u8> {
    let scene = Scene::new(rng.random_range(1..6), rng.random_range(0..1000));
    let mut image = match rng.random_range(0..4) {
        0 => pixels(&scene.grid),
        1 => RgbImage::from_fn(rng.random_range(1..70), rng.random_range(1..70), |_, _| Rgb([rng.random(); 3])),
        2 => RgbImage::from_pixel(rng.random_range(1..70), rng.random_range(1..70), Rgb(WHITE)),
        _ => scene.seen_from(rng.random_range(0.0..90.0), 0.1).render(),
    };
    for _ in 0..rng.random_range(0..6) {
        let centre =
            Cell::new(rng.random_range(0..image.height()) as usize, rng.random_range(0..image.width()) as usize);
        let colour = *[BLACK, WHITE, GREEN, RED, rng.random()].choose(rng).unwrap();
        let [wide, tall] = [(); 2].map(|()| 1 << rng.random_range(0..7));
        paint(&mut image, centre, colour, |x, y| x.abs() < wide && y.abs() < tall);
    }
    if rng.random_ratio(1, 4) {
        let (width, height) = (rng.random_range(1..=image.width()), rng.random_range(1..=image.height()));
        image = imageops::crop_imm(&image, 0, 0, width, height).to_image();
    }
    if rng.random_ratio(1, 4) { jpeg(&image, 50) } else { png(image) }
}

/// Whether the file could be read.
fn exercise(file: &[u8], options: &ReadOptions) -> bool {
    let Ok(maze) = parse(file, options) else { return false };
    draw::picture::explain(&maze, &mut io::sink()).unwrap();
    let (first, last) = (maze.grid().floor().cells().next(), maze.grid().floor().cells().last());
    for query in [
        Query::default(),
        Query { start: first.map(Into::into), goals: last.into_iter().map(Into::into).collect(), ..Query::default() },
    ] {
        draw::picture::png(&maze, maze.solve(&query).ok().as_ref(), &mut io::sink()).unwrap();
    }
    true
}

#[test]
fn fuzzed_files_never_panic() {
    let seconds = env::var("MAZEWAY_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (deadline, mut samples, mut read) = (Instant::now() + Duration::from_secs(seconds), samples(), 0);
    samples.push(b"image: map.pgm\nresolution: 0.1\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n".to_vec());
    let mut svg = Vec::new();
    draw::picture::svg(&Scene::new(3, 0).grid.into(), None, &mut svg).unwrap();
    samples.push(svg);
    for seed in (0..).take_while(|&seed| seed < 1500 || Instant::now() < deadline) {
        let mut rng = Pcg64::seed_from_u64(seed);
        let file =
            if rng.random() { scribble(&mut rng) } else { mutate(samples.choose(&mut rng).unwrap().clone(), &mut rng) };
        let walls = [None, None, Some("dark"), Some("light")].choose(&mut rng).unwrap().map(String::from);
        let outcome = panic::catch_unwind(|| exercise(&file, &ReadOptions { walls, ..ReadOptions::default() }));
        read += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed}")));
    }
    assert!(read > 500, "only {read} files got past the reader");
}

#[test]
fn a_webp_may_hold_any_number_of_pixels_a_byte() {
    // Each channel has a code of one symbol, so the white pixels take no bits.
    let (side, one_symbol) = ((1499, 14), (0b101 | 255 << 3, 11));
    let fields = [(0x2f, 8), side, side, (0, 7), one_symbol, one_symbol, one_symbol, one_symbol, (0b0001, 4)];
    let bits = fields.iter().rev().fold(0_u128, |bits, &(value, width)| bits << width | value);
    let file = [&b"RIFF\x1c\0\0\0WEBPVP8L\x10\0\0\0"[..], &bits.to_le_bytes()].concat();
    let white = png(RgbImage::from_pixel(1500, 1500, Rgb([255; 3])));
    assert_eq!(refusal(&file), refusal(&white));
}
