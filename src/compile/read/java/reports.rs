//! The reports that the game's data generator writes, as a catalog.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::compile::read::id::AIR;
use crate::compile::read::json::{Node, Object, Read};
use crate::compile::read::raw::Raw;
use crate::compile::read::tree::Tree;
use crate::compile::report::Report;
use crate::define::{Catalog, Code, File, ItemDef, Problem};
use crate::limits::{MAX_FILE_BYTES, MAX_PINNED_NUMBER};
use crate::value::{Data, Value};

const REGISTRIES: &str = "registries.json";
const PROVIDERS: &str = "minecraft:cooking/time_";
/// From 26.3, a fuel names one of the game's number providers. These are their ticks in a furnace.
const BURN_TIMES: [(&str, u32); 18] = [
    ("bamboo", 50),
    ("blaze_rod", 2400),
    ("boats", 1200),
    ("coal", 1600),
    ("coal_block", 16000),
    ("dried_kelp_block", 4001),
    ("dry_plants", 100),
    ("hanging_signs", 800),
    ("lava_bucket", 20000),
    ("roots", 300),
    ("wood_blocks", 300),
    ("wood_items_extra_small", 100),
    ("wood_items_large", 200),
    ("wood_items_small", 300),
    ("wood_slabs", 150),
    ("wool", 100),
    ("wool_carpets", 67),
    ("wool_slabs", 50),
];

/// A problem, and the report that it is in.
type Fault = (File, Problem);

/// Gives nothing, and reports why, if one of the files is broken.
pub(crate) fn read(tree: &Tree<'_>, report: &mut Report) -> Read<Option<Catalog>> {
    let roots = tree.under("").iter().filter_map(|file| file.path.strip_suffix(REGISTRIES));
    let roots = roots.filter(|root| root.is_empty() || root.ends_with('/'));
    let message = "this is not the game's reports: it has no registries.json";
    let root =
        roots.min_by_key(|root| root.len()).ok_or_else(|| Code::Unsupported.general(message))?;
    let is_wanted =
        |path: &str| matches!(path, REGISTRIES | "items.json") || item_of(path).is_some();
    let files: Vec<_> =
        tree.under(root).iter().filter(|file| is_wanted(&file.path[root.len()..])).collect();
    let paths = files.iter().map(|file| &file.path[root.len()..]);
    let raws: Vec<_> = paths.zip(Raw::all(tree, &files, MAX_FILE_BYTES)?).collect();
    Ok(catalog(&raws).map_err(|(file, problem)| report.error(&file, problem)).ok())
}

/// The item whose components are in the file at this path, as newer games write them.
fn item_of(path: &str) -> Option<String> {
    let (namespace, name) = path.strip_suffix(".json")?.split_once("/components/item/")?;
    Some([namespace, ":", name].concat())
}

fn catalog(files: &[(&str, Raw)]) -> Result<Catalog, Fault> {
    fn read<T>(raw: &Raw, read: impl FnOnce(Object<'_>) -> Read<T>) -> Result<T, Fault> {
        let (file, outcome) = raw.read_json(|root| read(root.object()?));
        outcome.map_err(|problem| (file, problem))
    }
    let components = |(path, raw): &(&str, Raw)| match item_of(path) {
        Some(id) => read(raw, |item| Ok(vec![(id, properties(item)?)])),
        None if *path == REGISTRIES => Ok(Vec::new()),
        None => read(raw, |all| {
            all.fields()
                .map(|item| Ok((item.key.to_owned(), properties(item.value.object()?)?)))
                .collect()
        }),
    };
    // Collected whole, so that the first fault is the same on any number of threads.
    let lists: Vec<_> = files.par_iter().map(components).collect();
    let mut known = BTreeMap::new();
    lists.into_iter().try_for_each(|list| list.map(|list| known.extend(list)))?;
    let mut items = Vec::new();
    for (_, raw) in files.iter().filter(|(path, _)| *path == REGISTRIES) {
        items = read(raw, |registries| numbered(registries, &mut known))?;
    }
    Ok(Catalog { items, ..Catalog::default() })
}

/// Air is the empty slot here too, and is left out.
fn numbered(registries: Object<'_>, known: &mut BTreeMap<String, ItemDef>) -> Read<Vec<ItemDef>> {
    let entries =
        registries.required("minecraft:item", Node::object)?.required("entries", Node::object)?;
    let mut items = Vec::new();
    for entry in entries.fields().filter(|entry| entry.key != AIR) {
        let number = entry
            .value
            .object()?
            .required("protocol_id", |node| node.whole(1, MAX_PINNED_NUMBER))?;
        let stated = known.remove(entry.key).unwrap_or_default();
        items.push(ItemDef { id: ItemDef::new(entry.key).id, ..stated }.number(number));
    }
    Ok(items)
}

fn properties(item: Object<'_>) -> Read<ItemDef> {
    let components = item.required("components", Node::object)?;
    let mut default_data: Data = item.required("components", Node::data)?;
    // Wear is no part of a stack's data.
    default_data.remove("minecraft:damage");
    Ok(ItemDef {
        max_stack: components.optional("minecraft:max_stack_size", Node::quantity)?,
        max_damage: components.optional("minecraft:max_damage", Node::amount)?,
        fuel_ticks: default_data.get("minecraft:cooking_fuel").and_then(burn_time),
        default_data,
        ..ItemDef::default()
    })
}

fn burn_time(fuel: &Value) -> Option<u32> {
    let time = fuel.get("burn_time")?;
    let Some(provider) = time.as_text() else { return time.as_int()?.try_into().ok() };
    let name = provider.strip_prefix(PROVIDERS)?;
    BURN_TIMES.iter().find(|known| known.0 == name).map(|known| known.1)
}
