//! The parts of `query` that a recipe browser is made of.

use craftdex::{Book, Ingredient, Recipe, RecipeSet};
use serde_json::json;

use crate::kit;
use crate::support::ask;

fn pantry() -> Book {
    let book = json!({"format": "craftdex-book-1",
        "items": [
            {"id": "minecraft:dark_oak_log", "label": "Dark Oak Log", "number": 1},
            {"id": "minecraft:oak_log_pile", "label": "Oak Log Pile", "number": 2},
            {"id": "minecraft:oak_log", "label": "Oak Log", "number": 3},
            {"id": "bake:crafter", "label": "Ölpresse", "number": 4},
            {"id": "fluid/bake:oil", "number": 5}],
        "tags": {"minecraft:logs": ["minecraft:oak_log"], "bake:dark_logs": ["minecraft:dark_oak_log"]},
        "recipes": [{"id": "press", "shapeless": ["bake:crafter@2"], "result": "fluid/bake:oil"}]});
    craftdex::Compiler::new()
        .source_bytes("pantry", book.to_string())
        .compile()
        .unwrap()
        .into_book()
}

#[test]
fn a_search_goes_by_label_id_mod_and_tag_with_the_best_first() {
    let book = pantry();
    let cases: [(&str, &[u64]); 11] = [
        ("", &[1, 2, 3, 4, 4, 5]),
        ("oak  LOG", &[3, 2, 1]),
        ("log dark", &[1]),
        ("öl", &[4, 4]),
        ("craft", &[4, 4]),
        ("minecraft:oak", &[2, 3]),
        ("@ba", &[4, 4, 5]),
        ("#minecraft:logs", &[3]),
        ("#log", &[1, 3]),
        ("#log @mine dark", &[1]),
        ("birch", &[]),
    ];
    for (text, numbers) in cases {
        let answer = ask(&book, json!({"query": "search", "text": text}));
        let found =
            answer["items"].as_array().unwrap().iter().map(|item| item["number"].as_u64().unwrap());
        assert_eq!(Vec::from_iter(found), numbers, "{text:?}");
    }
    assert_eq!(
        ask(&book, json!({"query": "search", "text": "crafter@", "limit": 1})),
        json!({"items": [{"id": "bake:crafter@2", "label": "Ölpresse", "number": 4}], "total": 1})
    );
    assert_eq!(
        ask(&book, json!({"query": "search", "limit": 0})),
        json!({"items": [], "total": 6})
    );
    let long = ask(&book, json!({"query": "search", "text": "# ".repeat(300)}));
    assert_eq!(long, json!({"error": "a search is at most 512 bytes"}));
}

#[test]
fn a_miss_tells_the_nearest_recipe_only_if_asked() {
    let (book, grid) = (kit::sampler(), json!([["oak", "oak"], [null, "rock"]]));
    let answer = ask(&book, json!({"query": "match", "grid": grid, "nearest": true}));
    assert_eq!(
        answer["nearest"],
        json!({"recipe": "hoe", "wrong": [{"cell": 3, "needs": "stick"}]})
    );
    assert_eq!(ask(&book, json!({"query": "match", "grid": grid})).get("nearest"), None);
}

#[test]
fn a_plan_comes_as_a_tree_too() {
    let request = json!({"query": "plan", "goal": {"peg": 4}, "stock": {"oak": 1}, "tree": true});
    assert_eq!(
        ask(&kit::sampler(), request)["tree"],
        json!([
            {"depth": 0, "item": "peg", "count": 4, "role": "goal", "source": "made", "recipe": "peg", "times": 1},
            {"depth": 1, "item": "oak", "count": 1, "role": "ingredient", "source": "held"},
            {"depth": 1, "item": "oak", "count": 1, "role": "ingredient", "source": "gathered"},
        ])
    );
}

#[test]
fn inspect_has_what_it_takes_to_draw_a_recipe() {
    let book = kit::sampler();
    let inspect = |name: Option<&str>| ask(&book, json!({"query": "inspect", "name": name}));
    assert_eq!(inspect(Some("hoe"))["recipes"][0]["gridIngredients"], json!([[0, 0], [null, 1]]));
    assert_eq!(
        inspect(Some("box"))["recipes"][0]["roles"],
        json!({"input": ["charm"], "material": ["peg"]})
    );
    assert_eq!(inspect(Some("oak"))["item"]["tags"], json!(["plants", "wood"]));
    let stations = inspect(None)["stations"].as_array().unwrap().clone();
    for (id, window, cooks) in
        [("crafting", Some("3x3"), false), ("smelting", Some("1x1"), true), ("forge", None, false)]
    {
        let facts = json!({"id": id, "minWindow": window, "cooks": cooks, "playerPicks": false});
        assert!(stations.contains(&facts), "{facts} in {stations:?}");
    }
}

#[test]
fn inspect_lists_what_a_scan_of_the_book_finds() {
    let book = kit::console_extended();
    for item in book.items() {
        let is_in =
            |ingredient: Ingredient<'_>| ingredient.members().any(|it| it.item() == item.id());
        let makers = book.select(|recipe| recipe.outputs().any(|it| it.stack.item() == item.id()));
        let users = book.select(|recipe| {
            recipe.requires().iter().any(|group| is_in(group.ingredient))
                || recipe.roles().any(|(_, role)| is_in(role))
        });
        let tags =
            book.tags().filter(|tag| book.tag(tag).unwrap().any(|it| it.item() == item.id()));
        let names = |set: RecipeSet| json!(Vec::from_iter(set.iter().map(Recipe::name)));
        let facts = &ask(&book, json!({"query": "inspect", "name": item.name()}))["item"];
        assert_eq!(
            [&facts["madeBy"], &facts["usedIn"], &facts["tags"]],
            [&names(makers), &names(users), &json!(Vec::from_iter(tags))],
            "{}",
            item.name()
        );
    }
}
