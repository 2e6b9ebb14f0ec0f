//! The keys of a book file. This table gives the JSON Schema and the keys that the reader knows.
//! A key with an arrow is also read into that field of a definition, and written from it.

#![allow(dead_code, non_snake_case, reason = "the types describe JSON, and are never made")]

#[cfg(feature = "schema")]
use {
    crate::define::{Dialect, Rule},
    schemars::JsonSchema,
    std::collections::BTreeMap,
};

use super::values::*;
use crate::compile::read::json::{Log, Object};
use crate::define::{
    ArmourSlot, GroupDef, ItemDef, Name, RecipeDef, StackDef, StationDef, UnlockDef,
};
use crate::value::{Compare, Data, DataTest};

macro_rules! objects {
    ($($(#[$doc:meta])* $name:ident $(and $shared:ident)? $(for $def:ident)? {
        $($(#[$key_doc:meta])* $key:ident $(as $spelling:literal)?: $value:ty $(=> $field:ident)?,)*
    })*) => {$(
        #[cfg(feature = "schema")]
        $(#[$doc])*
        #[derive(JsonSchema)]
        pub(crate) struct $name {
            $(#[schemars(flatten)] shared: $shared,)?
            $($(#[$key_doc])* $(#[schemars(rename = $spelling)])? $key: $value,)*
        }

        #[cfg(not(feature = "schema"))]
        pub(crate) struct $name;

        impl $name {
            const OWN_KEYS: &[&str] = &[$([$($spelling,)? stringify!($key)][0]),*];
            pub const KEYS: &[&[&str]] = &[$($shared::OWN_KEYS,)? Self::OWN_KEYS];
            objects!(@fields $($def)?; $($($key $field $value,)?)*);
        }
    )*};
    (@fields ;) => {};
    (@fields $def:ident; $($key:ident $field:ident $value:ty,)*) => {
        /// Reports each faulty key, and goes on with the next.
        pub fn read(object: Object<'_>, mut def: $def, log: &mut Log<'_>) -> $def {
            $(<$value>::read_into(&mut def.$field, object, stringify!($key), log);)*
            def
        }

        pub fn write(def: &$def, mut fields: Fields) -> Fields {
            $(<$value>::write_from(&def.$field, stringify!($key), &mut fields);)*
            fields
        }
    };
}

/// Values that have one of several forms.
macro_rules! alternatives {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident($value:ty),)* })*) => {$(
        #[cfg(feature = "schema")]
        $(#[$doc])*
        #[derive(JsonSchema)]
        #[schemars(untagged)]
        #[allow(clippy::large_enum_variant, reason = "it is only described, never made")]
        enum $name { $($variant($value),)* }
    )*};
}

objects! {
    /// A craftdex book file.
    BookFile {
        /// The format of the file.
        format: BookFormat,
        /// The book's name. Saves are tied to it.
        id: Option<String>,
        /// The book's version. Saves are tied to it.
        version: Option<Quantity>,
        /// The planner's budget for one workshop recipe; 4096 by default.
        searchLimit: Option<SearchLimit>,
        /// The data keys that special recipes use.
        dialect: Option<Dialect>,
        /// The namespace of a name that has none.
        defaultNamespace: Option<Namespace>,
        /// The menu tab of this file's recipes that name none.
        defaultGroup: Option<String>,
        /// The name and version of its items. Saves of inventories are tied to them.
        catalog: Option<CatalogEdition>,
        /// Once any item is declared, all must be.
        items: Option<Vec<ItemOrName>>,
        /// Properties for items that do not state them.
        itemDefaults: Option<Vec<ItemDefaults>>,
        /// Roles, options and results for special recipes that do not state them.
        ruleDefaults: Option<Vec<RuleDefaults>>,
        /// How stations work.
        stations: Option<Vec<Station>>,
        /// Tags by name, without the #.
        tags: Option<BTreeMap<String, TagOrList>>,
        /// The items and #tags that a player gathers. A list replaces that of earlier sources.
        raw: Option<TagOrList>,
        /// The items and #tags that plans and crafters may burn, the preferred first.
        fuels: Option<Vec<String>>,
        /// The ids of recipes that are the usual way to their results in plans.
        prefer: Option<Vec<String>>,
        /// Written by `export`, so that a behaviour pack can be stacked on the book.
        bedrock: Option<Bedrock>,
        /// What makes a recipe book show recipes.
        unlocks: Option<Vec<Unlock>>,
        /// Recipes of earlier sources to drop.
        remove: Option<Vec<String>>,
        /// Recipes and families.
        recipes: Option<Vec<RecipeOrFamily>>,
    }
    Bedrock {
        /// How many behaviour packs the book was made from.
        packs: u16,
        /// By a file's type and identifier, the recipes that it became.
        files: BTreeMap<String, Vec<String>>,
    }
    CatalogEdition {
        /// Its name.
        id: String,
        /// Its version; 1 by default.
        version: Option<Quantity>,
    }
    ItemProperties for ItemDef {
        /// Its name for people.
        label: Option<String> => label,
        /// How many fit one slot; 64 by default.
        maxStack: Option<Quantity> => max_stack,
        /// What one weighs.
        weight: Option<Amount> => weight,
        /// How many uses a new one has.
        maxDamage: Option<Amount> => max_damage,
        /// The item that crafting with it hands back.
        remainder: Option<Name> => remainder,
        /// How long it burns.
        fuelTicks: Option<Amount> => fuel_ticks,
        /// Where it is worn.
        armourSlot: Option<ArmourSlot> => armour_slot,
        /// Whether a player gathers it, whatever the book's list says.
        raw: Option<LenientFlag> => raw,
        /// The effort of gathering one, if it is raw. A cobblestone is 1.
        cost: Option<Cost> => cost,
        /// Facts that special recipes read, such as a dye's color.
        traits: Option<Data> => traits,
        /// Kept for the host.
        meta: Option<Data> => meta,
    }
    Item and ItemProperties for ItemDef {
        /// Its name.
        id: String,
        /// The data that a stack has unless it says otherwise. Tests on data see it.
        defaultData: Option<Data> => default_data,
        /// Whether nothing tells its stack size, so that the usual 64 is not shown as a fact.
        maxStackIsGuess: Option<bool> => stack_is_guess,
        /// Pins its number.
        number: Option<PinnedNumber> => number,
    }
    ItemDefaults and ItemProperties {
        /// The items that get these properties.
        items: Ingredient,
        /// An item without which this does not apply.
        when: Option<String>,
    }
    Station for StationDef {
        /// Its name.
        id: String,
        /// Whether its recipes hand back remainders.
        remainders: Option<bool> => grid_remainders,
        /// Makes it a cooking station, where a recipe that states no time takes this long.
        cookingSeconds: Option<Seconds> => cooking_time,
        /// How many times as fast as usual fuel burns. With 0 a furnace needs none.
        fuelSpeed: Option<Amount> => fuel_speed,
        /// Whether the player picks among all matches, so that its recipes never conflict.
        playerPicks: Option<bool> => player_picks,
        /// Whether all of its patterns match only at the top left.
        anchored: Option<bool> => anchored,
        /// Whether the default menu offers its grid recipes.
        inMenu: Option<bool> => in_menu,
        /// Whether it runs whatever workshop recipe its slots allow.
        machine: Option<bool> => machine,
        /// Whether no player has it, so that its recipes are in no plan or loop.
        retired: Option<bool> => retired,
    }
    Tag {
        /// Items and #tags to add.
        values: Option<Vec<String>>,
        /// Whether to discard what earlier sources gave.
        replace: Option<bool>,
        /// Items and #tags to take out.
        remove: Option<Vec<String>>,
    }
    Family {
        /// Recipes in which each {column} is replaced.
        family: Vec<Recipe>,
        /// The rows.
        rows as "for": Vec<BTreeMap<String, Cell>>,
    }
    RecipeSettings for RecipeDef {
        /// Its name. A later source's recipe of the same id replaces it.
        id: String,
        /// Where it is made.
        station: Option<String> => station,
        /// Its menu tab.
        group: Option<String> => group,
        /// Among recipes that match one grid, the highest wins.
        priority: Option<i32> => priority,
        /// Its time in a queue or a furnace.
        seconds: Option<Seconds> => time,
        /// The experience that one craft gives.
        xp: Option<f64> => xp,
        /// Locks it until a player has earned this name.
        unlock: Option<String> => unlock,
        /// Kept for the host.
        meta: Option<Data> => meta,
    }
    Shaped and RecipeSettings {
        /// Rows of symbols, in which a space is empty.
        pattern: Vec<String>,
        /// What each symbol stands for.
        key: BTreeMap<String, Ingredient>,
        /// What it makes.
        result: Made,
        /// What it makes besides.
        extras: Option<Vec<Made>>,
        /// Whether it also matches flipped, as it does by default.
        mirror: Option<bool>,
        /// Whether it matches only at the top left.
        anchored: Option<bool>,
        /// Whose data the result carries.
        keepData: Option<KeepData>,
    }
    Shapeless and RecipeSettings {
        /// One ingredient a cell.
        shapeless: AllCells,
        /// What it makes.
        result: Made,
        /// What it makes besides.
        extras: Option<Vec<Made>>,
        /// It has no effect here.
        mirror: Option<bool>,
        /// It must be false here.
        anchored: Option<bool>,
        /// Whose data the result carries.
        keepData: Option<KeepData>,
    }
    Workshop and RecipeSettings {
        /// What one craft takes.
        ingredients: Groups,
        /// What one craft makes.
        outputs: Option<Outputs>,
        /// Another name for outputs.
        result: Option<Outputs>,
    }
    Special and RecipeSettings {
        /// The rule that computes it.
        special: Rule,
        /// The items for each role of the rule.
        roles: Option<BTreeMap<String, Ingredient>>,
        /// The rule's settings.
        options: Option<Data>,
        /// What it makes, if the rule needs to be told.
        result: Option<Made>,
    }
    RuleDefaults {
        /// The rule whose recipes get these.
        special: Rule,
        /// The items for each role.
        roles: Option<BTreeMap<String, Ingredient>>,
        /// The rule's settings.
        options: Option<Data>,
        /// The result.
        result: Option<Made>,
    }
    Group for GroupDef {
        /// How many one craft needs; 1 by default.
        quantity: Option<Quantity>,
        /// Another name for quantity.
        count: Option<Quantity>,
        /// What it accepts.
        items: Option<Ingredient>,
        /// Another name for items.
        item: Option<Ingredient>,
        /// Whether a batch may draw on several kinds of item.
        mix: Option<bool> => mix,
        /// Whether it is a tool: needed once a batch, and not consumed.
        keep: Option<bool> => keep,
        /// How likely a craft is to consume it; 1 by default. With 0 it is kept.
        chance: Option<Probability>,
        /// Makes it a tool that takes this much damage in each craft.
        wear: Option<Amount>,
    }
    Narrowed {
        /// What it accepts, before the rest narrows that.
        item: Box<Ingredient>,
        /// Only what this accepts too.
        and: Option<Box<Ingredient>>,
        /// Not what this accepts.
        except: Option<Box<Ingredient>>,
        /// Only stacks that have these keys and values.
        data: Option<Data>,
        /// Only stacks that have these and no others.
        exactData: Option<Data>,
        /// Only stacks that pass this.
        test: Option<Test>,
        /// For a whole cell: how likely a craft is to consume it; 1 by default.
        chance: Option<Probability>,
        /// For a whole cell: makes it a tool that takes this much damage in each craft.
        wear: Option<Amount>,
    }
    Repeated and Narrowed {
        /// How many cells it fills.
        count: Quantity,
    }
    Test for DataTest {
        /// How the data is compared; by keys by default.
        compare: Option<Compare> => compare,
        /// The keys and values.
        data: Option<Data> => data,
        /// How worn the stack must be.
        damage: Option<Amount> => damage,
        /// Whether true is 1 and false is 0, as in NBT.
        flagsAreNumbers: Option<bool> => flags_are_numbers,
        /// The name of a test of the host's that it must pass besides.
        host: Option<String> => host,
    }
    /// What makes a recipe book show some recipes.
    Unlock for UnlockDef {
        /// A later one with the same id replaces it. By default it is the first recipe's.
        id: Option<String>,
        /// The recipes.
        recipes: Vec<String>,
        /// The items and #tags of which picking up any one unlocks them.
        items: Option<Vec<String>> => items,
        /// Other ways, which are kept for the host.
        triggers: Option<Vec<Data>> => triggers,
    }
    IfPresent {
        /// Those of its items and tags that the book has anyway.
        ifPresent: Box<Ingredient>,
    }
    Stack for StackDef {
        /// The item's name.
        item: String,
        /// Its variant.
        aux: Option<u16>,
        /// How many; 1 by default.
        count: Option<Quantity>,
        /// Another name for count.
        quantity: Option<Quantity>,
        /// How worn it is.
        damage: Option<Amount> => damage,
        /// Its data.
        data: Option<Data> => data,
        /// How likely a craft is to give it; 1 by default.
        chance: Option<Probability>,
        /// Whether each item of the count has a roll of its own.
        rollEach: Option<bool> => rolls_each,
        /// Whether it is among the outputs that share one roll, of which a craft gives at most one.
        oneOf: Option<bool> => is_one_of,
        /// For one of a grid's extras: whether it is handed back in a cell, as a remainder.
        remainder: Option<LenientFlag> => is_remainder,
    }
}

alternatives! {
    ItemOrName { Name(String), Item(Item), }
    TagOrList { List(Vec<String>), Tag(Tag), }
    RecipeOrFamily { Recipe(Recipe), Family(Family), }
    Recipe { Shaped(Shaped), Shapeless(Shapeless), Workshop(Workshop), Special(Special), }
    /// An item such as "stick", "dye@4" or "planks@*", a "#tag", a list, or an object.
    Ingredient { Name(String), AnyOf(Vec<Ingredient>), Narrowed(Narrowed), IfPresent(IfPresent), }
    AllCells { List(Vec<Cells>), Counts(Counts), }
    Cells { One(Ingredient), Several(Repeated), Counts(Counts), }
    Groups { List(Vec<GroupEntry>), One(GroupEntry), }
    GroupEntry { Name(String), AnyOf(Vec<Ingredient>), Group(Group), Counts(Counts), }
    Outputs { List(Vec<Made>), One(Made), }
    Made { Stack(StackOrName), Counts(Counts), }
    StackOrName { Name(String), Stack(Stack), }
    /// With true, the first occupied slot. With an ingredient, the first slot that it accepts.
    KeepData { First(bool), Of(Ingredient), }
    Cell { Text(String), Number(u32), }
}

/// How many of each item or #tag, such as {"fiber": 3}.
#[cfg(feature = "schema")]
#[derive(JsonSchema)]
struct Counts(BTreeMap<String, Quantity>);

#[cfg(feature = "schema")]
#[derive(JsonSchema)]
enum BookFormat {
    #[schemars(rename = "craftdex-book-1")]
    First,
}

#[cfg(feature = "schema")]
#[derive(JsonSchema)]
#[schemars(rename_all = "lowercase")]
enum Namespace {
    Minecraft,
}
