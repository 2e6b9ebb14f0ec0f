//! What a server's recipe book needs: unlocks, displays, placing and crafting all.

use craftdex::define::BookBuilder;
use craftdex::{
    Book, Compiler, DisplayKind, Grid, ItemId, Place, QueryError, Recipe, Slot, Stack, Value,
    Window,
};

use crate::pack_kit::{read, recipe};
use crate::support::*;

fn advancement(criteria: &str, more: &str) -> String {
    format!("{{'criteria': {{{criteria}, 'own': {{'trigger': 'recipe_unlocked', 'conditions': {{'recipe': 'm:r'}}}}}},
        'rewards': {{'recipes': ['m:r']}} {more}}}")
}

fn unlockers(book: &Book, name: &str) -> String {
    show(
        book,
        &Vec::from_iter(book.recipe(name).unwrap().unlocked_by().map(|member| member.example())),
    )
}

const EITHER: &str = ", 'requirements': [['has', 'own']]";
const PATH: &str = "p/data/m/advancement/recipes/r.json";
const TAG: (&str, &str) = ("p/data/minecraft/tags/item/logs.json", "{'values': ['birch', 'oak']}");

fn having(predicates: &str) -> String {
    format!(
        "'has': {{'trigger': 'minecraft:inventory_changed', 'conditions': {{'items': [{predicates}]}}}}"
    )
}

#[test]
fn every_spelling_of_a_picked_up_item_unlocks_and_all_else_is_the_hosts() {
    let cases = [
        (having("{'items': '#logs'}"), EITHER, "birch oak", 0),
        (having("{'tag': 'logs'}"), EITHER, "birch oak", 0),
        (having("{'items': ['oak', 'absent']}"), EITHER, "oak", 0),
        (having("{'item': 'oak'}"), EITHER, "oak", 0),
        (having("{'items': 'oak', 'count': 2}"), EITHER, "", 1),
        (having("{'items': 'oak'}, {'items': 'birch'}"), EITHER, "", 1),
        (having("{'items': 'oak'}"), "", "", 2),
        ("'has': {'trigger': 'tick'}".to_owned(), EITHER, "", 1),
    ];
    for (criteria, more, items, triggers) in cases {
        let files = [
            TAG,
            ("p/data/m/recipe/r.json", &recipe("", "oak", "rod", "")),
            (PATH, &advancement(&criteria, more)),
        ];
        let compiled = read("", &files).book().clone();
        let exported = crate::kit::from_files(&[&compiled.to_book_file().unwrap()]);
        for book in [Book::from_slice(compiled.as_bytes()).unwrap(), exported] {
            let own = book.recipe("m:r").unwrap();
            assert_eq!(
                (unlockers(&book, "m:r").as_str(), own.unlock_triggers().count()),
                (items, triggers),
                "{criteria}"
            );
            assert_eq!(
                book.recipes_unlocked_by(&stack(&book, "oak")).contains(&own),
                !items.is_empty()
            );
        }
    }
}

#[test]
fn a_later_source_replaces_hides_or_adds_an_unlock_and_a_broken_one_only_warns() {
    let (own, first) =
        (recipe("", "oak", "rod", ""), advancement(&having("{'items': 'oak'}"), EITHER));
    let later = "q/data/m/advancement/recipes/r.json";
    let cases = [
        ((later, advancement(&having("{'items': 'birch'}"), EITHER)), "birch"),
        ((later, "{'criteria': {}}".to_owned()), ""),
        (
            (
                "q/pack.mcmeta",
                "{'pack': {'pack_format': 48}, 'filter': {'block': [{'path': 'advancement/.*'}]}}"
                    .to_owned(),
            ),
            "",
        ),
        ((later, "{'criteria': ".to_owned()), "oak"),
    ];
    for ((path, text), expected) in cases {
        let read =
            read("", &[TAG, ("p/data/m/recipe/r.json", &own), (PATH, &first), (path, &text)]);
        assert_eq!(
            (unlockers(read.book(), "m:r").as_str(), read.has_faults()),
            (expected, false),
            "{text}"
        );
        let plugin =
            Compiler::new().book(read.book()).builder(BookBuilder::new().unlock("m:r", ["rod"]));
        assert_has(unlockers(plugin.compile().unwrap().book(), "m:r"), &["rod", expected]);
    }
}

