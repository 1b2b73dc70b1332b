//! PDF, drawn by hayro.

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, Paint, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{Filter, LoadPdfError, Pdf};
use hayro::kurbo::{Affine, BezPath, PathEl, Rect};
use hayro::vello_cpu::peniko::ImageAlphaType;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::super::decode::guarded;
use super::super::limits::damaged;
use super::super::{interpret, pages};
use super::survey::{Canvas, Pen, Point, Survey};
use super::{pixels, streams};
use crate::{Error, Maze, ReadOptions};

/// A PDF's unit is a point. At two pixels to it, lettering is legible.
const POINTS_AN_INCH: f64 = 72.0;
const LEAST_SCALE: f64 = 2.0;
/// Each page is surveyed to see whether it has a drawing, but those of a long book only as far as this.
const MOST_SURVEYED: usize = 50;

pub(crate) fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Maze, Error> {
    streams::check_tables(&bytes)?;
    let pdf = guarded(|| {
        let pdf = Pdf::new(bytes).map_err(|error| match error {
            LoadPdfError::Decryption(_) => Error::unsupported("the PDF needs a password; save a copy without one"),
            LoadPdfError::Invalid => damaged("no page of the PDF can be found"),
        })?;
        streams::check_all(&pdf)?;
        Ok(pdf)
    })?;
    let pages = pdf.pages();
    let may_have_drawing =
        |&at: &usize| at >= MOST_SURVEYED || guarded(|| survey(&pages[at])).map_or(true, |page| page.has_drawing());
    pages::choose(pages.len(), (0..pages.len()).filter(may_have_drawing), options, |at, options| {
        let survey = guarded(|| survey(&pages[at]))?;
        let Canvas { scale, .. } = survey.canvas(LEAST_SCALE)?;
        let drawn = guarded(|| {
            let size = PixmapSettings { x_scale: scale as f32, y_scale: scale as f32, ..PixmapSettings::default() };
            let (cache, settings) = (RenderCache::new(), InterpreterSettings::default());
            let canvas = hayro::render(&pages[at], &cache, &settings, &RenderSettings::default(), &size);
            pixels(canvas.height().into(), canvas.width().into(), canvas.take_rgba8(ImageAlphaType::Alpha))
        })?;
        let mut maze = interpret::maze(drawn, survey.is_lossy, options)?;
        maze.remarks.push(format!("drawn at {:.0} dpi", scale * POINTS_AN_INCH));
        Ok(maze)
    })
}

fn survey(page: &Page) -> Result<Survey, Error> {
    streams::check_page(page)?;
    let ((width, height), cache) = (page.render_dimensions(), InterpreterCache::new());
    let (transform, bounds) =
        (page.initial_transform(true).to_kurbo(), Rect::new(0.0, 0.0, width.into(), height.into()));
    let mut context = Context::new(transform, bounds, &cache, page.xref(), InterpreterSettings::default());
    let mut surveyor = Surveyor { survey: Survey::new(width, height), seen: true };
    interpret_page(page, &mut context, &mut surveyor);
    Ok(surveyor.survey)
}

/// Is shown what the renderer will be.
struct Surveyor {
    survey: Survey,
    /// What is drawn now is no mask, pattern or letter.
    seen: bool,
}

impl Surveyor {
    /// What `draw` draws only shapes or colours something else, on a layer of this `area`.
    fn aside(&mut self, area: f64, draw: impl FnOnce(&mut Self)) {
        if !self.survey.is_full() {
            let seen = std::mem::replace(&mut self.seen, false);
            self.survey.open_layer(area);
            draw(self);
            self.survey.close_layer(area);
            self.seen = seen;
        }
    }

    fn paint(&mut self, paint: &Paint) {
        if let Paint::Pattern(pattern) = paint
            && let Pattern::Tiling(tile) = &**pattern
        {
            let area = tile.matrix.transform_rect_bbox(tile.bbox).area().min(self.survey.page_area());
            self.aside(area, |this| _ = tile.interpret(this, tile.matrix));
        }
    }
}

impl<'a> Device<'a> for Surveyor {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let zoom = props.transform.determinant().abs().sqrt();
        let pen = match mode {
            DrawMode::Invisible => return,
            DrawMode::Fill(_) => None,
            DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) => {
                let dash = stroke.dash_array.iter().sum::<f32>() / stroke.dash_array.len() as f32;
                let period = if dash > 0.0 { f64::from(dash) * zoom } else { f64::INFINITY };
                Some(Pen { width: f64::from(stroke.line_width) * zoom, period })
            }
        };
        if let DrawMode::FillAndStroke(..) = mode {
            self.survey.shape(points(path, props.transform), None, false);
        }
        self.survey.shape(points(path, props.transform), pen, self.seen);
        self.paint(&props.paint);
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            match &**glyph {
                Glyph::Outline(_) => self.survey.work(0.0),
                Glyph::Type3(drawn) => {
                    self.aside(0.0, |this| drawn.interpret(this, props.transform, glyph.transform(), &props.paint))
                }
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = f64::from(image.width()) * f64::from(image.height());
        let is_lossy = matches!(&image, Image::Raster(raster)
            if raster.stream().filters().iter().any(|filter| matches!(filter, Filter::DctDecode | Filter::JpxDecode)));
        self.survey.picture(pixels, pixels * props.transform.determinant().abs(), is_lossy);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.survey.shape(points(&clip.path, Affine::IDENTITY), Some(Pen { width: 0.0, period: f64::INFINITY }), false);
    }

    fn pop_clip(&mut self) {}

    // The renderer blends a group in small tiles, so only a mask takes a layer.
    fn push_transparency_group(&mut self, _: f32, mask: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {
        if let Some(mask) = mask {
            self.aside(self.survey.page_area(), |this| mask.interpret(this));
        }
    }

    fn pop_transparency_group(&mut self) {}
}

fn points(path: &BezPath, transform: Affine) -> impl Iterator<Item = (Point, bool)> {
    let points = path.iter().flat_map(move |element| match transform * element {
        PathEl::MoveTo(to) => [Some((to, true)), None, None],
        PathEl::LineTo(to) => [Some((to, false)), None, None],
        PathEl::QuadTo(by, to) => [Some((by, false)), Some((to, false)), None],
        PathEl::CurveTo(by, then, to) => [by, then, to].map(|point| Some((point, false))),
        PathEl::ClosePath => [None; 3],
    });
    points.flatten().map(|(point, begins)| ([point.x, point.y], begins))
}
