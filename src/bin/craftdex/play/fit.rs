//! Text in a given number of columns.

use ratatui::text::Line;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::safe;

/// Exactly `width` columns. What is too long loses its middle, as names differ at both ends.
pub fn fit(text: &str, width: usize) -> String {
    let text = safe(text);
    let take = |chars: &mut dyn Iterator<Item = char>, mut room: usize| -> Vec<char> {
        chars
            .take_while(|c| {
                room.checked_sub(c.width().unwrap_or(0)).inspect(|left| room = *left).is_some()
            })
            .collect()
    };
    let fitted: String = match width.checked_sub(1).filter(|_| text.width() > width) {
        Some(room) => take(&mut text.chars(), room - room / 2)
            .into_iter()
            .chain(['…'])
            .chain(take(&mut text.chars().rev(), room / 2).into_iter().rev())
            .collect(),
        None => take(&mut text.chars(), width).into_iter().collect(),
    };
    let padding = " ".repeat(width.saturating_sub(fitted.width()));
    fitted + &padding
}

/// A name on the left, and a note on the right.
pub fn row(name: &str, note: &str, width: usize) -> String {
    if note.is_empty() {
        fit(name, width)
    } else {
        format!("{} {note}", fit(name, width.saturating_sub(note.width() + 1)))
    }
}

/// Breaks at a space where there is one.
pub fn wrapped(text: &str, width: usize) -> Vec<Line<'static>> {
    let (chars, width) = (Vec::from_iter(safe(text).chars()), width.max(1));
    let (mut rest, mut lines) = (&chars[..], Vec::new());
    while !rest.is_empty() {
        let space = rest.get(..=width).map(|line| line.iter().rposition(|&c| c == ' '));
        let (line, after) =
            rest.split_at(space.map_or(rest.len(), |space| space.map_or(width, |at| at + 1)));
        lines.push(Line::from(String::from_iter(line)));
        rest = after;
    }
    lines
}

pub fn bar(done: f64, width: usize) -> String {
    let filled = ((done.clamp(0.0, 1.0) * width as f64) as usize).min(width);
    "█".repeat(filled) + &"░".repeat(width - filled)
}
