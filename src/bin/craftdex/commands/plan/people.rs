//! A plan as text.

use std::io::{self, Write};

use craftdex::Book;
use craftdex::plan::PlanStatus;
use craftdex::query::{PlanAnswer, PlanRepeat, PlanStep};

use super::tree;
use crate::text::{self, line};

pub fn show(out: &mut impl Write, book: &Book, plan: &PlanAnswer<'_>) -> io::Result<()> {
    match plan.status {
        PlanStatus::Ready => {}
        PlanStatus::MissingIngredients if !plan.missing.is_empty() => {}
        PlanStatus::MissingIngredients => {
            return line(out, "It cannot be made from what is held, and no bill was found.");
        }
        _ => {
            return line(
                out,
                "Too complex: the search gave up before it could tell whether this can be made.",
            );
        }
    }
    tree::show(out, book, plan.tree.as_deref().unwrap_or_default())?;
    if !plan.missing.is_empty() {
        line(out, "")?;
        line(out, "Gather:")?;
        let row = |(name, &count): (&String, &u64)| {
            vec![count.to_string(), text::named(book, name), in_stacks(book, name, count)]
        };
        text::table(out, plan.missing.iter().map(row))?;
    }
    if !plan.steps.is_empty() {
        line(out, "")?;
        line(out, "Steps:")?;
        steps(out, book, &plan.steps, 1)?;
    }
    line(out, "")?;
    if !plan.leftovers.is_empty() {
        line(out, format_args!("Left over: {}", text::amounts(book, &plan.leftovers, 1)))?;
    }
    let crafts = format!("{} craft{}", plan.crafts, if plan.crafts == 1 { "" } else { "s" });
    let time = if plan.seconds > 0.0 {
        format!(", taking {}", duration(plan.seconds))
    } else {
        String::new()
    };
    let proof = if plan.optimal { "" } else { " A better plan may exist." };
    line(
        out,
        format_args!(
            "{} {crafts}{time}.{proof}",
            if plan.missing.is_empty() { "Ready in" } else { "After gathering," }
        ),
    )
}

fn steps(out: &mut impl Write, book: &Book, all: &[PlanStep<'_>], depth: usize) -> io::Result<()> {
    let indent = "  ".repeat(depth);
    for step in all {
        match step {
            PlanStep::Repeat(PlanRepeat { times, steps: round, .. }) => {
                line(out, format_args!("{indent}{times} times over:"))?;
                steps(out, book, round, depth + 1)?;
            }
            PlanStep::Craft(crafts) => {
                let [takes, makes] = [&crafts.takes, &crafts.makes]
                    .map(|each| text::amounts(book, each, crafts.times));
                let mut text =
                    format!("{indent}{} x {}: {takes} -> {makes}", crafts.times, crafts.recipe);
                let tools: Vec<_> = crafts
                    .keeps
                    .keys()
                    .chain(crafts.wears.keys())
                    .map(|name| text::brief_named(book, name))
                    .collect();
                if !tools.is_empty() {
                    text += &format!(", using {}", tools.join(", "));
                }
                if !crafts.fuel.is_empty() {
                    text += &format!(", burning {}", text::amounts(book, &crafts.fuel, 1));
                }
                line(out, text)?;
            }
        }
    }
    Ok(())
}

/// `2 stacks + 7`, where it is at least one.
fn in_stacks(book: &Book, name: &str, count: u64) -> String {
    let item = book.stack(name, 1).ok().and_then(|stack| book.item_by_id(stack.item()));
    let size = item.and_then(|item| item.known_max_stack()).map_or(1, u64::from);
    let stacks = || format!("{} stack{}", count / size, if count / size == 1 { "" } else { "s" });
    match count % size {
        _ if size == 1 || count < size => String::new(),
        0 => stacks(),
        rest => format!("{} + {rest}", stacks()),
    }
}

fn duration(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    match whole {
        0..60 => format!("{} s", (seconds * 100.0).round() / 100.0),
        60..3600 => format!("{} min {} s", whole / 60, whole % 60),
        _ => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}
