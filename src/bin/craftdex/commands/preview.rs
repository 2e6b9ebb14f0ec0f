//! `craftdex preview`.

use std::io::Write;

use anyhow::Context;
use craftdex::limits::MAX_SLOTS;
use craftdex::workshop::{AllUnlocked, Amount, Crafter, Inventory};
use serde::Serialize;

use crate::holdings::Holdings;
use crate::json::Object;
use crate::text::{self, counted, line};
use crate::{Outcome, args, books, json};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer<'a> {
    status: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    reason: String,
    search_work: u32,
    ingredients: Object<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kept: Option<Object<String, u64>>,
    missing: Object<String, u64>,
    outputs: Object<String, u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<&'a str>,
}

pub fn run(args: &args::Preview, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let book = &books::load(&args.book)?;
    let mut held = Holdings::new(book);
    held.read_typed_counts(&args.held)?;
    held.warn_of_unknown();
    let mut bag = Inventory::new(book, args.slots.unwrap_or(MAX_SLOTS))?;
    for stack in held.stacks.iter().filter(|stack| book.item_by_id(stack.item()).is_some()) {
        bag.add(stack).with_context(|| {
            format!("{} cannot be added to {}", text::stack(book, stack), counted(bag.slots().len(), "slot"))
        })?;
    }
    let preview = Crafter::new(book, &bag)?.preview(
        &bag,
        &args.recipe,
        args.quantity.try_into().unwrap_or(u32::MAX),
        &AllUnlocked,
    );

    let named = |amounts: &[Amount]| {
        Object(amounts.iter().map(|amount| (text::kind(book, amount.item, amount.aux), amount.quantity)).collect())
    };
    let outputs = preview.outputs().chunk_by(|a, b| (a.item(), a.aux()) == (b.item(), b.aux()));
    let outputs = outputs.map(|same| {
        (text::kind(book, same[0].item(), same[0].aux()), same.iter().map(|stack| u64::from(stack.count())).sum())
    });
    let answer = Answer {
        status: preview.status().to_string(),
        reason: book.recipe(&args.recipe).map_or_else(|unknown| unknown.to_string(), |_| preview.reason().to_owned()),
        search_work: preview.search_work(),
        ingredients: named(preview.ingredients()),
        kept: (!preview.kept().is_empty()).then(|| named(preview.kept())),
        missing: named(preview.missing()),
        outputs: Object(outputs.collect()),
        unknown: held.unknown(),
    };
    if args.json {
        json::line(out, &answer)?;
        return Ok(Outcome::Success);
    }
    line(out, format_args!("{}{}{}", answer.status, if preview.is_ready() { "" } else { ": " }, answer.reason))?;
    let lists = [
        ("takes", Some(answer.ingredients)),
        ("keeps", answer.kept),
        ("lacks", Some(answer.missing)),
        ("makes", Some(answer.outputs)),
    ];
    let rows = lists.into_iter().flat_map(|(verb, list)| {
        list.into_iter()
            .flat_map(|list| list.0)
            .map(move |(name, count)| vec![verb.to_owned(), format!("{count} x {name}")])
    });
    text::table(
        out,
        rows.chain([vec![
            "work".to_owned(),
            format!("{} of {} search units", answer.search_work, book.search_limit()),
        ]]),
    )?;
    Ok(Outcome::Success)
}
