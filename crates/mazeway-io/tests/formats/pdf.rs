//! PDF.

use mazeway_io::ErrorKind::{Ambiguous, BadOption, Damaged, TooLarge, Unsupported};
use mazeway_io::{ReadOptions, parse};

use crate::common::*;

const TITLE: &str = "BT /F 12 Tf 10 50 Td (Mazes) Tj ET 5 5 90 90 re S";

fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

/// A file with a page of 100 points for each content. `others` are the objects from number 3 on, of which any can be
/// drawn as `/X3`.
pub fn pdf(contents: &[&str], others: &[Vec<u8>]) -> Vec<u8> {
    let first = 3 + others.len();
    let pages: String = (0..contents.len()).map(|at| format!("{} 0 R ", first + 2 * at)).collect();
    let forms: String = (3..first).map(|number| format!("/X{number} {number} 0 R")).collect();
    let resources = format!("<</XObject<<{forms}>>/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>");
    let tree =
        format!("<</Type/Pages/Kids[{pages}]/Count {}/MediaBox[0 0 100 100]/Resources{resources}>>", contents.len());
    let mut objects = [&[b"<</Type/Catalog/Pages 2 0 R>>".to_vec(), tree.into()], others].concat();
    for content in contents {
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2).into());
        objects.push(stream("", content.as_bytes()));
    }
    let (mut file, mut table) =
        (b"%PDF-1.5\n".to_vec(), format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1));
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let end = format!("{table}trailer\n<</Size {}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", objects.len() + 1, file.len());
    [file, end.into()].concat()
}

/// The instructions that draw a maze of eight rooms a side, whose lines are `width` rooms wide.
pub fn drawing(width: f64) -> String {
    let grid = recipe(8).grid().unwrap();
    let walls: String = walls(&grid).map(|[x, y, to_x, to_y]| format!("{x} {y} m {to_x} {to_y} l ")).collect();
    format!("10 0 0 -10 10 90 cm {width} w 2 J {walls} S")
}

fn form(content: &[u8], filter: &str) -> Vec<u8> {
    stream(&format!("/Subtype/Form/BBox[0 0 100 100]{filter}"), content)
}

#[test]
fn walls_show_however_thin() {
    for width in [0.3, 0.05, 0.0] {
        assert_solved(&read(pdf(&[&drawing(width)], &[])), &recipe(8));
    }
}

#[test]
fn the_only_page_with_a_maze_is_read_and_named() {
    let maze = read(pdf(&[TITLE, "", "/X3 Do"], &[form(&deflated(drawing(0.2).as_bytes()), "/Filter/FlateDecode")]));
    assert_solved(&maze, &recipe(8));
    assert!(maze.remarks().iter().any(|remark| remark.contains("only page 3")), "{:?}", maze.remarks());
}

#[test]
fn several_mazes_are_offered_by_page() {
    let file = pdf(&[TITLE, &drawing(0.2), TITLE, &drawing(0.1)], &[]);
    let refusal = error(file.clone());
    assert_eq!((refusal.kind(), offers(&refusal)), (Ambiguous, vec!["page=2".into(), "page=4".into()]));
    let page = |page| parse(file.clone(), &ReadOptions { page: Some(page), ..ReadOptions::default() });
    assert_solved(&page(4).unwrap(), &recipe(8));
    assert_eq!(page(5).unwrap_err().kind(), BadOption);
    refuses(pdf(&[TITLE, TITLE], &[]), Unsupported, "no maze in any");
}

#[test]
fn only_a_file_with_pages_takes_a_page() {
    let options = ReadOptions { page: Some(1), ..ReadOptions::default() };
    assert_eq!(parse("#####\n#S.E#\n#####\n", &options).unwrap_err().kind(), BadOption);
}

#[test]
fn what_multiplies_is_refused() {
    let bomb = deflated(&vec![b' '; 130_000_000]);
    refuses(pdf(&["/X3 Do"], &[form(&deflated(&bomb), "/Filter[/FlateDecode/FlateDecode]")]), TooLarge, "unpacks");
    refuses(pdf(&[""], &[stream("/Type/ObjStm/Filter/FlateDecode", &bomb)]), TooLarge, "unpacks");
    let nested: Vec<_> = (4..20).map(|next| form(format!("/X{next} Do ").repeat(10).as_bytes(), "")).collect();
    refuses(pdf(&["/X3 Do"], &nested), TooLarge, "each use of a form");
    let image = stream("/Subtype/Image/Width 60000/Height 60000/BitsPerComponent 8/ColorSpace/DeviceGray", b"0");
    refuses(pdf(&["/X3 Do"], &[image]), TooLarge, "million pixels");
    refuses(pdf(&[&"0 0 100 100 re f ".repeat(50_000)], &[]), TooLarge, "paints");
    let fax = "/Subtype/Image/Width 9/Height 9/Filter/CCITTFaxDecode/DecodeParms[<</Columns 2499999999>>]";
    refuses(pdf(&["/X3 Do"], &[stream(fax, b"0")]), TooLarge, "million pixels");
    refuses("%PDF-1.4\n1 0 obj", Damaged, "no page");
}
