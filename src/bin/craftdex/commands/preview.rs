//! `craftdex preview`.

use std::io::Write;

use craftdex::Recipe;
use craftdex::query::{Answerer, PreviewRequest, write_line};

use crate::outcome::Outcome;
use crate::text::{self, line};
use crate::{args, books, typed};

pub fn run(args: &args::PreviewArgs, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let book = &books::load(&args.book)?;
    let (mut answerer, mut request) = (Answerer::new(book), PreviewRequest::default());
    request.recipe.clone_from(&args.recipe);
    request.stock = typed::counts(&args.held)?;
    request.quantity = Some(args.quantity);
    request.slots = args.slots;
    request.unlock_names.clone_from(&args.unlocks.names);
    let answer = answerer.preview(&request)?;
    typed::warn_of_slips(&answerer, false);
    if args.json {
        write_line(out, &answer)?;
        return Ok(Outcome::Success);
    }
    let separator = if answer.reason.is_empty() { "" } else { ": " };
    line(out, format_args!("{}{separator}{}", answer.status, answer.reason))?;
    let groups = book.recipe(&args.recipe).map(Recipe::requires).unwrap_or_default();
    let may_spare = groups.iter().any(|group| !group.ingredient.chance().is_certain());
    let lists = [
        (if may_spare { "takes at most" } else { "takes" }, &answer.ingredients),
        ("keeps", &answer.kept),
        ("lacks", &answer.lacks),
        ("makes", &answer.outputs),
    ];
    let mut rows = Vec::new();
    for (verb, list) in lists {
        rows.extend(list.iter().map(|(name, count)| {
            vec![verb.to_owned(), format!("{count} x {}", text::named(book, name))]
        }));
    }
    for (name, damage) in &answer.wear {
        rows.push(vec!["wears".to_owned(), format!("{} by {damage}", text::named(book, name))]);
    }
    for output in &answer.chances {
        let name = text::named(book, &text::with_aux(&output.stack.item, output.stack.aux));
        let odds = text::odds(output.chance, output.roll_each);
        rows.push(vec![
            "may make".to_owned(),
            format!("up to {} x {name}{odds}", output.stack.count),
        ]);
    }
    rows.push(vec![
        "work".to_owned(),
        format!("{} of {} search units", answer.search_work, book.search_limit()),
    ]);
    text::table(out, rows)?;
    Ok(Outcome::Success)
}