const RULES: &str = "'items': ['cap', {'id': 'red', 'traits': {'color': 'red'}}, 'odd', 'map', 'blank', 'potion', 'arrow', 'tipped'], 'recipes': [
    {'id': 'dye', 'special': 'dye', 'roles': {'target': 'cap', 'dye': ['odd', 'red']}, 'options': {'colors': {'red': 16711680}}},
    {'id': 'clone', 'special': 'map_cloning', 'roles': {'map': 'map', 'material': 'blank'}},
    {'id': 'tip', 'special': 'imbue', 'roles': {'source': 'potion', 'material': 'arrow'}, 'result': {'item': 'tipped', 'count': 8}}]";

#[test]
fn dyeing_cloning_and_tipping_are_shown_listed_and_placed() {
    let book = book(RULES);
    let cases = [
        ("dye", "cap red", DisplayKind::Shapeless, "cap{'minecraft:dyed_color':16711680}"),
        ("clone", "map blank", DisplayKind::Shapeless, "map*2"),
        ("tip", "potion arrow*8", DisplayKind::Shaped(Window::TABLE), "tipped*8"),
    ];
    for (name, held, kind, result) in cases {
        let (recipe, slots) = (book.recipe(name).unwrap(), stacks(&book, held));
        let shown = recipe.to_display().unwrap();
        assert_eq!((shown.kind, show(&book, [&shown.result]).as_str()), (kind, result));
        assert!(book.menu(Window::TABLE).can_make(&slots).craftable().iter().eq([recipe]));
        let (cells, _) = click(recipe, &book, "", held, 1).unwrap();
        assert_eq!(craft_at(&book, "crafting", &cells), result);
    }
    assert!(book.menu(Window::TABLE).can_make(stacks(&book, "cap odd")).craftable().is_empty());
    assert_crafts(&book, &[("map blank blank", "map*3")]);
}

/// The grid and the inventory after it.
fn click(
    recipe: Recipe<'_>,
    book: &Book,
    grid: &str,
    held: &str,
    more: u32,
) -> Result<(String, String), QueryError> {
    let (mut cells, mut slots) = (stacks(book, grid), stacks(book, held));
    cells.resize(9, Stack::EMPTY);
    for transfer in recipe.arrange(Grid::new(3, &cells).unwrap(), &slots, more)?.transfers {
        let (from, to) = match (transfer.from, transfer.to) {
            (Place::Slot(slot), Place::Cell(cell)) => (&mut slots[slot], &mut cells[cell]),
            (Place::Cell(cell), Place::Slot(slot)) => (&mut cells[cell], &mut slots[slot]),
            _ => panic!("{transfer:?}"),
        };
        *to = from.clone().with_count(to.count() + transfer.count);
        *from = from.clone().with_count(from.count() - transfer.count);
    }
    let rows: Vec<_> = cells.chunks(3).map(|row| show(book, row)).collect();
    Ok((rows.join(" / "), show(book, &slots)))
}

const TABLE: &str = "'items': ['oak', 'birch', 'rod', 'rock', 'soap', {'id': 'oil', 'remainder': 'jar'}, {'id': 'jar', 'maxStack': 2}],
    'tags': {'wood': ['oak', 'birch']}, 'recipes': [
    {'id': 'rod', 'pattern': ['W', 'W'], 'key': {'W': '#wood'}, 'result': {'item': 'rod', 'count': 4}},
    {'id': 'soap', 'shapeless': ['oil'], 'result': 'soap'}]";

