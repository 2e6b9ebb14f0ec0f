//! Makes a linked book a source again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::define::entry::{Entry, Origin};
use super::define::ingredient::{Name, StackDef};
use super::define::recipe::{Form, GroupDef, Keep, RecipeDef};
use super::diagnostic::File;
use super::draft::{Base, Draft};
use super::report::Report;
use super::rows::{Layout, OutputRow, RecipeRow};
use super::slot::ItemId;
use super::tables::NONE;
use super::view::Model;

/// What the model's tables do not tell about the sources. An archive keeps it as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Definitions {
    pub base: Base,
    /// Where the last run of packs begins, if no book follows it.
    pub run_start: Option<usize>,
    /// Special and conditional recipes, and those that a later source may bring to life, by position.
    pub entries: BTreeMap<usize, Entry>,
}

/// Stacks the book on `draft`, as if its sources were given again.
pub(crate) fn unlink(model: &Model<'_>, definitions: Definitions, file: &File, draft: &mut Draft, report: &mut Report) {
    let Definitions { base, run_start, entries: mut stored } = definitions;
    draft.add_base(base, file);
    let stored_ids: ahash::AHashSet<String> = stored.values().map(|entry| entry.id.clone()).collect();
    let mut plain = model.recipes.iter().filter(|row| row.special == NONE && !stored_ids.contains(model.str(row.name)));
    if run_start != Some(0) {
        draft.end_run();
    }
    for position in 0.. {
        if run_start == Some(position) {
            draft.begin_run();
        }
        let rebuilt = || {
            plain.next().map(|row| Entry::plain(recipe(model, row), Origin::ALL[usize::from(row.origin)], file.clone()))
        };
        let Some(entry) = stored.remove(&position).or_else(rebuilt) else { break };
        draft.add_entry(Entry { file: file.clone(), ..entry }, report);
    }
}

fn recipe(model: &Model<'_>, row: &RecipeRow) -> RecipeDef {
    let cells = model.cells_of(row);
    let form = match row.layout() {
        Layout::Shaped => {
            let symbol = |position: usize| char::from_u32(0x100 + position as u32).filter(|_| cells[position] != NONE);
            let symbols: Vec<_> = (0..cells.len()).map(symbol).collect();
            let line =
                |line: &[Option<char>]| Name::new(line.iter().map(|symbol| symbol.unwrap_or(' ')).collect::<String>());
            let key = symbols
                .iter()
                .zip(cells)
                .filter_map(|(symbol, &cell)| Some(((*symbol)?, model.definition(cell))))
                .collect();
            Form::Shaped { pattern: symbols.chunks(row.width.into()).map(line).collect(), key }
        }
        Layout::Shapeless | Layout::Free => Form::Shapeless(cells.iter().map(|&cell| model.definition(cell)).collect()),
        Layout::Workshop => Form::Workshop(
            (model.groups_of(row).iter())
                .map(|group| GroupDef {
                    items: model.definition(group.ingredient),
                    quantity: group.quantity,
                    mix: group.mixes(),
                    keep: group.is_kept(),
                })
                .collect(),
        ),
    };
    RecipeDef {
        outputs: model.outputs_of(row).iter().map(|output| stack(model, output)).collect(),
        station: Some(model.str(model.stations[usize::from(row.station)]).to_owned()),
        group: Some(model.str(model.tabs[row.tab as usize]).to_owned()),
        priority: row.priority,
        time: Some(row.time()),
        xp: f64::from(row.xp_millionths) / 1e6,
        unlock: model.str(row.unlock).to_owned(),
        unmirrored: !row.mirrors(),
        anchored: row.is_anchored(),
        keep: match row.keep {
            NONE => Keep::Nothing,
            RecipeRow::KEEP_FIRST => Keep::First,
            ingredient => Keep::Of(model.definition(ingredient)),
        },
        meta: model.data(row.meta).clone(),
        ..RecipeDef::new(Name::new(model.str(row.name)), form)
    }
}

fn stack(model: &Model<'_>, output: &OutputRow) -> StackDef {
    let name = model.item_name(ItemId::new(output.item));
    let name = if output.aux == 0 { name.to_owned() } else { format!("{name}@{}", output.aux) };
    StackDef::new(name, output.count).damage(output.damage).data(model.data(output.data).clone())
}
