//! The game that a book's packs were read for, and what is known of that game's own items.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::fluid_unit::FluidUnit;

/// The version of Java Edition and the mod loader that a book's packs were read for. It displays
/// as `1.21.1 (from the game's jar), with neoforge (from the mods' manifests)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    pub(crate) version: String,
    pub(crate) version_from: SettledBy,
    pub(crate) loader: Option<String>,
    pub(crate) loader_from: Option<SettledBy>,
    /// An archive without one has each mod's amounts as its files state them.
    #[serde(default)]
    pub(crate) fluid_unit: Option<FluidUnit>,
    /// The stations whose files count fluids in another unit, and that unit.
    #[serde(default)]
    pub(crate) converted_stations: BTreeMap<String, FluidUnit>,
    /// Sorted.
    #[serde(default)]
    pub(crate) unseen: Vec<Unseen>,
}

/// Something that decides the running game's recipes, and that a book's sources did not show. It
/// displays as a sentence that names the cure.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Unseen {
    /// The scripts of KubeJS or CraftTweaker.
    #[strum(to_string = "The pack's scripts were not run, so its real recipes may differ; \
                         compile a KubeJS export of the running game instead.")]
    Scripts,
    /// Mods that a launcher has yet to download.
    #[strum(to_string = "The pack's mods were not downloaded, so their recipes are missing; \
                         compile the installed pack, or a KubeJS export of it.")]
    Mods,
    /// All recipes but those of the crafting table, which minecraft-data lacks.
    #[strum(to_string = "minecraft-data has no furnace recipes, and none of other stations; \
                         compile the game's jar for those.")]
    OtherStations,
}

/// What told the version or the loader. An earlier variant overrules a later one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum SettledBy {
    /// The caller chose it.
    #[strum(to_string = "as chosen")]
    Option,
    /// The game's own jar is among the sources.
    #[strum(to_string = "from the game's jar")]
    GameJar,
    /// A KubeJS export states it.
    #[strum(to_string = "from the export")]
    Export,
    /// minecraft-data states it.
    #[strum(to_string = "from minecraft-data")]
    MinecraftData,
    /// A launcher's manifest states it.
    #[strum(to_string = "from the launcher's manifest")]
    Launcher,
    /// The mods' manifests allow it.
    #[strum(to_string = "from the mods' manifests")]
    Mods,
    /// The lowest pack's `pack.mcmeta` declares it.
    #[strum(to_string = "from pack.mcmeta")]
    PackMeta,
    /// It suits the folders, the spellings and the items of the lowest pack.
    #[strum(to_string = "from the lowest pack's files")]
    PackFiles,
}

impl Game {
    /// The version, such as `1.21.1`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// What told the version.
    pub fn version_from(&self) -> SettledBy {
        self.version_from
    }

    /// The mod loader, such as `forge`. The unmodded game has none, and neither has a book for
    /// which nothing told the loader.
    pub fn loader(&self) -> Option<&str> {
        self.loader.as_deref()
    }

    /// What told the loader, or that there is none. If nothing did, every loader's forms were read.
    pub fn loader_from(&self) -> Option<SettledBy> {
        self.loader_from
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.version, self.version_from)?;
        match (self.loader(), self.loader_from) {
            (Some(loader), Some(from)) => write!(f, ", with {loader} ({from})"),
            (None, Some(from)) => write!(f, ", without mods ({from})"),
            (_, None) => f.write_str(", with any loader"),
        }
    }
}

/// The game's own items, from the tables that come with craftdex. Whatever a source says of an
/// item beats them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct GameItems {
    /// The version that the table is of.
    pub version: String,
    /// By name, without the namespace. An item that is only known to exist has no facts.
    pub items: BTreeMap<String, Option<ItemLimits>>,
    /// Whether the game is no newer than the table, and so has no other items.
    pub is_complete: bool,
}

/// An item's stack size, and its durability or 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemLimits(pub u32, pub u32);
