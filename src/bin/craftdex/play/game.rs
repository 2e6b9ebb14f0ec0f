//! What is played with and saved: a bag, a crafter, a furnace and what the player has learnt.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use craftdex::limits::MAX_FILE_BYTES;
use craftdex::workshop::{Furnace, FurnaceSave, Inventory, Workshop, WorkshopSave};
use craftdex::{Book, Recipe, RecipeKind, Rolls, Stack, Station};
use serde::{Deserialize, Serialize};

const SLOTS: usize = 36;
const CONSOLE_BAG: &[(&str, u32)] = &[
    ("log", 12),
    ("planks", 16),
    ("stick", 8),
    ("cobblestone", 32),
    ("coal", 8),
    ("iron_ore", 12),
    ("iron_ingot", 4),
    ("wheat", 6),
    ("string", 4),
];
const WORKSHOP_BAG: &[(&str, u32)] = &[
    ("herb", 8),
    ("flower", 4),
    ("ore", 12),
    ("coal", 6),
    ("oak", 4),
    ("birch", 3),
    ("oil_jar", 2),
];

pub struct Session {
    pub book: Book,
    /// It has exactly one crafter.
    pub workshop: Workshop,
    pub furnace: Furnace,
    pub xp: u64,
    /// The unlock keys that the player has.
    pub learnt: BTreeSet<String>,
    /// For the free grid. The crafter has its own.
    pub rolls: Rolls,
    /// Those with recipes that have fixed ingredients, in the book's order.
    pub stations: Vec<Station>,
    pub has_grids: bool,
}

#[derive(Serialize, Deserialize)]
enum PlayFormat {
    /// It has no unlock keys, and so has them all.
    #[serde(rename = "craftdex-play-1")]
    First,
    #[serde(rename = "craftdex-play-2")]
    Current,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    format: PlayFormat,
    workshop: WorkshopSave,
    furnace: FurnaceSave,
    xp: u64,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    learnt: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rolls: Option<Rolls>,
}

impl Session {
    pub fn start(book: &Book) -> anyhow::Result<Self> {
        let mut bag = Inventory::new(book, SLOTS)?;
        starter_items(book).iter().try_for_each(|stack| bag.add(stack))?;

        let mut game = Self::new(Workshop::new(bag), Furnace::new(&book.station("smelting")?))?;
        game.apply_unlocks()?;
        let oven = game.ovens().next().map(Furnace::new);
        game.furnace = oven.unwrap_or(game.furnace);
        Ok(game)
    }

    fn new(mut workshop: Workshop, furnace: Furnace) -> anyhow::Result<Self> {
        let book = workshop.inventory.book().clone();
        workshop.crafters[0].limit_to(book.stations())?;
        let fixed = book.recipes().filter(|recipe| recipe.kind() != RecipeKind::Computed);
        let used: BTreeSet<_> = fixed.map(Recipe::station).collect();
        let stations =
            book.stations().filter(|name| used.contains(name)).map(|name| book.station(name));
        Ok(Self {
            stations: stations.collect::<Result<_, _>>()?,
            has_grids: book
                .recipes()
                .any(|recipe| recipe.kind() != RecipeKind::Workshop && !cooks(&book, recipe)),

            book: book.clone(),
            workshop,
            furnace,
            xp: 0,
            learnt: BTreeSet::new(),
            rolls: Rolls::new(),
        })
    }

    /// The stations that the furnace can be.
    pub fn ovens(&self) -> impl Iterator<Item = &Station> {
        self.stations.iter().filter(|station| station.cooking_time().is_some())
    }

    pub fn knows(&self, recipe: Recipe<'_>) -> bool {
        recipe.unlock().is_none_or(|key| self.learnt.contains(key))
    }

    pub fn apply_unlocks(&mut self) -> anyhow::Result<()> {
        let known = self.book.select(|recipe| self.knows(recipe));
        Ok(self.workshop.allow(Some(known))?)
    }

    /// Starts anew if there is no such file yet. It also finds out now whether a save could be
    /// written.
    pub fn resume(book: &Book, path: &Path) -> anyhow::Result<Self> {
        craftdex::check_replaceable(path)?;
        let mut json = Vec::new();
        match std::fs::File::open(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Self::start(book),
            file => file?.take(MAX_FILE_BYTES + 1).read_to_end(&mut json)?,
        };
        ensure!(
            json.len() as u64 <= MAX_FILE_BYTES,
            "it is over the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        );
        let save: Save = serde_json::from_str(&encoding_rs::UTF_8.decode(&json).0)
            .context("it is not a save of `craftdex play`")?;
        ensure!(save.workshop.crafters().len() == 1, "it must hold exactly one crafter");
        let game = Self::new(
            Workshop::restore(book, &save.workshop)?,
            Furnace::restore(book, &save.furnace)?,
        )?;
        let learnt = match save.format {
            PlayFormat::First => {
                book.recipes().filter_map(Recipe::unlock).map(str::to_owned).collect()
            }
            PlayFormat::Current => save.learnt,
        };
        let mut game = Self { xp: save.xp, learnt, rolls: save.rolls.unwrap_or_default(), ..game };
        game.apply_unlocks()?;
        Ok(game)
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        // The keys are saved in place of the recipes that they unlock.
        let workshop = WorkshopSave::capture(&self.workshop.inventory, &self.workshop.crafters)?;
        let rolls = self.book.recipes().any(Recipe::has_chances).then(|| self.rolls.clone());
        let json = serde_json::to_vec(&Save {
            format: PlayFormat::Current,
            workshop,
            furnace: self.furnace.capture(),
            xp: self.xp,
            learnt: self.learnt.clone(),
            rolls,
        })?;
        Ok(craftdex::replace_file(path, &json)?)
    }
}

fn cooks(book: &Book, recipe: Recipe<'_>) -> bool {
    book.station(recipe.station()).is_ok_and(|station| station.cooking_time().is_some())
}

/// A bundled book has its own. Any other gets the ingredients that it uses most, raw ones first.
fn starter_items(book: &Book) -> Vec<Stack> {
    let listed = match book.id() {
        "console" | "console-extended" => CONSOLE_BAG,
        "workshop" => WORKSHOP_BAG,
        _ => &[],
    };
    let mut stacks: Vec<Stack> =
        listed.iter().filter_map(|&(name, count)| book.stack(name, count).ok()).collect();
    if stacks.is_empty() {
        let mut uses = BTreeMap::<_, u32>::new();
        let firsts = book
            .recipes()
            .flat_map(|recipe| recipe.requires())
            .filter_map(|group| group.ingredient.members().next());
        firsts.for_each(|member| {
            *uses.entry((member.item(), member.aux().unwrap_or(0))).or_default() += 1
        });
        let mut kinds: Vec<_> = uses.into_iter().collect();
        let is_raw = |item| book.item_by_id(item).is_some_and(|item| item.is_raw());
        kinds.sort_by_key(|&((item, _), uses)| Reverse((is_raw(item), uses)));
        stacks.extend(
            kinds.into_iter().take(10).map(|((item, aux), _)| Stack::new(item, 16).with_aux(aux)),
        );
    }
    let one_slot = |stack: Stack| {
        let count =
            book.item_by_id(stack.item()).map_or(0, |item| item.max_stack()).min(stack.count());
        stack.with_count(count)
    };
    stacks.into_iter().map(one_slot).collect()
}
