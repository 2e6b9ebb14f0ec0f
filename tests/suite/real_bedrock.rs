//! Mojang's sample pack, held against what a real server sends.

use std::collections::BTreeSet;

use craftdex::query::Answerer;
use craftdex::{Book, Compiled, Grid, Match, Recipe, Stack};

use crate::kit::dice::seeded;
use crate::kit::laws::parity;
use crate::kit::packs;
use crate::support::*;

const DATA: &str = "bedrock-data-1.26.30";

fn sample() -> Compiled {
    packs::stack(&["bedrock-1.26.40"]).items(packs::path(&format!("{DATA}.zip"))).compile().unwrap()
}

fn recorded() -> Compiled {
    packs::stack(&[DATA]).compile().unwrap()
}

/// The recipe's grid by name, once with each member of each ingredient.
fn grids(book: &Book, recipe: Recipe<'_>) -> BTreeSet<Vec<String>> {
    let name = |member: craftdex::Member<'_>| {
        let item = book.item_by_id(member.item()).unwrap().name();
        format!("{item}@{}", member.aux().unwrap_or(0))
    };
    let cells = recipe.cells_in(recipe.size().unwrap()).unwrap();
    let members = |cell: &Option<craftdex::Ingredient<'_>>| {
        cell.map_or(vec![".".to_owned()], |it| it.members().map(name).collect())
    };
    let choices: Vec<Vec<String>> = cells.iter().map(members).collect();
    let grid =
        |turn: usize| choices.iter().map(|names| names[turn % names.len()].clone()).collect();
    (0..choices.iter().map(Vec::len).max().unwrap()).map(grid).collect()
}

/// What the winner gives or, where the player picks, what each match does.
fn answers(book: &Book, recipe: Recipe<'_>, names: &[String]) -> BTreeSet<String> {
    let station = book.station(recipe.station()).unwrap();
    if names.iter().any(|name| name != "." && book.stack(name, 1).is_err()) {
        return BTreeSet::new();
    }
    let slots = stacks(book, &names.join(" "));
    let gives = |found: Match<'_, Stack>| {
        let craft = found.assemble();
        let made = [craft.result()]
            .into_iter()
            .chain(craft.extras())
            .chain(craft.remainders().map(|it| it.1));
        show(book, &Vec::from_iter(made.map(|product| product.to_stack(&slots))))
    };
    let all = station.find_all(Grid::new(recipe.size().unwrap().width(), &slots).unwrap());
    all.take(if station.player_picks() { usize::MAX } else { 1 }).map(gives).collect()
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn the_sample_pack_and_the_server_agree_wherever_both_have_an_answer() {
    let (sample, recorded) = (sample().into_book(), recorded().into_book());
    let (mut agreed, mut differences, mut only_in_sample) = (0, BTreeSet::new(), BTreeSet::new());
    for (own, other) in [(&sample, &recorded), (&recorded, &sample)] {
        for recipe in own.recipes() {
            for grid in grids(own, recipe) {
                let (ours, theirs) = (answers(own, recipe, &grid), answers(other, recipe, &grid));
                if ours == theirs {
                    agreed += 1;
                } else if theirs.is_empty() {
                    only_in_sample.extend((own == &sample).then_some(recipe.name()));
                } else {
                    differences
                        .insert(format!("{} {grid:?}: {ours:?}, not {theirs:?}", recipe.name()));
                }
            }
        }
    }
    // The recorded banners have NBT, and are skipped. The other recipes name `stone`, `sand` or the
    // like in an old format, and the recording does not tell such a name from its first variant.
    only_in_sample.retain(|name| !name.ends_with("_banner"));
    let widened = [
        "dune_armor_trim_smithing_template_duplicate",
        "purpur_stairs",
        "spire_armor_trim_smithing_template_duplicate",
        "stonecutter",
        "tide_armor_trim_smithing_template_duplicate",
        "tnt",
    ];
    assert_eq!(Vec::from_iter(only_in_sample), widened.map(|name| format!("minecraft:{name}")));
    assert_eq!(Vec::from_iter(differences).join("\n"), "");
    assert!(agreed > 5000, "{agreed}");
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn every_file_is_accounted_for_and_the_books_can_be_checked_and_planned() {
    let (sample, recorded) = (sample(), recorded());
    assert_eq!((sample.report().overridden(), sample.report().skipped().len()), (11, 0));
    assert_eq!(
        Vec::from_iter(recorded.report().skipped_by_reason()),
        [("unsupported result with NBT", 57)]
    );
    for compiled in [sample, recorded] {
        parity::probe(&mut seeded(6), compiled.book(), 400, &mut Default::default());
        let mut answerer = Answerer::of_compiled(&compiled);
        assert_has(answerer.answer_json(r#"{"query": "check"}"#), &[r#""loops":[]"#]);
        let plan = r#"{"query": "plan", "goal": {"iron_pickaxe": 1}, "stock": {"oak_log": 1, "raw_iron": 3, "coal": 1}}"#;
        assert_has(answerer.answer_json(plan), &[r#""status":"Ready""#]);
    }
}
