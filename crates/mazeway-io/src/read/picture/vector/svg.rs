//! SVG, drawn by resvg.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use image::ImageFormat;
use resvg::tiny_skia::{PathSegment, Pixmap, Point, Rect, Transform};
use resvg::usvg::{self, Group, ImageHrefResolver, ImageKind, Node, Paint, Path, Tree, roxmltree::Document};

use super::super::decode::guarded;
use super::super::interpret;
use super::super::limits::damaged;
use super::survey::{Canvas, Pen, Survey, WALL_PIXELS};
use super::svg_limits::{self, MAX_DEPTH};
use super::{pixels, strips};
use crate::maze::pixels::Pixels;
use crate::{Error, Maze, ReadOptions};

/// Filters and markers are ornament, and can multiply the work without bound.
const PLAIN: &str = "* { filter: none !important; marker: none !important }";
/// Without smoothing, a wall that is thinner than a pixel may vanish.
const SMOOTH: &str = "* { shape-rendering: auto !important }";

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Maze, Error> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let xml = svg_limits::parse(text.trim_start())?;
    let has_link = AtomicBool::new(false);
    let (pixels, is_lossy, scale) = guarded(|| draw(&xml, &has_link))?;
    let has_text = xml.descendants().any(|node| node.has_tag_name("text"));
    let left_out = [(has_text, "text"), (has_link.into_inner(), "linked pictures")];
    let left_out: Vec<_> = left_out.into_iter().filter_map(|(is_there, what)| is_there.then_some(what)).collect();
    let remark = (!left_out.is_empty()).then(|| format!("the SVG was drawn without its {}", left_out.join(" and ")));
    drop(xml);
    match (interpret::maze(pixels, is_lossy, options), remark) {
        (Ok(mut maze), remark) => {
            maze.remarks.extend((scale != 1.0).then(|| format!("drawn at {} times its size", scale as f32)));
            maze.remarks.extend(remark);
            Ok(maze)
        }
        (Err(Error::Input { kind, cause, offers }), Some(remark)) => {
            Err(Error::Input { kind, cause: format!("{cause}; {remark}"), offers })
        }
        (Err(error), _) => Err(error),
    }
}

/// The pixels, whether they were compressed with loss, and how many of them make one of the SVG's own.
fn draw(xml: &Document, has_link: &AtomicBool) -> Result<(Pixels, bool, f64), Error> {
    let mut tree = convert(xml, "", has_link)?;
    if let Some((pixels, is_lossy)) = strips::read(&tree)? {
        return Ok((pixels, is_lossy, 1.0));
    }
    let mut walk =
        Walk { survey: Survey::new(tree.size().width(), tree.size().height()), finest: (f64::INFINITY, 1.0) };
    walk.group(tree.root(), Transform::identity(), true);
    let Canvas { scale, rows, cols } = walk.survey.canvas(1.0)?;
    if let Some((_, is_stroke)) = walk.survey.thin().filter(|(width, _)| width * scale < 1.0) {
        let widened = match is_stroke {
            true => format!("* {{ stroke-width: {} !important }}", WALL_PIXELS / scale / walk.finest.1),
            false => String::new(),
        };
        drop(tree);
        tree = convert(xml, &format!("{SMOOTH} {widened}"), has_link)?;
    }
    let mut canvas = Pixmap::new(cols as u32, rows as u32).ok_or_else(|| damaged("it has no size"))?;
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut canvas.as_mut());
    drop(tree);
    Ok((pixels(rows, cols, canvas.take_demultiplied())?, walk.survey.is_lossy, scale))
}

/// Resolves styles and references. No link is followed, and a drawing within the drawing counts as one.
fn convert(xml: &Document, styles: &str, has_link: &AtomicBool) -> Result<Tree, Error> {
    let leave_out = || {
        has_link.store(true, Relaxed);
        None
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, file: Arc<Vec<u8>>, _, _| match image::guess_format(&file) {
            Ok(ImageFormat::Png) => Some(ImageKind::PNG(file)),
            Ok(ImageFormat::Jpeg) => Some(ImageKind::JPEG(file)),
            Ok(ImageFormat::Gif) => Some(ImageKind::GIF(file)),
            Ok(ImageFormat::WebP) => Some(ImageKind::WEBP(file)),
            _ => leave_out(),
        }),
        resolve_string: Box::new(|_, _, _| leave_out()),
    };
    let style_sheet = Some(format!("{PLAIN} {styles}"));
    let options = usvg::Options { style_sheet, max_depth: MAX_DEPTH as u32, ..usvg::Options::default() };
    // Another crate may turn on a feature of usvg that adds a field.
    #[allow(clippy::needless_update)]
    let resolvers = usvg::Resolvers { image_href, ..usvg::Resolvers::default() };
    Tree::from_xmltree(xml, &options, &resolvers).map_err(damaged)
}

