//! An inventory with all of its crafters: saved as one, and loaded all or nothing.

use std::io::Read;
use std::path::Path;

use ahash::AHashSet;
use serde::{Deserialize, Serialize};

use super::{CrafterSave, Edition, InventorySave, SaveError, require};
use crate::book::Book;
use crate::limits::MAX_FILE_BYTES;
use crate::value::file::replace_file;
use crate::workshop::inventory::SpareRolls;
use crate::workshop::{Crafter, Inventory};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum WorkshopFormat {
    #[serde(rename = "craftdex-workshop-1")]
    First,
    #[serde(rename = "craftdex-workshop-2")]
    Current,
}

/// The saves of an inventory and of all its crafters, from one moment. With serde it can be part of
/// a host's own record, in a self-describing format such as JSON or CBOR.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::workshop::{AllUnlocked, Crafter, Inventory, WorkshopSave};
///
/// let mut bag = Inventory::new(&book, 4)?;
/// bag.add(&book.stack("herb", 2)?)?;
/// let mut still = Crafter::new(&book, &bag)?;
/// still.queue(&mut bag, "tonic", 1, &AllUnlocked)?;
/// let json = serde_json::to_string(&WorkshopSave::capture(&bag, [&still])?)?;
///
/// let (bag, crafters) = serde_json::from_str::<WorkshopSave>(&json)?.restore(&book)?;
/// assert_eq!((bag.reserved(0), crafters[0].jobs().len()), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorkshopSave {
    format: WorkshopFormat,
    inventory: InventorySave,
    crafters: Vec<CrafterSave>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unlocked: Option<Vec<String>>,
}

impl WorkshopSave {
    /// Refuses unless each reservation belongs to exactly one of `crafters`, since the save would
    /// not load.
    pub fn capture<'a>(
        inventory: &Inventory,
        crafters: impl IntoIterator<Item = &'a Crafter>,
    ) -> Result<Self, SaveError> {
        let mut crafters = crafters
            .into_iter()
            .map(|crafter| crafter.capture(inventory))
            .collect::<Result<Vec<_>, _>>()?;
        let inventory = inventory.capture();
        let mut unowned: AHashSet<u64> =
            inventory.reservations.iter().map(|hold| hold.id).collect();
        for crafter in &mut crafters {
            // Another thread may have dropped some other crafter meanwhile.
            crafter.inventory_revision = inventory.revision;
            require(crafter.jobs.iter().all(|job| unowned.remove(&job.reservation)), || {
                "a crafter was given twice".to_owned()
            })?;
        }
        require(unowned.is_empty(), || {
            "items are reserved by something that is not among the crafters".to_owned()
        })?;
        Ok(Self { format: WorkshopFormat::Current, inventory, crafters, unlocked: None })
    }

    /// Adds the names of the only recipes that the player has unlocked.
    #[must_use]
    pub fn with_unlocked(self, recipes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { unlocked: Some(recipes.into_iter().map(Into::into).collect()), ..self }
    }

    /// The names of the unlocked recipes. A save that has no such list has them all.
    pub fn unlocked(&self) -> Option<&[String]> {
        self.unlocked.as_deref()
    }

    /// A new inventory, and its crafters in the order in which they were saved.
    pub fn restore(&self, book: &Book) -> Result<(Inventory, Vec<Crafter>), SaveError> {
        self.restore_with(book, &[])
    }

    /// Restores a save whose crafters have books of their own. Each gets the first of `others` with
    /// the id and the version that it was saved with, or else the inventory's `book`.
    pub fn restore_with(
        &self,
        book: &Book,
        others: &[Book],
    ) -> Result<(Inventory, Vec<Crafter>), SaveError> {
        let mut inventory = Inventory::restore(book, &self.inventory)?;
        let book_of = |save: &CrafterSave| {
            others.iter().find(|other| Edition::of_book(other) == save.book).unwrap_or(book)
        };
        let crafters = self
            .crafters
            .iter()
            .map(|save| Crafter::restore(book_of(save), &mut inventory, save))
            .collect::<Result<_, _>>()?;
        let unclaimed = inventory.unclaimed();
        require(unclaimed.is_empty(), || format!("no job claims the reservations {unclaimed:?}"))?;
        Ok((inventory, crafters))
    }

    /// The inventory alone, with every job cancelled and its items free, for when a changed book
    /// refuses the whole save. What the book no longer allows is
    /// [`stranded`](Inventory::stranded), as [`Inventory::restore_items`] describes.
    ///
    /// The crafters that are then made for it get the rolls of the saved ones, in their order.
    pub fn restore_items(&self, book: &Book) -> Result<Inventory, SaveError> {
        let mut inventory = Inventory::restore_items(book, &self.inventory)?;
        let rolls = self.crafters.iter().map(|it| it.rolls_for(book, || self.inventory.clone()));
        inventory.spare_rolls = SpareRolls::new(rolls.chain(inventory.spare_rolls.to_vec()));
        Ok(inventory)
    }

    /// The saves of its crafters, by which to set up new ones after
    /// [`restore_items`](Self::restore_items).
    pub fn crafters(&self) -> &[CrafterSave] {
        &self.crafters
    }

    /// Writes it as JSON. The file is replaced whole or not at all.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let json = serde_json::to_vec(self).map_err(std::io::Error::from)?;
        if json.len() as u64 > MAX_FILE_BYTES {
            Err(SaveError::TooLarge)
        } else {
            Ok(replace_file(path.as_ref(), &json)?)
        }
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let mut json = Vec::new();
        if std::fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut json)? as u64
            > MAX_FILE_BYTES
        {
            return Err(SaveError::TooLarge);
        }
        serde_json::from_slice(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json))
            .map_err(|cause| SaveError::Malformed(cause.to_string()))
    }
}

