//! The game and the mod loader that packs are read for. Every table of rules is looked up through
//! this.

use std::fmt;
use std::str::FromStr;

use super::game::{ALWAYS, Era, GameVersion, before, since};
use crate::define::{Dialect, PackRules};

/// A mod loader. It displays, and parses, as `forge`, `neoforge`, `fabric` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loader {
    /// Minecraft Forge.
    Forge,
    /// NeoForge, which up to 1.20.1 is Forge.
    NeoForge,
    /// Fabric, with its API.
    Fabric,
    /// No loader at all: the game as Mojang ships it.
    Unmodded,
}

/// Text that is no [`Loader`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected forge, neoforge, fabric or none")]
#[non_exhaustive]
pub struct LoaderError;

impl Loader {
    pub(super) const ALL: [Self; 3] = [Self::Forge, Self::NeoForge, Self::Fabric];

    /// That of its conditions and ingredients.
    pub(super) fn namespace(self) -> &'static str {
        ["forge", "neoforge", "fabric", "none"][self as usize]
    }

    pub(super) fn of_namespace(namespace: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|loader| loader.namespace() == namespace)
    }

    /// Fabric's conditions are part of its API, so whatever asks has that.
    fn built_in_mods(self) -> &'static [&'static str] {
        match self {
            Self::Forge => &["minecraft", "forge"],
            Self::NeoForge => &["minecraft", "neoforge"],
            Self::Fabric => &["minecraft", "fabricloader", "fabric", "fabric-api"],
            Self::Unmodded => &["minecraft"],
        }
    }

    /// Its part in a rule that it has in `era`.
    pub(super) const fn has(self, era: Era) -> Scope {
        Scope { loader: Some(self), era }
    }
}

impl FromStr for Loader {
    type Err = LoaderError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = Self::ALL.into_iter().chain([Self::Unmodded]);
        all.find(|loader| loader.namespace().eq_ignore_ascii_case(text)).ok_or(LoaderError)
    }
}

impl fmt::Display for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.namespace())
    }
}

/// Who has a rule, and when. It displays as `neoforge from 1.21.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scope {
    /// None for the game's own.
    pub loader: Option<Loader>,
    pub era: Era,
}

pub(super) const fn vanilla(era: Era) -> Scope {
    Scope { loader: None, era }
}

pub(super) const FORGE: Scope = Loader::Forge.has(ALWAYS);
pub(super) const OLD_FORGE: Scope = Loader::Forge.has(before(1, 20, 2));
pub(super) const NEOFORGE: Scope = Loader::NeoForge.has(since(1, 20, 2));
pub(super) const FABRIC: Scope = Loader::Fabric.has(ALWAYS);

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = self.loader.map_or("the game", Loader::namespace);
        if self.era == ALWAYS { f.write_str(owner) } else { write!(f, "{owner} {}", self.era) }
    }
}

/// Without a loader, every loader's rules count. It displays as `neoforge 1.21.1`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub game: GameVersion,
    pub loader: Option<Loader>,
}

impl Target {
    pub fn new(game: GameVersion, loader: Option<Loader>) -> Self {
        let is_forge = loader == Some(Loader::NeoForge) && !NEOFORGE.era.has(game);
        Self { game, loader: if is_forge { Some(Loader::Forge) } else { loader } }
    }

    pub fn is(self, era: Era) -> bool {
        era.has(self.game)
    }

    pub fn has(self, scope: Scope) -> bool {
        self.is(scope.era) && scope.loader.zip(self.loader).is_none_or(|(its, own)| its == own)
    }

    /// The mods that are always loaded, if a loader is chosen.
    pub fn built_in_mods(self) -> Option<&'static [&'static str]> {
        self.loader.map(Loader::built_in_mods)
    }

    pub fn pack_rules(self) -> PackRules {
        let owned = |ids: &[&str]| ids.iter().map(|&id| id.to_owned()).collect();
        PackRules {
            undefined_tags_are_empty: self.is(since(1, 18, 2).before(1, 21, 2)),
            unknown_items_break: true,
            implied_mods: self.built_in_mods().map(owned),
        }
    }

    /// Whether the game keeps its recipes in hash order.
    pub fn order_is_open(self) -> bool {
        self.is(before(1, 21, 2))
    }

    pub fn dialect(self) -> Dialect {
        if self.is(since(1, 20, 5)) { Dialect::Components } else { Dialect::Nbt }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.loader {
            Some(Loader::Unmodded) => write!(f, "unmodded {}", self.game),
            Some(loader) => write!(f, "{loader} {}", self.game),
            None => self.game.fmt(f),
        }
    }
}