/// Goes through the tree as the renderer will.
struct Walk {
    survey: Survey,
    /// The width of the finest stroke, and how much its transforms enlarge it.
    finest: (f64, f64),
}

impl Walk {
    fn group(&mut self, group: &Group, outer: Transform, seen: bool) {
        let transform = outer.pre_concat(group.transform());
        let layer = group.should_isolate().then(|| {
            let bounds = group.layer_bounding_box().map(|bounds| bounds.to_rect());
            bounds.map_or(0.0, |bounds| area(bounds, transform).min(self.survey.page_area()))
        });
        layer.inspect(|&area| self.survey.open_layer(area));
        for node in group.children() {
            if self.survey.is_full() {
                return;
            }
            match node {
                Node::Group(inner) => self.group(inner, transform, seen),
                Node::Path(path) if path.is_visible() => self.path(path, transform, seen),
                Node::Image(image) => {
                    let (size, is_lossy) = (image.size(), matches!(image.kind(), ImageKind::JPEG(_)));
                    let pixels = f64::from(size.width()) * f64::from(size.height());
                    self.survey.picture(pixels, pixels * f64::from(zoom(transform)).powi(2), is_lossy);
                }
                _ => {}
            }
        }
        let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path()).map(|clip| clip.root());
        let masks = std::iter::successors(group.mask(), |mask| mask.mask()).map(|mask| mask.root());
        clips.chain(masks).for_each(|stencil| self.aside(stencil, transform, layer.unwrap_or(0.0)));
        layer.inspect(|&area| self.survey.close_layer(area));
    }

    /// What is drawn on a layer of its own, and only shapes or colours something else.
    fn aside(&mut self, group: &Group, transform: Transform, area: f64) {
        self.survey.open_layer(area);
        self.group(group, transform, false);
        self.survey.close_layer(area);
    }

    fn path(&mut self, path: &Path, transform: Transform, seen: bool) {
        let points = || {
            path.data().segments().flat_map(|segment| match segment {
                PathSegment::MoveTo(to) => [Some((to, true)), None, None],
                PathSegment::LineTo(to) => [Some((to, false)), None, None],
                PathSegment::QuadTo(by, to) => [Some((by, false)), Some((to, false)), None],
                PathSegment::CubicTo(by, then, to) => [by, then, to].map(|point| Some((point, false))),
                PathSegment::Close => [None; 3],
            })
        };
        let placed = |(mut point, begins): (Point, bool)| {
            transform.map_point(&mut point);
            ([point.x, point.y].map(f64::from), begins)
        };
        let fill = path.fill().map(|fill| (fill.paint(), None, path.stroke().is_none() && fill.opacity().get() > 0.0));
        let stroke = path.stroke().map(|stroke| {
            let period =
                stroke.dasharray().map_or(f32::INFINITY, |dashes| dashes.iter().sum::<f32>() / dashes.len() as f32);
            let [width, period] = [stroke.width().get(), period].map(|length| f64::from(length * zoom(transform)));
            if width < self.finest.0 {
                self.finest = (width, zoom(transform).into());
            }
            (stroke.paint(), Some(Pen { width, period }), stroke.opacity().get() > 0.0)
        });
        for (paint, pen, is_line) in fill.into_iter().chain(stroke) {
            self.survey.shape(points().flatten().map(placed), pen, seen && is_line);
            if let Paint::Pattern(pattern) = paint {
                let transform = transform.pre_concat(pattern.transform());
                self.aside(pattern.root(), transform, area(pattern.rect().to_rect(), transform));
            }
        }
    }
}

fn area(bounds: Rect, transform: Transform) -> f64 {
    bounds.transform(transform).map_or(0.0, |bounds| f64::from(bounds.width()) * f64::from(bounds.height()))
}

/// How many times longer a transform makes lengths.
fn zoom(transform: Transform) -> f32 {
    (transform.sx * transform.sy - transform.kx * transform.ky).abs().sqrt()
}
