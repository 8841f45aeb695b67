//! Files as people read them: the rows of the result list, the reader's views, and the way from a claim to its source.
//! Each gives typed items with their matches marked, which the window only has to draw.

mod calendar;
mod chapters;
mod item;
mod layout;
mod links;
mod markdown;
mod marker;
mod marks;
mod page;
mod record;
mod results;
mod section;
mod table;
mod trace;
mod unit;
mod view;

pub use calendar::{Calendar, calendar};
pub use item::{Block, Body, Card, Field, Item, Link, Message, Node, Prose, Run, Spot, Style};
pub use links::{Target, follow};
pub use page::{Document, Page, PageRequest, Reading};
pub use results::{ResultGroup, line_text, result_groups};
pub use trace::{Drawn, Trail, drawn_from, trace};
pub use view::View;
