//! The limits of a PDF's streams. hayro unpacks and repeats them without any, so they are measured first.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use flate2::bufread::DeflateDecoder;
use hayro::hayro_syntax::content::{TypedIter, ops::TypedInstruction};
use hayro::hayro_syntax::object::{Array, Dict, Name, Stream};
use hayro::hayro_syntax::page::{Page, Resources};
use hayro::hayro_syntax::{Filter, Pdf};
use image::{ImageFormat, ImageReader};
use mazeway::internal::zeroed;
use memchr::memmem;

use super::survey::MAX_PICTURE;
use super::too_complex;
use crate::Error;
use crate::memory::check_room;

/// The most bytes that one stream, and all together, may unpack to.
const MAX_STREAM: usize = 128_000_000;
const MAX_TOTAL: usize = 1_000_000_000;
/// The most bytes of instructions on a page, counting each use of a form. Starting a form is like reading `FORM_BYTES`.
const MAX_CONTENT: usize = 32_000_000;
const FORM_BYTES: usize = 200;
/// The renderer goes no deeper into forms.
const MAX_DEPTH: usize = 50;
/// The dictionary of a table's stream is shorter than this.
const LONGEST_DICTIONARY: usize = 2048;
/// The most times that each filter can lengthen its input.
const FLATE_GAIN: usize = 1032;
const LZW_GAIN: usize = 2731;
const RUN_LENGTH_GAIN: usize = 64;

/// Counts what has been unpacked.
#[derive(Default)]
struct Total(usize);

impl Total {
    fn add(&mut self, bytes: usize) -> Result<(), Error> {
        self.0 = self.0.saturating_add(bytes);
        match () {
            _ if bytes > MAX_STREAM => {
                Err(too_complex(&format!("a part of it unpacks to over {} MB", MAX_STREAM / 1_000_000)))
            }
            _ if self.0 > MAX_TOTAL => Err(too_complex(&format!("it unpacks to over {} MB", MAX_TOTAL / 1_000_000))),
            // A buffer that doubles is copied once more.
            _ => Ok(check_room(3 * bytes)?),
        }
    }
}

/// Checks the streams that list the file's objects, which are unpacked as soon as it is opened.
pub(super) fn check_tables(bytes: &[u8]) -> Result<(), Error> {
    let mut total = Total::default();
    for at in memmem::find_iter(bytes, "/XRef").chain(memmem::find_iter(bytes, "/ObjStm")) {
        let Some(start) = memmem::find(&bytes[at..bytes.len().min(at + LONGEST_DICTIONARY)], b"stream") else {
            continue;
        };
        let mut data = Cow::Borrowed(bytes[at + start + b"stream".len()..].trim_ascii_start());
        // It may be packed more than once.
        while has_zlib_header(&data) {
            data = inflate(&data)?.into();
            total.add(data.len().max(LONGEST_DICTIONARY))?;
        }
    }
    Ok(())
}

pub(super) fn check_all(pdf: &Pdf) -> Result<(), Error> {
    let mut total = Total::default();
    for stream in pdf.objects().into_iter().filter_map(|object| object.into_stream()) {
        let side = |name| stream.dict().get::<f64>(name).unwrap_or(0.0);
        check_picture(side("Width") * side("Height"))?;
        // A fax has a size of its own.
        let listed = stream.dict().get::<Array>("DecodeParms").unwrap_or_default();
        for settings in listed.filter_iter::<Dict>().chain(stream.dict().get("DecodeParms")) {
            let own = |name| settings.get::<f64>(name).unwrap_or(1.0);
            check_picture(own("Columns") * own("Rows").max(side("Height")))?;
        }
        total.add(unpacked_size(&stream)?)?;
    }
    Ok(())
}

fn check_picture(pixels: f64) -> Result<(), Error> {
    match pixels > MAX_PICTURE {
        true => Err(too_complex(&format!("a picture in it has over {} million pixels", MAX_PICTURE / 1e6))),
        false => Ok(()),
    }
}