/// Saves an inventory with all of its crafters to one file, which is replaced whole or not at all.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::workshop::{self, Inventory};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("player.json");
/// workshop::save(&path, &Inventory::new(&book, 36)?, [])?;
/// let (bag, _crafters) = workshop::load(&path, &book)?;
/// assert_eq!(bag.slots().len(), 36);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save<'a>(
    path: impl AsRef<Path>,
    inventory: &Inventory,
    crafters: impl IntoIterator<Item = &'a Crafter>,
) -> Result<(), SaveError> {
    WorkshopSave::capture(inventory, crafters)?.write(path)
}

/// Loads what [`save`] wrote, all or nothing.
pub fn load(path: impl AsRef<Path>, book: &Book) -> Result<(Inventory, Vec<Crafter>), SaveError> {
    WorkshopSave::read(path)?.restore(book)
}

/// Moves an inventory and all of its crafters to a recompiled book, by name and under the checks of
/// a load, all or nothing. A crafter whose own book has another id keeps that book.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::define::{BookBuilder, RecipeDef};
/// use craftdex::workshop::{self, Crafter, Inventory};
///
/// let mut bag = Inventory::new(&book, 36)?;
/// let mut crafter = Crafter::new(&book, &bag)?;
/// let more = BookBuilder::new().recipe(RecipeDef::shapeless("cut", ["rock"]).result("gem"));
/// let newer = craftdex::Compiler::new().book(&book).builder(more).compile()?.into_book();
/// workshop::reload(&newer, &mut bag, [&mut crafter])?;
/// assert!(crafter.book().recipe("cut").is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reload<'a>(
    book: &Book,
    inventory: &mut Inventory,
    crafters: impl IntoIterator<Item = &'a mut Crafter>,
) -> Result<(), SaveError> {
    let crafters: Vec<_> = crafters.into_iter().collect();
    let books = crafters.iter().map(|crafter| crafter.book());
    let others: Vec<Book> = books.filter(|own| own.id() != book.id()).cloned().collect();
    let save = WorkshopSave::capture(inventory, crafters.iter().map(|crafter| &**crafter))?;
    let (moved_inventory, moved_crafters) = save.restore_with(book, &others)?;
    *inventory = moved_inventory;
    for (crafter, moved) in crafters.into_iter().zip(moved_crafters) {
        *crafter = Crafter { policy: crafter.policy.moved(&crafter.book, &moved.book), ..moved };
    }
    Ok(())
}
