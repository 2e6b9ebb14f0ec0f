//! `craftdex query`, and `craftdex schema`, which describes its JSON.

use std::io::Write;
use std::path::Path;

use craftdex::query::{Answerer, Request, Schema};

use crate::args::{BookArg, SchemaName};
use crate::batch;
use crate::books::{self, Opened};
use crate::outcome::Outcome;
use crate::output::Printer;

pub fn run(args: &BookArg, out: &mut Printer) -> anyhow::Result<Outcome> {
    let opened = books::open(&args.book, &args.options)?;
    let mut answerer = match &opened {
        Opened::Archive(book) => Answerer::new(book),
        Opened::Source(compiled) => Answerer::of_compiled(compiled),
    };
    batch::run(Path::new("-"), out, &mut answerer, |answerer, line| {
        answerer.answer(&Request::from_json(line)?)
    })
}

pub fn schema(name: SchemaName, out: &mut Printer) -> anyhow::Result<Outcome> {
    let schema = match name {
        SchemaName::Request => Schema::Request,
        SchemaName::Answer => Schema::Answer,
        SchemaName::Book => Schema::Book,
        SchemaName::Workshop => Schema::Workshop,
    };
    out.write_all(schema.to_json().as_bytes())?;
    Ok(Outcome::Success)
}
