//! The server's registry and recipes. A real one gives the compiler its jar and its data packs.

use craftdex::define::{BookBuilder, IngredientDef, ItemDef, RecipeDef, StackDef};
use craftdex::{Book, CompileError, Compiler, Data};

pub const LOG: u16 = 132;
pub const PLANKS: u16 = 36;
pub const STICK: u16 = 848;
pub const CHARCOAL: u16 = 804;
pub const TORCH: u16 = 291;
pub const POTION: u16 = 998;
pub const WART: u16 = 997;
pub const POWDER: u16 = 1002;

fn contents(potion: &str) -> Data {
    Data::new().with("minecraft:potion_contents", Data::new().with("potion", potion))
}

pub fn compile() -> Result<Book, CompileError> {
    let item = |name, id: u16| ItemDef::new(name).number(id.into());
    let registry = [
        item("log", LOG),
        item("planks", PLANKS).fuel_ticks(300),
        item("stick", STICK),
        item("charcoal", CHARCOAL),
        item("torch", TORCH),
        item("potion", POTION).max_stack(1),
        item("wart", WART),
        item("powder", POWDER).with_trait("brewingFuel", 20),
    ];
    let awkward = RecipeDef::shaped("awkward", ["PR"])
        .key('P', IngredientDef::from("potion").containing(contents("water")))
        .key('R', "wart")
        .result(StackDef::new("potion", 1).data(contents("awkward")));
    let recipes = BookBuilder::new()
        .recipe(RecipeDef::shaped("sticks", ["P", "P"]).key('P', "planks").result(("stick", 4)))
        .unlock("sticks", ["planks"])
        .recipe(
            RecipeDef::shapeless("charcoal", ["log"])
                .result("charcoal")
                .station("smelting")
                .xp(0.15),
        )
        .recipe(awkward.station("brewing").anchored(true));
    Ok(Compiler::new().catalog(registry).builder(recipes).compile()?.into_book())
}
