//! Telling which reader a file is for.

#[cfg(feature = "pictures")]
use image::ImageFormat;
use memchr::memmem;

/// A ROS map's YAML is a few lines, so a longer text isn't searched for its keys.
const LONGEST_YAML: usize = 1 << 16;
/// An SVG's root follows at most a declaration, a doctype and a comment.
const LONGEST_PROLOGUE: usize = 1024;

pub(super) enum Format {
    #[cfg(feature = "pictures")]
    Raster(ImageFormat),
    Svg,
    RosMap,
    Text,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Self {
        #[cfg(feature = "pictures")]
        if let Some(format) = raster(bytes) {
            return Self::Raster(format);
        }
        if is_svg(bytes) {
            Self::Svg
        } else if is_ros_map(bytes) {
            Self::RosMap
        } else {
            Self::Text
        }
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

fn is_svg(bytes: &[u8]) -> bool {
    let head = bytes[..bytes.len().min(LONGEST_PROLOGUE)].trim_ascii_start();
    [&b"<svg"[..], b"<?xml", b"<!"].iter().any(|tag| head.starts_with(tag)) && memmem::find(head, b"<svg").is_some()
}

/// The notes of any maze may give an image and its resolution, but only a map gives thresholds.
fn is_ros_map(bytes: &[u8]) -> bool {
    bytes.len() < LONGEST_YAML && {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        text.contains("image:") && (text.contains("free_thresh:") || text.contains("occupied_thresh:"))
    }
}
