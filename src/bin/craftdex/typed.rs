//! Grids and inventories as people type them.

use anyhow::Context;
use craftdex::query::{Answerer, Cell, Counts, NamedGrid, RequestError};

use crate::text::warn;

/// `planks planks / . stick`, or the JSON of a grid.
pub fn grid(text: &str) -> Result<NamedGrid<'_>, RequestError> {
    if text.trim_start().starts_with('[') {
        return Ok(serde_json::from_str(text)?);
    }
    let words: Vec<_> = text.split_whitespace().collect();
    let rows = words.split(|word| *word == "/");
    NamedGrid::new(rows.map(|row| {
        row.iter().map(|&word| if word == "." { Cell::Empty } else { Cell::Name(word.into()) })
    }))
}

/// Words such as `planks=7`, or `planks` for one.
pub fn counts(words: &[String]) -> anyhow::Result<Counts> {
    let mut counts = Vec::new();
    for word in words {
        let (name, count) = word.rsplit_once('=').unwrap_or((word, "1"));
        let bad_count =
            || format!("the count in {word:?} must be a whole number from 0 to {}", u32::MAX);
        counts.push((name, count.parse().ok().with_context(bad_count)?));
    }
    Ok(counts.into_iter().collect())
}

/// Tells a person what was odd about the last request.
pub fn warn_of_slips(answerer: &Answerer<'_>, is_grid: bool) {
    for unknown in answerer.unknown() {
        let has_slash = is_grid && unknown.name().contains('/');
        let rows = if has_slash { " (a / between rows needs a space on each side)" } else { "" };
        warn(format_args!("warning: {unknown}{rows}"));
    }
    if let Some(warning) = answerer.warning() {
        warn(format_args!("warning: {warning}"));
    }
}
