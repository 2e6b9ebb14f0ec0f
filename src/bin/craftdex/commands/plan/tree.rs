//! Draws a plan's tree.

use std::io::{self, Write};

use craftdex::Book;
use craftdex::query::{PlanBranch, PlanRole, PlanSource};

use crate::text::{self, line};

/// A deeper branch is drawn at this depth, so that a long chain takes no more room than its steps.
const DEEPEST: usize = 32;

pub fn show(out: &mut impl Write, book: &Book, tree: &[PlanBranch<'_>]) -> io::Result<()> {
    tree.iter().try_for_each(|branch| {
        let role = match branch.role {
            PlanRole::Fuel => " as fuel",
            PlanRole::Tool => " as a tool",
            _ => "",
        };
        let (indent, item) =
            ("  ".repeat(branch.depth.min(DEEPEST)), text::brief_named(book, &branch.item));
        line(out, format_args!("{indent}{} x {item}{role}: {}", branch.count, origin(book, branch)))
    })
}

fn origin(book: &Book, branch: &PlanBranch<'_>) -> String {
    if let Some((recipe, times)) = branch.recipe.zip(branch.times) {
        let station = book.recipe(recipe).map(|recipe| format!(" at {}", recipe.station()));
        return format!("{times} x {recipe}{}", station.unwrap_or_default());
    }
    let origin = match branch.source {
        PlanSource::Held => "held",
        PlanSource::Gathered => "to gather",
        PlanSource::EarlierRound => "from an earlier round",
        _ => "made above",
    };
    origin.to_owned()
}
