//! Formats that are named, with what to do.

use mazeway_io::ErrorKind::Unsupported;

use crate::common::*;

#[test]
fn each_is_named() {
    let member = |name| zipped(&[(name, b"")]);
    for (file, words) in [
        (b"\0\0\0\x18ftypheic\0\0\0\0".to_vec(), "HEIC photo, which Mazeway doesn't read; save it as a PNG"),
        (b"\0\0\0\x1cftypavif\0\0\0\0".to_vec(), "AVIF"),
        (b"8BPS\0\x01".to_vec(), "Photoshop"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1".to_vec(), ".xls"),
        (b"\x80\x04\x95".to_vec(), "pickle"),
        (b"\x1F\x8B\x08".to_vec(), "unpack"),
        (b"<!DOCTYPE html><html><svg></svg></html>".to_vec(), "web page"),
        (member("word/document.xml"), "Word document, which Mazeway doesn't read; save it as a PDF"),
        (zipped(&[("walls.npy", b"\x93NUMPY")]), ".npz"),
        (member("maze.txt"), "zip archive"),
    ] {
        refuses(file, Unsupported, words);
    }
}

#[test]
fn text_that_begins_with_a_bracket_is_text() {
    assert_eq!(read("<maze>\n#####\n#S.E#\n#####\n").cols(), 5);
}
