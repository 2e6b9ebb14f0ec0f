//! What is played with and saved: a bag, a crafter and a furnace.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use craftdex::limits::MAX_FILE_BYTES;
use craftdex::workshop::{Crafter, Furnace, FurnaceSave, Inventory, WorkshopSave};
use craftdex::{Book, Stack, Window};
use serde::{Deserialize, Serialize};

use crate::file::{open_replacement, replace_file};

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

pub struct Game {
    pub book: Book,
    pub bag: Inventory,
    pub crafter: Crafter,
    pub furnace: Furnace,
    pub xp: u64,
}

#[derive(Serialize, Deserialize)]
enum Format {
    #[serde(rename = "craftdex-play-1")]
    First,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    format: Format,
    workshop: WorkshopSave,
    furnace: FurnaceSave,
    xp: u64,
}

impl Game {
    pub fn start(book: &Book) -> anyhow::Result<Self> {
        let mut bag = Inventory::new(book, SLOTS)?;
        starter_items(book).iter().try_for_each(|stack| bag.add(stack))?;
        let (crafter, furnace) =
            (Crafter::new(book, &bag)?, Furnace::new(&book.station("smelting")?));
        Ok(Self { book: book.clone(), bag, crafter, furnace, xp: 0 })
    }

    /// Starts anew if there is no such file yet. It also finds out now whether a save could be
    /// written.
    pub fn resume(book: &Book, path: &Path) -> anyhow::Result<Self> {
        open_replacement(path)?.discard()?;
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
        let (bag, mut crafters) = save.workshop.restore(book)?;
        let crafter = crafters
            .pop()
            .filter(|_| crafters.is_empty())
            .context("it must hold exactly one crafter")?;
        Ok(Self {
            book: book.clone(),
            bag,
            crafter,
            furnace: Furnace::restore(book, &save.furnace)?,
            xp: save.xp,
        })
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let workshop = WorkshopSave::capture(&self.bag, [&self.crafter])?;
        let json = serde_json::to_vec(&Save {
            format: Format::First,
            workshop,
            furnace: self.furnace.capture(),
            xp: self.xp,
        })?;
        Ok(replace_file(path, &json)?)
    }
}

/// A bundled book has its own. Any other gets the ingredients that its menu uses most.
fn starter_items(book: &Book) -> Vec<Stack> {
    let listed = match book.id() {
        "console" | "console-extended" => CONSOLE_BAG,
        "workshop" => WORKSHOP_BAG,
        _ => &[],
    };
    let mut stacks: Vec<Stack> =
        listed.iter().filter_map(|&(name, count)| book.stack(name, count).ok()).collect();
    if stacks.is_empty() {
        let (menu, mut uses) = (book.menu(Window::TABLE), BTreeMap::<_, u32>::new());
        let firsts = menu
            .iter()
            .flat_map(|recipe| recipe.requires())
            .filter_map(|group| group.ingredient.members().next());
        firsts.for_each(|member| {
            *uses.entry((member.item(), member.aux().unwrap_or(0))).or_default() += 1
        });
        let mut kinds: Vec<_> = uses.into_iter().collect();
        kinds.sort_by_key(|&(_, uses)| Reverse(uses));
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
