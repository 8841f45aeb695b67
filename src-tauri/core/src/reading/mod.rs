//! Passages as people read them: the rows of a list, and the reader's pages. Each is an [`Item`] with its matches
//! marked, which the window only has to draw.

mod anchor;
mod calendar;
mod chapters;
mod diff;
mod ids;
mod item;
mod links;
mod maker;
mod marking;
mod names;
mod open_file;
mod order;
mod outline;
mod page;
mod painter;
mod ranked;
mod results;
mod rewording;
mod table;
mod view;
mod voices;

pub use anchor::Anchor;
pub use calendar::{Calendar, DayEntry, calendar};
pub use chapters::Chapters;
pub use diff::{DiffLine, DiffPage, DiffRequest, DiffRow, counterparts, diff};
pub use item::{Body, Card, Cut, Item, Link, Listed, Look, StyledPart};
pub use links::{Target, follow, picture};
pub use maker::{ItemMaker, Size, Spans, passage_text};
pub(crate) use marking::MOST_GUESSES;
pub use names::CompanionNames;
pub use open_file::{OpenFile, Reading};
pub use outline::{Heading, outline};
pub use page::{Page, PageRequest};
pub(crate) use ranked::listed_near;
pub use ranked::{RankedList, RankedRow, ranked_list};
pub use results::{KnownMatch, ResultGroup, ResultMatch, first_groups, result_groups, result_positions};
pub(crate) use rewording::likeness;
pub use rewording::{Rewording, changed_spans};
pub use table::{Column, Sorting};
pub use view::View;
pub use voices::{Companion, Voices, voices};