/// Exact up to the limit for the usual filters, and the worst case for others.
fn unpacked_size(stream: &Stream) -> Result<usize, Error> {
    let (mut data, filters) = (stream.raw_data(), stream.filters());
    for (at, filter) in filters.iter().enumerate() {
        data = match filter {
            _ if data.len() > MAX_STREAM => break,
            Filter::FlateDecode => inflate(&data)?.into(),
            Filter::LzwDecode => unpack_lzw(&data)?.into(),
            Filter::Ascii85Decode => from_ascii85(&data)?.into(),
            Filter::Crypt => data,
            Filter::DctDecode => {
                let size = ImageReader::with_format(Cursor::new(&data), ImageFormat::Jpeg).into_dimensions();
                size.map_or(Ok(()), |(cols, rows)| check_picture(f64::from(cols) * f64::from(rows)))?;
                break;
            }
            _ => {
                let gains = filters[at..].iter().map(|filter| match filter {
                    Filter::FlateDecode => FLATE_GAIN,
                    Filter::LzwDecode => LZW_GAIN,
                    Filter::RunLengthDecode => RUN_LENGTH_GAIN,
                    _ => 1,
                });
                return Ok(gains.fold(data.len(), usize::saturating_mul));
            }
        };
    }
    Ok(data.len())
}

fn has_zlib_header(data: &[u8]) -> bool {
    matches!(*data, [method, flags, ..] if method & 0x0F == 8 && u16::from_be_bytes([method, flags]) % 31 == 0)
}

/// As much as can be unpacked, up to a byte past the limit. The renderer, too, uses what comes before any damage.
fn inflate(data: &[u8]) -> Result<Vec<u8>, Error> {
    let mut unpacked = Vec::new();
    let body = if has_zlib_header(data) { &data[2..] } else { data };
    match DeflateDecoder::new(body).take(MAX_STREAM as u64 + 1).read_to_end(&mut unpacked) {
        Err(error) if error.kind() == std::io::ErrorKind::OutOfMemory => Err(error.into()),
        _ => Ok(unpacked),
    }
}

/// The same for LZW.
fn unpack_lzw(data: &[u8]) -> Result<Vec<u8>, Error> {
    let mut unpacked = zeroed(data.len().saturating_mul(LZW_GAIN).min(MAX_STREAM + 1))?;
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    let mut room = &mut unpacked[..];
    _ = decoder.into_stream(&mut room).decode_all(data);
    let left = room.len();
    unpacked.truncate(unpacked.len() - left);
    Ok(unpacked)
}

/// Five digits from `!` to `u` are four bytes, and `z` is four zeros.
fn from_ascii85(text: &[u8]) -> Result<Vec<u8>, Error> {
    let digits = text.iter().take_while(|&&digit| digit != b'~').filter(|digit| digit.is_ascii_graphic());
    let digits = digits.flat_map(|digit| if *digit == b'z' { b"!!!!!" } else { std::slice::from_ref(digit) });
    let digits = mazeway::internal::collected(digits.chain(b"uuuu").map(|digit| digit - b'!'))?;
    let word =
        |digits: &[u8; 5]| digits.iter().fold(0_u32, |word, &digit| word.wrapping_mul(85).wrapping_add(digit.into()));
    Ok(mazeway::internal::collected(digits.as_chunks().0.iter().flat_map(|digits| word(digits).to_be_bytes()))?)
}

/// Refuses a page whose instructions are too many, once each form is spelt out wherever it is used.
pub(super) fn check_page(page: &Page) -> Result<(), Error> {
    let mut left = MAX_CONTENT;
    let list = page.raw().get::<Array>("Contents").unwrap_or_default();
    for part in list.filter_iter::<Stream>().chain(page.raw().get("Contents")) {
        spend(&part, page.resources(), 0, &mut left)?;
    }
    // A path takes several times the bytes of its instructions.
    Ok(check_room(16 * (MAX_CONTENT - left))?)
}

fn spend(stream: &Stream, resources: &Resources, depth: usize, left: &mut usize) -> Result<(), Error> {
    let content = stream.decoded().unwrap_or_default();
    *left = left.checked_sub(content.len() + FORM_BYTES).ok_or_else(|| {
        too_complex(&format!(
            "a page takes over {} MB to describe, counting each use of a form",
            MAX_CONTENT / 1_000_000
        ))
    })?;
    let mut instructions = TypedIter::new(&content);
    while let Some(instruction) = instructions.next() {
        if let TypedInstruction::XObject(name) = instruction
            && depth < MAX_DEPTH
            && let Some(form) = resources.get_x_object(name.0)
            && form.dict().get::<Name>("Subtype").as_deref() == Some(b"Form")
        {
            let own = form.dict().get::<Dict>("Resources").map(Resources::new);
            spend(&form, own.as_ref().unwrap_or(resources), depth + 1, left)?;
        }
    }
    Ok(())
}
