//! Follows a page's drawing instructions as far as they place text, and notes what else covers the page.

use std::rc::Rc;

use hayro_font::kurbo::{Affine, Point, Vec2};
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::dict::keys::{ACTUAL_TEXT, CONTENTS, FORM, MATRIX, RESOURCES, SUBTYPE};
use hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::{Page, Resources};

use super::decode;
use super::fonts::{Fonts, accented, plain};

const MOST_NESTED_FORMS: usize = 32;
/// The way of drawing in which text recognition lays its words over a scan.
const INVISIBLE: f64 = 3.0;

/// Its place is measured in the direction of its writing, so that turned and vertical text is like any other.
pub(super) struct Glyph {
    /// Empty if its meaning is not given.
    pub text: Rc<str>,
    pub left: f32,
    pub right: f32,
    /// It grows from one line to the next.
    pub baseline: f32,
    pub size: f32,
    /// In degrees.
    pub angle: i16,
}

#[derive(Default)]
pub(super) struct Drawn {
    /// In the order of drawing, which is the order of reading in what word processors, browsers and TeX write.
    pub glyphs: Vec<Glyph>,
    pub height: f32,
    pub is_damaged: bool,
    /// Glyphs whose meaning is not given.
    unknown: usize,
    /// The share of the page under pictures.
    pictured: f64,
    curves: usize,
}

impl Drawn {
    /// TeX's older fonts have no `ü`, so it draws the dots and then the letter under them.
    fn add(&mut self, mut glyph: Glyph) {
        let is_over = |accent: &&Glyph| {
            (glyph.left..glyph.right).contains(&accent.left.midpoint(accent.right))
                && (accent.baseline - glyph.baseline).abs() < glyph.size / 2.0
        };
        if let Some(text) = self.glyphs.last().filter(is_over).and_then(|accent| accented(&glyph.text, &accent.text)) {
            glyph.text = text;
            self.glyphs.pop();
        }
        self.glyphs.push(glyph);
    }

    /// Whether it shows words that are not there as text. A scanner may stamp a few real ones on its picture.
    pub fn is_scan(&self, may_be_cover: bool) -> bool {
        let known = self.glyphs.len().saturating_sub(self.unknown);
        let is_picture = (known == 0 && self.pictured > 0.1 && !may_be_cover) || (known < 40 && self.pictured > 0.7);
        let is_outlines = known == 0 && self.curves > 500;
        is_picture || is_outlines || self.unknown > known / 4
    }
}

/// What `q` saves and `Q` restores.
#[derive(Clone, Copy, Default)]
struct State {
    transform: Affine,
    font: Option<usize>,
    size: f64,
    letter_spacing: f64,
    word_spacing: f64,
    stretch: f64,
    leading: f64,
    is_invisible: bool,
}

struct Pen<'a, 'f> {
    fonts: &'f mut Fonts<'a>,
    drawn: Drawn,
    page_area: f64,
    state: State,
    line_start: Affine,
    place: Affine,
    forms: Vec<ObjectIdentifier>,
}

pub(super) fn draw<'a>(page: &Page<'a>, fonts: &mut Fonts<'a>) -> Drawn {
    let (width, height) = page.render_dimensions();
    let transform = Affine::new(page.initial_transform(true).as_coeffs());
    let mut pen = Pen {
        fonts,
        drawn: Drawn { height, ..Drawn::default() },
        page_area: f64::from(width * height),
        state: State { transform, stretch: 1.0, ..State::default() },
        line_start: Affine::IDENTITY,
        place: Affine::IDENTITY,
        forms: Vec::new(),
    };
    // The page could give this too, but would keep it until the whole document is done.
    let streams: Vec<_> = match page.raw().get::<Array>(CONTENTS) {
        Some(list) => list.iter::<Object>().map(Object::into_stream).collect(),
        None => page.raw().get_ref(CONTENTS).map(|_| page.raw().get::<Stream>(CONTENTS)).into_iter().collect(),
    };
    let mut instructions = Vec::new();
    for stream in streams {
        match stream.and_then(|stream| stream.decoded_data().ok()) {
            Some(bytes) => instructions.extend(bytes.iter().chain(b" ")),
            None => pen.drawn.is_damaged = true,
        }
    }
    pen.follow(&instructions, page.resources());
    pen.drawn
}

