//! Telling which reader a file is for.

#[cfg(feature = "pictures")]
use image::ImageFormat;
use memchr::memmem;

/// A ROS map's YAML is a few lines, so a longer text isn't searched for its keys.
const LONGEST_YAML: usize = 1 << 16;
/// An XML file's root follows at most a declaration, a doctype and a licence.
const LONGEST_PROLOGUE: usize = 1 << 16;
/// A PDF's header may follow other bytes, but no more than these.
const LONGEST_PREAMBLE: usize = 1024;
/// Tiled sorts a map's keys, so that its tile size comes at either end of the file.
const LONGEST_KEYS: usize = 4096;

pub(super) enum Format {
    #[cfg(feature = "pictures")]
    Raster(ImageFormat),
    Tiff,
    Svg,
    Pdf,
    RosMap,
    Npy,
    Xlsx,
    Tiled,
    /// What it is, and what to do about it.
    Unread(&'static str, &'static str),
    Text,
}

const AS_PICTURE: &str = "save it as a PNG or a JPEG";
const AS_PDF: &str = "save it as a PDF";
const AS_TABLE: &str = "save it as .xlsx or CSV";
const UNPACK: &str = "unpack it first";

impl Format {
    pub fn of(bytes: &[u8]) -> Self {
        if let Some(format) = by_signature(bytes) {
            return format;
        }
        #[cfg(feature = "pictures")]
        if let Some(format) = raster(bytes) {
            return Self::Raster(format);
        }
        let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
        let head = &text[..text.len().min(LONGEST_PROLOGUE)];
        match root(head) {
            Some(b"svg" | b"svg:svg") => Self::Svg,
            Some(b"map") if has(head, "orientation") => Self::Tiled,
            Some(b"tileset") => Self::Unread("a Tiled tileset", "name a map that uses it"),
            Some(b"html") if has(head, "<svg") => Self::Unread("a web page", "save its drawing as an SVG"),
            _ if has(&head[..head.len().min(LONGEST_PREAMBLE)], "%PDF-") => Self::Pdf,
            _ if is_tiled_json(text) => Self::Tiled,
            _ if is_ros_map(bytes) => Self::RosMap,
            _ => Self::Text,
        }
    }
}

fn has(bytes: &[u8], word: &str) -> bool {
    memmem::find(bytes, word.as_bytes()).is_some()
}

