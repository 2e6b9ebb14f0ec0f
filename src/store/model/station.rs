//! How a station works, as a row. All code that depends on a station reads this, and none its name.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};

use super::tables::{duration_of, words_of};
use crate::define::StationDef;

/// The rows are the archive's `stations` section, so this layout is frozen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StationRow {
    flags: u32,
    /// How many times as fast as usual fuel burns. With 0 a furnace needs none.
    pub fuel_speed: u32,
    /// 0 unless it is a cooking station.
    cooking_nanos: [u32; 2],
}

impl StationRow {
    const GRID_REMAINDERS: u32 = 1;
    const WORKSHOP_REMAINDERS: u32 = 2;
    const PLAYER_PICKS: u32 = 4;
    const ANCHORED: u32 = 8;
    const IN_MENU: u32 = 16;
    const MACHINE: u32 = 32;
    const RETIRED: u32 = 64;

    pub fn of(def: &StationDef) -> Self {
        let flags = [
            (def.grid_remainders.unwrap_or(true), Self::GRID_REMAINDERS),
            (def.workshop_remainders.unwrap_or(true), Self::WORKSHOP_REMAINDERS),
            (def.player_picks.unwrap_or(false), Self::PLAYER_PICKS),
            (def.anchored.unwrap_or(false), Self::ANCHORED),
            (def.in_menu.unwrap_or(false), Self::IN_MENU),
            (def.machine.unwrap_or(false), Self::MACHINE),
            (def.retired.unwrap_or(false), Self::RETIRED),
        ];
        Self {
            flags: flags.iter().map(|&(is_set, flag)| u32::from(is_set) * flag).sum(),
            fuel_speed: def.fuel_speed.unwrap_or(1),
            cooking_nanos: words_of(def.cooking_time.unwrap_or_default()),
        }
    }

    /// A station of this name that no source declares.
    pub fn usual(name: &str) -> Self {
        Self::of(&StationDef::usual(name))
    }

    #[inline]
    pub fn gives_grid_remainders(&self) -> bool {
        self.flags & Self::GRID_REMAINDERS != 0
    }

    #[inline]
    pub fn gives_workshop_remainders(&self) -> bool {
        self.flags & Self::WORKSHOP_REMAINDERS != 0
    }

    pub fn player_picks(&self) -> bool {
        self.flags & Self::PLAYER_PICKS != 0
    }

    pub fn is_anchored(&self) -> bool {
        self.flags & Self::ANCHORED != 0
    }

    pub fn is_in_menu(&self) -> bool {
        self.flags & Self::IN_MENU != 0
    }

    pub fn is_machine(&self) -> bool {
        self.flags & Self::MACHINE != 0
    }

    pub fn is_retired(&self) -> bool {
        self.flags & Self::RETIRED != 0
    }

    /// The time of a recipe that states none, if this is a cooking station.
    #[inline]
    pub fn cooking_time(&self) -> Option<Duration> {
        (self.cooking_nanos != [0, 0]).then(|| duration_of(self.cooking_nanos))
    }
}
