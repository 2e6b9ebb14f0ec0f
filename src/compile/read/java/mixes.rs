//! The brewing recipes of the versions whose packs have none, named as later packs name theirs.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::game::{BREWING_FORMAT, GameVersion, since};
use crate::compile::draft::Draft;
use crate::compile::report::Report;
use crate::define::{Entry, File, IngredientDef, Origin, RecipeDef, StackDef};
use crate::value::Data;

const BOTTLES: [&str; 3] = ["potion", "splash_potion", "lingering_potion"];
/// What takes each bottle to the next.
const CHANGERS: [&str; 2] = ["gunpowder", "dragon_breath"];

/// By potion, and then by reagent.
type Mixes = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Deserialize)]
struct MixesFile {
    mixes: Mixes,
    #[serde(rename = "since1.21")]
    later: Mixes,
    unbrewed: Vec<String>,
}

/// They come with the pack that has the brewing stand, so that a later source can change them and
/// a pack that is read by itself has only its own recipes.
pub(super) fn add_once(game: GameVersion, draft: &mut Draft, report: &mut Report) {
    let is_wanted = game.pack_format() < BREWING_FORMAT && !draft.base.java.has_mixes;
    let Some(stand) = draft.file_of("minecraft:brewing_stand").filter(|_| is_wanted) else {
        return;
    };
    let file =
        File::new(stand.source().clone(), Some("java-brewing.json".to_owned()), String::new());
    draft.base.java.has_mixes = true;
    for recipe in recipes(game) {
        if draft.file_of(&recipe.id.text).is_none() {
            draft.add_entry(Entry::plain(recipe, Origin::Pack, &file), report);
        }
    }
}

fn recipes(game: GameVersion) -> Vec<RecipeDef> {
    let text = include_str!("../../../../data/java-brewing.json");
    let facts: MixesFile =
        jsonc_parser::parse_to_serde_value(text, &Default::default()).expect("it is tested");
    let all = facts.mixes.iter().chain(facts.later.iter().filter(|_| since(1, 21, 0).has(game)));
    let mixes: Vec<_> = all
        .flat_map(|(from, each)| each.iter().map(move |(reagent, to)| (from, reagent, to)))
        .collect();
    let potions: BTreeSet<_> =
        mixes.iter().flat_map(|&(from, _, to)| [from, to]).chain(&facts.unbrewed).collect();

    let full = |name: &str| format!("minecraft:{name}");
    let contents = |potion: &str| match since(1, 20, 5).has(game) {
        true => {
            Data::new().with("minecraft:potion_contents", Data::new().with("potion", full(potion)))
        }
        false => Data::new().with("Potion", full(potion)),
    };
    let recipe = |(bottle, potion): (&str, &str), reagent: &str, (next, made): (&str, &str)| {
        RecipeDef::shaped(full(&format!("brewing/{bottle}_{potion}_{reagent}")), ["PR"])
            .key('P', IngredientDef::from(full(bottle)).containing(contents(potion)))
            .key('R', full(reagent))
            .result(StackDef::new(full(next), 1).data(contents(made)))
            .station("brewing")
            .group("food")
            .anchored(true)
    };
    let mut recipes = Vec::new();
    for bottle in BOTTLES {
        recipes.extend(
            mixes.iter().map(|(from, reagent, to)| recipe((bottle, from), reagent, (bottle, to))),
        );
    }
    for (pair, reagent) in BOTTLES.windows(2).zip(CHANGERS) {
        recipes.extend(
            potions.iter().map(|potion| recipe((pair[0], potion), reagent, (pair[1], potion))),
        );
    }
    recipes
}
