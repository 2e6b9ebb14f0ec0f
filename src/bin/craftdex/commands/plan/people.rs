//! A plan as text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use craftdex::Book;
use craftdex::plan::PlanStatus;
use craftdex::query::{PlanAnswer, PlanCrafts, PlanRepeat, PlanStep};

use super::labels::Labels;
use super::{reasons, tree};
use crate::text::{self, counted, line};

/// The steps for so many, by an endless loop, would be of no use to a person.
const BEYOND_NEED: u64 = 1_000_000_000_000;

pub fn show(
    out: &mut impl Write,
    book: &Book,
    plan: &PlanAnswer<'_>,
    is_most: bool,
) -> io::Result<()> {
    let (labels, is_ready) = (&Labels::of(book, plan), plan.status == PlanStatus::Ready);
    if !is_ready && plan.missing.is_empty() {
        let most = u64::MAX;
        let why = format!("an ingredient has no item, or a count is over the limit of {most}");
        return line(
            out,
            format_args!("It cannot be made from what is held, and has no bill: {why}."),
        );
    }
    if is_most && plan.may_be_more && plan.goal.values().any(|&count| count > BEYOND_NEED) {
        return line(out, "More can be made than anyone needs. Ask for a number instead.");
    }
    if is_most && !is_ready {
        line(out, "Not even one was found from what is held. For one:")?;
        line(out, "")?;
    }
    tree::show(out, labels, plan.tree.as_deref().unwrap_or_default())?;
    if !plan.missing.is_empty() {
        line(out, "")?;
        line(out, "Gather:")?;
        let row = |(name, &count): (&String, &u64)| {
            let why = reasons::tell(labels, name, count, &plan.reasons[name]);
            vec![labels.amount(name, count), labels.in_bulk(name, count), why]
        };
        text::table(out, plan.missing.iter().map(row))?;
    }
    let mut runs = Vec::new();
    if !plan.steps.is_empty() {
        line(out, "")?;
        line(out, "Steps:")?;
        steps(out, labels, &plan.steps, 1, &mut runs)?;
    }
    line(out, "")?;
    summarise(out, labels, plan, &runs)
}

fn summarise(
    out: &mut impl Write,
    labels: &Labels<'_>,
    plan: &PlanAnswer<'_>,
    runs: &[&PlanCrafts<'_>],
) -> io::Result<()> {
    let stations =
        indexmap::IndexSet::<_>::from_iter(runs.iter().map(|run| labels.station(run.station)));
    if !stations.is_empty() {
        line(out, format_args!("Stations: {}", Vec::from_iter(stations).join(", ")))?;
    }
    // What the plan never touches is still in the player's chests, and no news.
    let is_touched = |name: &String| {
        let lists = |run: &&PlanCrafts<'_>| {
            [&run.takes, &run.fuel, &run.makes, &run.wins, &run.wears]
                .iter()
                .any(|it| it.contains_key(name))
                || run.left_by_fuel(labels.book).contains_key(name)
        };
        plan.goal.contains_key(name) || runs.iter().any(lists)
    };
    let left: BTreeMap<_, _> =
        plan.leftovers.clone().into_iter().filter(|it| is_touched(&it.0)).collect();
    if !left.is_empty() {
        line(out, format_args!("Left over: {}", labels.amounts(&left, 1).join(", ")))?;
    }
    let start = if plan.missing.is_empty() { "Ready in" } else { "After gathering," };
    let time = (plan.seconds > 0.0).then(|| format!(", taking {}", duration(plan.seconds)));
    let notes = [
        (!plan.certain, " That is with average luck."),
        (plan.may_be_more, " More may be possible."),
        (
            plan.status == PlanStatus::TooComplex,
            " The search could not rule out a plan from what is held alone.",
        ),
    ];
    let notes = String::from_iter(notes.iter().filter(|note| note.0).map(|note| note.1));
    line(
        out,
        format_args!(
            "{start} {}{}.{notes}",
            counted(plan.crafts, "craft"),
            time.unwrap_or_default()
        ),
    )
}

/// Adds each run of crafts that it shows to `runs`.
fn steps<'a, 'b>(
    out: &mut impl Write,
    labels: &Labels<'_>,
    all: &'a [PlanStep<'b>],
    depth: usize,
    runs: &mut Vec<&'a PlanCrafts<'b>>,
) -> io::Result<()> {
    let indent = "  ".repeat(depth);
    for step in all {
        match step {
            PlanStep::Repeat(PlanRepeat { times, steps: round, .. }) => {
                line(out, format_args!("{indent}{times} times over:"))?;
                steps(out, labels, round, depth + 1, runs)?;
            }
            PlanStep::Craft(crafts) => {
                line(out, format_args!("{indent}{}", run(labels, crafts)))?;
                runs.push(crafts);
            }
        }
    }
    Ok(())
}

fn run(labels: &Labels<'_>, crafts: &PlanCrafts<'_>) -> String {
    let list =
        |each: Vec<String>| if each.is_empty() { "nothing".to_owned() } else { each.join(", ") };
    let mut made = labels.amounts(&crafts.makes, crafts.times);
    made.extend(labels.amounts(&crafts.wins, 1).iter().map(|won| format!("about {won}")));
    made.extend(labels.amounts(&crafts.left_by_fuel(labels.book), 1));
    let (station, taken) =
        (labels.station(crafts.station), list(labels.amounts(&crafts.takes, crafts.times)));
    let mut text = format!("{station}: {taken} -> {}", list(made));
    let tools: Vec<_> =
        crafts.keeps.keys().chain(crafts.wears.keys()).map(|name| labels.item(name)).collect();
    if !tools.is_empty() {
        text += &format!(", using {}", list(tools));
    }
    if !crafts.fuel.is_empty() {
        text += &format!(", burning {}", list(labels.amounts(&crafts.fuel, 1)));
    }
    text
}

fn duration(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    match whole {
        0..60 => format!("{} s", (seconds * 100.0).round() / 100.0),
        60..3600 => format!("{} min {} s", whole / 60, whole % 60),
        _ => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}
