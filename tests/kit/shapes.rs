//! Books whose cost is easily the square or the cube of their size.

use craftdex::define::{BookBuilder, GroupDef, IngredientDef, RecipeDef};
use craftdex::{Book, Data, Stack};

fn with_tag(items: usize) -> BookBuilder {
    BookBuilder::new().tag("all", (0..items).map(|item| format!("i{item}")).collect::<Vec<_>>())
}

/// Recipe `n` takes any item of a tag but item `n`, and one of 16 dyes.
pub fn tag_except_one(size: usize) -> Book {
    super::build((0..size).fold(with_tag(size), |book, n| {
        let others = IngredientDef::from("#all").except(format!("i{n}"));
        let cells = [others, format!("dye{}", n % 16).into()];
        book.recipe(RecipeDef::shapeless(format!("r{n}"), cells).result(format!("i{n}")))
    }))
}

fn potion(kind: usize) -> Data {
    Data::new().with("potion", format!("kind{kind}"))
}

/// Two recipes that each take `size` kinds of potion. Only the last kind is in both.
pub fn two_lists_of_variants(size: usize) -> Book {
    let recipe = |name: &str, kinds: &mut dyn Iterator<Item = usize>| {
        let kinds = kinds
            .chain([2 * size])
            .map(|kind| IngredientDef::from("potion").with_data(potion(kind)));
        RecipeDef::shapeless(name, [IngredientDef::any_of(kinds)]).result(name)
    };
    let (first, second) =
        (recipe("first", &mut (1..size)), recipe("second", &mut (size + 1..2 * size)));
    super::build(BookBuilder::new().recipe(first).recipe(second))
}

/// What tells the recipes of [`variants`] apart.
#[derive(Clone, Copy, Debug)]
pub enum Variant {
    Aux,
    Data,
}

/// Recipe `n` takes a bottle and variant `n` of a potion. Also gives each recipe's grid.
pub fn variants(variant: Variant, size: usize) -> (Book, Vec<[Stack; 2]>) {
    let book = super::build((0..size).fold(BookBuilder::new(), |book, n| {
        let kind = match variant {
            Variant::Aux => format!("potion@{n}").into(),
            Variant::Data => IngredientDef::from("potion").with_data(potion(n)),
        };
        book.recipe(RecipeDef::shapeless(format!("r{n}"), [kind, "bottle".into()]).result("brew"))
    }));
    let [plain, bottle] = ["potion", "bottle"].map(|name| book.stack(name, 1).unwrap());
    let grid = |n| match variant {
        Variant::Aux => [plain.clone().with_aux(n as u16), bottle.clone()],
        Variant::Data => [plain.clone().with_data(potion(n)), bottle.clone()],
    };
    let grids = (0..size).map(grid).collect();
    (book, grids)
}

/// Workshop recipes that each take 2 of one item of a tag, and some glue.
pub fn groups_of_a_tag(recipes: usize, items: usize) -> Book {
    super::build((0..recipes).fold(with_tag(items), |book, n| {
        let groups = [GroupDef::new(2, "#all"), GroupDef::new(1 + n as u32 % 8, "glue")];
        book.recipe(RecipeDef::workshop(format!("r{n}"), groups).result(format!("made{n}")))
    }))
}
