//! An inventory, crafters that work from it at once or in a timed queue, a furnace, and their
//! saves.
//!
//! Every call is atomic: it does all that it says, or it is refused and changes nothing.
//!
//! ```
//! use std::time::Duration;
//!
//! use craftdex::Compiler;
//! use craftdex::define::{BookBuilder, GroupDef, RecipeDef};
//! use craftdex::workshop::{AllUnlocked, Crafter, Inventory};
//!
//! let smelt = RecipeDef::workshop("smelt", [GroupDef::new(2, "ore")]).result("ingot");
//! let smelt = smelt.time(Duration::from_secs(3));
//! let book = Compiler::new().builder(BookBuilder::new().recipe(smelt)).compile()?.into_book();
//! let mut bag = Inventory::new(&book, 6)?;
//! bag.add(&book.stack("ore", 5)?)?;
//!
//! let mut forge = Crafter::new(&book, &bag)?;
//! forge.queue(&mut bag, "smelt", 2, &AllUnlocked)?;
//! assert_eq!(bag.available(book.item("ore")?.id()), 1);
//! forge.update(&mut bag, Duration::from_secs(6))?;
//! assert_eq!(bag.count(book.item("ingot")?.id()), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crafter;
mod deep;
mod furnace;
mod inventory;
mod job;
mod planner;
mod player;
mod policy;
mod preview;
mod queue;
mod request;
mod save;
mod steps;
mod work;

pub use self::crafter::{CraftError, Crafter};
pub use self::furnace::{Furnace, FurnaceState};
pub use self::inventory::{Change, Inventory, InventoryError, Reservation};
pub use self::job::{Event, EventKind, Job, JobId, JobStatus};
pub use self::player::{Order, Workshop};
pub use self::preview::{AllUnlocked, InvalidReason, Preview, Status, Unlocks};
pub use self::save::{
    CrafterSave, FurnaceSave, InventorySave, SaveError, WorkshopSave, load, reload, save,
};
pub use crate::rules::TICK;
