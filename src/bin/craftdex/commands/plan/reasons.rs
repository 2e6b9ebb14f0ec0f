//! Why a plan gathers an item, in words.

use craftdex::plan::{Reason, Why};

use super::labels::Labels;
use crate::text;

pub fn tell(labels: &Labels<'_>, item: &str, count: u64, reason: &Reason) -> String {
    let recipe = reason.recipe.as_deref().unwrap_or_default();
    match reason.why {
        Why::Raw => match container(labels, item) {
            Some(empty) => format!("raw; needs your own {} to fill", labels.item(empty)),
            None => "raw".to_owned(),
        },
        Why::Seed => "made only from things that are made from it".to_owned(),
        Why::Chance => by_chance(labels, item, count, recipe)
            .unwrap_or_else(|| "comes only by chance".to_owned()),
        Why::Forbidden => format!("the options rule out its recipe {recipe}"),
        Why::Locked => format!("its recipe {recipe} is locked"),
        Why::Skipped | Why::Removed => {
            let absent = labels.book.absent_recipes().iter().find(|absent| absent.id == recipe);
            absent.map_or_else(String::new, |absent| {
                format!("its recipe {}", text::absence(labels.book, absent))
            })
        }
        _ if recipe.is_empty() => "no recipe makes it".to_owned(),
        _ => format!("a plan cannot count on its recipe {recipe}"),
    }
}

/// The bucket or the bottle that one of Minecraft's items is gathered in. Elsewhere a remainder may
/// as well be a shell.
fn container<'a>(labels: &Labels<'a>, item: &str) -> Option<&'a str> {
    let full = labels.book.item(item).ok().filter(|_| item.starts_with("minecraft:"))?;
    let empty = full.remainder().filter(|left| left.item() != full.id())?;
    Some(labels.book.item_by_id(empty.item())?.name())
}

fn by_chance(labels: &Labels<'_>, item: &str, count: u64, recipe: &str) -> Option<String> {
    let (book, wanted) = (labels.book, labels.book.stack(item, 1).ok()?);
    let recipe = book.recipe(recipe).ok()?;
    let outputs = recipe.outputs().filter(|output| output.stack.item() == wanted.item());
    let mean: f64 =
        outputs.map(|output| f64::from(output.stack.count()) * output.chance.get()).sum();
    let crafts = (count as f64 / mean).ceil();
    let groups = recipe.requires();
    let consumed = groups.iter().filter(|group| !group.keep && group.ingredient.wear() == 0);
    let takes: Vec<_> = consumed
        .filter_map(|group| {
            let total = crafts * f64::from(group.quantity) * group.ingredient.chance().get();
            let name = book.item_by_id(group.ingredient.members().next()?.item())?.name();
            Some(labels.amount(name, total.ceil() as u128))
        })
        .collect();
    let station = labels.station(recipe.station());
    Some(format!(
        "comes by chance, on average from {} at {station}; see --average",
        takes.join(", ")
    ))
}
