//! `craftdex export`.

use std::io::Write;

use anyhow::{Context, ensure};
use craftdex::Compiler;

use crate::outcome::Outcome;
use crate::text::{self, counted};
use crate::{args, books};

pub fn run(args: &args::Export, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let output = args.output.display();
    ensure!(
        !books::is_among(
            &args.output,
            [&args.book.book].into_iter().chain(&args.book.options.items)
        ),
        "{output} is one of the sources, or part of one; the book file needs another name"
    );
    let book = books::load(&args.book)?;
    let json = book.to_book_file()?;
    // A book file has tighter limits than a stack of packs.
    let again = Compiler::new().source_bytes(output.to_string(), &json).compile();
    again.context("this book does not fit one book file")?;
    craftdex::replace_file(&args.output, json.as_bytes())
        .with_context(|| format!("{output} cannot be written"))?;
    let sizes = [
        (book.recipes().len(), "recipe"),
        (book.items().len(), "item"),
        (book.tags().len(), "tag"),
    ];
    text::line(
        out,
        format_args!("{output}: {}", sizes.map(|(count, noun)| counted(count, noun)).join(", ")),
    )?;
    Ok(Outcome::Success)
}