fn by_signature(bytes: &[u8]) -> Option<Format> {
    let begins = |signatures: &[&[u8]]| signatures.iter().any(|signature| bytes.starts_with(signature));
    Some(match bytes {
        _ if begins(&[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"]) => Format::Tiff,
        _ if begins(&[b"\x93NUMPY"]) => Format::Npy,
        _ if begins(&[b"PK\x03\x04"]) => zipped(bytes),
        [0, _, _, _, b'f', b't', b'y', b'p', brand @ ..] => match brand {
            [b'a', b'v', b'i', ..] => Format::Unread("an AVIF picture", AS_PICTURE),
            [b'h', b'e', ..] | [b'm', b'i' | b's', b'f', ..] => Format::Unread("a HEIC photo", AS_PICTURE),
            _ => Format::Unread("a video", "save one frame of it as a PNG"),
        },
        _ if begins(&[b"8BPS\0"]) => Format::Unread("a Photoshop document", AS_PICTURE),
        _ if begins(&[b"gimp xcf "]) => Format::Unread("a GIMP document", AS_PICTURE),
        _ if begins(&[b"\xFF\x0A", b"\0\0\0\x0CJXL "]) => Format::Unread("a JPEG XL picture", AS_PICTURE),
        _ if begins(&[b"\0\0\0\x0CjP  "]) => Format::Unread("a JPEG 2000 picture", AS_PICTURE),
        _ if begins(&[b"%!PS", b"\xC5\xD0\xD3\xC6"]) => Format::Unread("a PostScript drawing", AS_PDF),
        _ if begins(&[b"\xD0\xCF\x11\xE0"]) => Format::Unread(
            "an old or password-protected Office file (.xls, .doc)",
            "save a sheet as .xlsx or CSV, and a document as a PDF",
        ),
        _ if begins(&[b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT"]) => Format::Unread("a MATLAB file", "save it as CSV"),
        [0x80, 2..=5, ..] => Format::Unread("a Python pickle", "save the array with numpy.save"),
        _ if begins(&[b"\x1F\x8B"]) => Format::Unread("packed with gzip (.gz, .svgz)", UNPACK),
        _ if begins(&[b"7z\xBC\xAF", b"Rar!\x1A", b"\xFD7zXZ", b"\x28\xB5\x2F\xFD"]) => {
            Format::Unread("an archive", UNPACK)
        }
        _ => return None,
    })
}

/// A zip archive spells out the names of its members.
fn zipped(bytes: &[u8]) -> Format {
    match () {
        _ if has(bytes, "word/document.xml") => Format::Unread("a Word document", AS_PDF),
        _ if has(bytes, "ppt/presentation.xml") => Format::Unread("a PowerPoint presentation", AS_PDF),
        _ if has(bytes, "xl/workbook.bin") => Format::Unread("a binary Excel workbook (.xlsb)", AS_TABLE),
        _ if has(bytes, "xl/workbook.xml") => Format::Xlsx,
        _ if has(bytes, "opendocument.spreadsheet") => Format::Unread("an OpenDocument spreadsheet", AS_TABLE),
        _ if has(bytes, "oasis.opendocument") => Format::Unread("an OpenDocument file", AS_PDF),
        _ if has(bytes, ".npyPK") => Format::Unread("a set of arrays (.npz)", "save one of them with numpy.save"),
        _ => Format::Unread("a zip archive", UNPACK),
    }
}

/// Text can begin with the shorter signatures, so these need a header that no text has.
#[cfg(feature = "pictures")]
fn raster(bytes: &[u8]) -> Option<ImageFormat> {
    let has_zero_within = |length| bytes.iter().take(length).any(|&byte| byte == 0);
    image::guess_format(bytes).ok().filter(|format| match format {
        ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::WebP => true,
        ImageFormat::Bmp => has_zero_within(18),
        ImageFormat::Pnm => {
            let lines = bytes[2..].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
            let first = lines.filter_map(<[u8]>::first).find(|&&byte| byte != b'#');
            bytes.get(2).is_some_and(u8::is_ascii_whitespace)
                && (bytes[1] == b'7' || first.is_some_and(u8::is_ascii_digit))
        }
        _ => has_zero_within(16),
    })
}

/// The name of the first element, if the text begins as XML does.
fn root(head: &[u8]) -> Option<&[u8]> {
    let mut rest = head.strip_prefix(b"<")?;
    while let [b'?' | b'!', ..] = rest {
        let end = if rest.starts_with(b"!--") { memmem::find(rest, b"-->")? } else { 0 };
        rest = &rest[end + memchr::memchr(b'<', &rest[end..])? + 1..];
    }
    rest.split(|byte| byte.is_ascii_whitespace() || b"/>".contains(byte)).next()
}

/// One with other text around it is still no matrix, since it may be hexagonal.
fn is_tiled_json(text: &[u8]) -> bool {
    let ends = [&text[..text.len().min(LONGEST_KEYS)], &text[text.len().saturating_sub(LONGEST_KEYS)..]];
    ends.iter().any(|end| has(end, "\"tilewidth\"")) && has(text, "\"layers\"") && has(text, "\"orientation\"")
}

/// The notes of any maze may give an image and its resolution, but only a map gives thresholds.
fn is_ros_map(bytes: &[u8]) -> bool {
    bytes.len() < LONGEST_YAML && {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        text.contains("image:") && (text.contains("free_thresh:") || text.contains("occupied_thresh:"))
    }
}