impl<'a> Pen<'a, '_> {
    fn follow(&mut self, instructions: &[u8], resources: &Resources<'a>) {
        let (mut instructions, mut saved, mut marks) = (UntypedIter::new(instructions), Vec::new(), Vec::new());
        while let Some(instruction) = instructions.next() {
            let operand = |at: usize| instruction.operands().nth(at);
            let number = |at: usize| if let Some(Object::Number(number)) = operand(at) { number.as_f64() } else { 0.0 };
            let name = || if let Some(Object::Name(name)) = operand(0) { Some(name) } else { None };
            let matrix = || Affine::new(std::array::from_fn(number));
            match &**instruction.operator {
                b"q" => saved.push(self.state),
                b"Q" => self.state = saved.pop().unwrap_or(self.state),
                b"cm" => self.state.transform *= matrix(),
                b"BT" => self.start_line(Affine::IDENTITY),
                b"Tm" => self.start_line(matrix()),
                b"Td" => self.move_line(number(0), number(1)),
                b"TD" => {
                    self.state.leading = -number(1);
                    self.move_line(number(0), number(1));
                }
                b"T*" => self.move_line(0.0, -self.state.leading),
                b"TL" => self.state.leading = number(0),
                b"Tc" => self.state.letter_spacing = number(0),
                b"Tw" => self.state.word_spacing = number(0),
                b"Tz" => self.state.stretch = number(0) / 100.0,
                b"Tr" => self.state.is_invisible = number(0) == INVISIBLE,
                b"Tf" => {
                    self.state.font = name().and_then(|name| self.fonts.load(&resources.get_font(name)?));
                    self.state.size = number(1);
                }
                b"Tj" | b"TJ" => self.show(operand(0)),
                b"'" => {
                    self.move_line(0.0, -self.state.leading);
                    self.show(operand(0));
                }
                b"\"" => {
                    (self.state.word_spacing, self.state.letter_spacing) = (number(0), number(1));
                    self.move_line(0.0, -self.state.leading);
                    self.show(operand(2));
                }
                b"BMC" | b"BDC" => marks.push((self.drawn.glyphs.len(), self.drawn.unknown, actual_text(operand(1)))),
                b"EMC" => {
                    if let Some((first, unknown, Some(text))) = marks.pop() {
                        self.drawn.unknown = unknown;
                        self.replace_glyphs(first, text);
                    }
                }
                b"Do" => match name().and_then(|name| resources.get_x_object(name)) {
                    Some(form) if form.dict().get::<Name>(SUBTYPE).as_deref() == Some(FORM) => {
                        self.form(&form, resources)
                    }
                    Some(_) => self.picture(),
                    None => {}
                },
                b"BI" => self.picture(),
                b"c" => self.drawn.curves += 1,
                _ => {}
            }
        }
    }

    fn start_line(&mut self, at: Affine) {
        (self.line_start, self.place) = (at, at);
    }

    fn move_line(&mut self, x: f64, y: f64) {
        self.start_line(self.line_start * Affine::translate((x, y)));
    }

    fn picture(&mut self) {
        self.drawn.pictured += self.state.transform.determinant().abs() / self.page_area;
    }

    fn form(&mut self, form: &Stream<'a>, outer: &Resources<'a>) {
        if self.forms.len() == MOST_NESTED_FORMS || self.forms.contains(&form.obj_id()) {
            return;
        }
        let Ok(instructions) = form.decoded_data() else { return self.drawn.is_damaged = true };
        let (before, own) = (self.state, form.dict().get::<Dict>(RESOURCES).map(Resources::new));
        self.state.transform *= form.dict().get::<[f64; 6]>(MATRIX).map_or(Affine::IDENTITY, Affine::new);
        self.forms.push(form.obj_id());
        self.follow(&instructions, own.as_ref().unwrap_or(outer));
        self.forms.pop();
        self.state = before;
    }

    /// Takes a string, a distance to move back by, or a list of those.
    fn show(&mut self, operand: Option<&Object>) {
        match operand {
            Some(Object::String(string)) => self.write(string.as_bytes()),
            Some(Object::Number(back)) => {
                let is_horizontal = self.state.font.is_none_or(|font| self.fonts.face(font).font.is_horizontal());
                let distance = -back.as_f64() / 1000.0 * self.state.size;
                let step = if is_horizontal { (distance * self.state.stretch, 0.0) } else { (0.0, distance) };
                self.place *= Affine::translate(step);
            }
            Some(Object::Array(list)) => list.iter::<Object>().for_each(|item| self.show(Some(&item))),
            _ => {}
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        let State { size, letter_spacing, word_spacing, stretch, .. } = self.state;
        let Some(font) = self.state.font else { return self.drawn.unknown += bytes.len() };
        let face = self.fonts.face(font);
        let forward = if face.font.is_horizontal() { Vec2::new(stretch, 0.0) } else { Vec2::new(0.0, -1.0) };
        let to_page = self.state.transform * self.place;
        let origin = to_page * Point::ZERO;
        let on_page = |step: Vec2| to_page * step.to_point() - origin;
        // A negative size turns the writing round.
        let (scale, along) = (on_page(forward).length() * size.signum(), on_page(forward * size).normalize());
        let (start, baseline) = (origin.to_vec2().dot(along), along.cross(origin.to_vec2()) as f32);
        let height = along.cross(on_page(forward.turn_90().normalize() * size)).abs() as f32;
        let angle = along.atan2().to_degrees().round() as i16;
        let (mut at, mut moved) = (0, 0.0);
        while at < bytes.len() {
            let code = face.font.read_code(bytes, at);
            at += usize::from(code.len);
            let letter = face.letter(code);
            let (left, right) = (start + moved * scale, start + (moved + letter.advance * size) * scale);
            moved += letter.advance * size
                + letter_spacing
                + if (code.value, code.len) == (32, 1) { word_spacing } else { 0.0 };
            self.drawn.unknown += usize::from(letter.text.is_none());
            // Text recognition puts a space after each Chinese word too. The gaps tell where the real ones are.
            if !(self.state.is_invisible && letter.text.as_deref() == Some(" ")) && (left + right).is_finite() {
                let text = letter.text.clone().unwrap_or_default();
                self.drawn.add(Glyph { text, left: left as f32, right: right as f32, baseline, size: height, angle });
            }
        }
        self.place *= Affine::translate(forward * moved);
    }

    /// Makes one glyph with this text of those from `first` on.
    fn replace_glyphs(&mut self, first: usize, text: Rc<str>) {
        let glyphs = &mut self.drawn.glyphs;
        if first < glyphs.len() {
            let right = glyphs[first..].iter().map(|glyph| glyph.right).fold(f32::MIN, f32::max);
            glyphs.truncate(first + 1);
            (glyphs[first].text, glyphs[first].right) = (text, right);
        }
    }
}

/// What the file says that some glyphs stand for, where their font cannot.
fn actual_text(properties: Option<&Object>) -> Option<Rc<str>> {
    let Object::Dict(properties) = properties? else { return None };
    plain(&decode(&properties.get(ACTUAL_TEXT)?))
}
