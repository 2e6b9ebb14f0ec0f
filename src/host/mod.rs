//! What a server does on its own slots: clicks in the recipe book, shift-clicks, the ticks of
//! furnaces and brewing stands, and what it tells its clients.

mod arrange;
pub(crate) mod brewing;
pub(crate) mod display;
mod furnace;
mod place;
mod shift_click;
mod slots;
mod tick;
mod transfer;
mod unlocks;

pub use self::arrange::Arrangement;
pub use self::brewing::BrewingCounters;
pub use self::display::{DisplayKind, RecipeDisplay};
pub use self::furnace::FurnaceCounters;
pub(crate) use self::furnace::HostFurnace;
pub use self::place::Placement;
pub use self::shift_click::{Deposit, ShiftClick};
pub(crate) use self::tick::Workplace;
pub use self::tick::{Edit, Tick};
pub use self::transfer::{Place, Transfer};
