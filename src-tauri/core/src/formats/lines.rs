//! Text and code: each line that is not blank, as it is written.

use super::{Input, Output, Stop};
use crate::passage::{Draft, Facts};

pub(super) fn read(input: &mut Input, output: &mut Output) -> Result<(), Stop> {
    let facts = Facts::dated(input.file.date);
    input.each_line(|line, number| line.split('\r').try_for_each(|text| output.add(Draft::new(text, number, &facts))))
}