#[test]
fn a_click_centres_spares_tops_up_and_needs_room_for_what_it_clears() {
    let book = book(TABLE);
    let rods = |upper: &str, lower: &str| format!(". {upper} . / . {lower} . / . . .");
    let (named, enchanted) =
        ("oak*9{'minecraft:custom_name':'Ada'}", "oak*9{'minecraft:enchantments':{'x':1}}");
    let cherished = format!("{named} {enchanted} oak*9~1 birch");
    let cases = [
        ("", "oak*5", 1, rods("oak", "oak"), "oak*3"),
        ("", "oak*64 oak*64 oak*9", u32::MAX, rods("oak*64", "oak*64"), ". . oak*9"),
        ("", &cherished, 1, rods(".", "."), &cherished),
        (
            "birch . . oak",
            "oak*5 birch",
            1,
            "birch*2 . . / oak*2 . . / . . .".to_owned(),
            "oak*4 .",
        ),
        ("oak . . oak", "rock", 1, "oak . . / oak . . / . . .".to_owned(), "rock"),
        ("oak . . oak", "birch*4 .", 1, rods("birch*2", "birch*2"), ". oak*2"),
        ("rock*2 oak", "rock*63 oak .", 1, rods("oak", "oak"), "rock*64 . rock"),
        (
            "",
            "oak*2{'minecraft:max_stack_size':1}",
            9,
            rods("oak{'minecraft:max_stack_size':1}", "oak{'minecraft:max_stack_size':1}"),
            ".",
        ),
    ];
    for (grid, held, more, cells, slots) in cases {
        assert_eq!(
            click(book.recipe("rod").unwrap(), &book, grid, held, more),
            Ok((cells, slots.to_owned())),
            "{grid} and {held}"
        );
    }
    assert_eq!(
        click(book.recipe("rod").unwrap(), &book, "rock", "oak*2", 1),
        Err(QueryError::NoRoom)
    );
}

#[test]
fn a_click_tops_up_around_a_tool_whose_data_the_result_does_not_take() {
    let book = book(
        "'items': ['sheet', {'id': 'stamp', 'remainder': 'stamp'}, 'print'], 'recipes': [{'id': 'print',
        'shapeless': ['sheet', 'stamp'], 'keepData': ['sheet', 'stamp'], 'result': 'print'}]",
    );
    let (cells, slots) =
        click(book.recipe("print").unwrap(), &book, "sheet*7 stamp{'mark':1}", "sheet*2", 1)
            .unwrap();
    assert_eq!((&*cells, &*slots), ("sheet*8 stamp{'mark':1} . / . . . / . . .", "sheet"));
}

#[test]
fn crafting_all_stops_where_results_or_remainders_have_no_room() {
    let book = book(TABLE);
    let table = book.station("crafting").unwrap();
    let cases = [
        ("oil*9", "soap*60 . . .", 4),
        ("oil*9", ". jar", 1),
        ("oil*2", "soap", 2),
        ("oil*3", "soap", 0),
        ("oil*4", "soap .", 4),
    ];
    for (grid, held, times) in cases {
        let cells = stacks(&book, grid);
        let found = table.find(Grid::new(1, &cells).unwrap()).unwrap();
        assert_eq!(
            found.craft_into(&stacks(&book, held), u32::MAX, None).craft.times(),
            times,
            "{grid} into {held}"
        );
    }
}

#[test]
fn a_stacks_own_limits_beat_its_items() {
    let book = book(TABLE);
    let (oak, own) = (
        book.item("oak").unwrap(),
        stack(&book, "oak{'minecraft:max_stack_size':3,'minecraft:max_damage':7}"),
    );
    assert_eq!(
        [oak.max_stack_of(&own), oak.max_damage_of(&own), oak.max_damage_of(&oak.id())],
        [3, 7, 0]
    );
}

/// A slot whose data must not be asked for, if it is sealed.
struct Watched {
    stack: Stack,
    is_sealed: bool,
}

impl Slot for Watched {
    fn item(&self) -> ItemId {
        self.stack.item()
    }

    fn count(&self) -> u32 {
        self.stack.count()
    }

    fn data_value(&self, key: &str) -> Option<Value> {
        panic!("asked for {key}")
    }

    fn data_keys(&self) -> Vec<String> {
        assert!(!self.is_sealed, "asked for the data of {:?}", self.stack);
        Vec::new()
    }
}

#[test]
fn the_data_of_stacks_that_a_click_does_not_touch_is_never_read() {
    let book = crate::kit::sampler();
    let watched = |text: &str| {
        let watch = |stack: Stack| Watched { is_sealed: show(&book, [&stack]) == "chest", stack };
        Vec::from_iter(stacks(&book, text).into_iter().map(watch))
    };
    let (bag, cells) = (watched("chest oak*4 chest . ."), watched("oil_jar*2 . . ."));
    let (table, grid) = (book.station("crafting").unwrap(), Grid::new(2, &cells).unwrap());
    assert_eq!(table.find(grid).unwrap().craft_into(&bag, 64, None).craft.times(), 2);
    assert_eq!(book.recipe("peg").unwrap().arrange(grid, &bag, 64).unwrap().times, 2);
    assert!(
        book.menu(Window::TABLE).can_make(&bag).craftable().contains(book.recipe("peg").unwrap())
    );
}
