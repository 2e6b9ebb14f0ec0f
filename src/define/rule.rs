//! The special rules, and the roles that a book must fill for each.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::value::Data;

/// How items carry their data in a book, which decides the keys that special recipes read and
/// write.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Dialect {
    /// Item components such as `minecraft:dyed_color`, as from Java Edition 1.20.5.
    #[default]
    Components,
    /// NBT tags such as `display.color`, as from Java Edition 1.13 to 1.20.4.
    Nbt,
    /// Aux values and early NBT tags, as in the console game.
    Legacy,
}

impl Dialect {
    /// In the order of their numbers in an archive.
    pub(crate) const ALL: [Self; 3] = [Self::Components, Self::Nbt, Self::Legacy];

    /// The key under which armour has its trim.
    pub(crate) fn trim_key(self) -> &'static str {
        self.pick("minecraft:trim", "Trim")
    }

    /// The spelling of a key in this dialect. The legacy one spells keys as NBT does.
    pub(crate) fn pick<T>(self, component: T, tag: T) -> T {
        if self == Self::Components { component } else { tag }
    }
}

macro_rules! rules {
    ($($(#[$doc:meta])* $variant:ident $name:literal
        [$($required:literal),*] [$($optional:literal),*],)*) => {
        /// The rule of a special recipe: one whose result is computed from what the grid holds.
        ///
        /// A rule names roles, and the book says which items fill them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum Rule {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl Rule {
            /// In the order of their numbers in an archive, so a new rule goes last.
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The rule's name in a book file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The roles in their stored order, and how many of the first are required.
            pub(crate) fn roles(self) -> (&'static [&'static str], usize) {
                match self {$(
                    Self::$variant => {
                        (&[$($required,)* $($optional,)*], <[&str]>::len(&[$($required),*]))
                    }
                )*}
            }
        }
    };
}

rules! {
    /// Two worn items of one kind make one with the uses of both, and 5% more.
    Repair "repair" [] ["target"],
    /// Fuel, dyes and effect items make a firework star.
    FireworkStar "firework_star" ["fuel", "dye"]
        ["trail", "twinkle", "large_ball", "star", "creeper", "burst"],
    /// Dyes give a firework star its fade colours.
    FireworkFade "firework_fade" ["target", "dye"] [],
    /// A shell, one to three of fuel and any stars make rockets.
    FireworkRocket "firework_rocket" ["fuel", "shell"] ["star"],
    /// A filled map and empty maps make copies of it.
    MapCloning "map_cloning" ["map", "material"] [],
    /// A filled map ringed by material makes a map one scale up.
    MapExtending "map_extending" ["map", "material"] [],
    /// An input and material make another item that keeps the input's data.
    Transmute "transmute" ["input", "material"] [],
    /// Dyes blend into an item's colour.
    Dye "dye" ["target", "dye"] [],
    /// A source ringed by material passes its potion to the result.
    Imbue "imbue" ["source", "material"] [],
    /// Four items in a diamond make a pot that remembers them.
    DecoratedPot "decorated_pot" ["back", "left", "right", "front"] [],
    /// A patterned banner is copied onto a blank one.
    BannerCopy "banner_copy" ["banner"] [],
    /// A written book is copied onto blank ones.
    BookCopy "book_copy" ["source", "material"] [],
    /// A banner's patterns go onto a shield.
    ShieldDecoration "shield_decoration" ["target", "banner"] [],
    /// A dye turns a container into the one of that colour, contents and all.
    Recolor "recolor" ["target", "dye"] [],
    /// A flower gives a stew its effect.
    Stew "stew" ["flower", "bowl", "first", "second"] [],
    /// Dyes laid out around a banner add a pattern to it.
    BannerPattern "banner_pattern" ["banner", "dye"] ["emblem"],
    /// A smithing table turns a base into another item that keeps its data and wear.
    SmithingTransform "smithing_transform" ["base"] ["template", "addition"],
    /// A smithing table trims armour.
    SmithingTrim "smithing_trim" ["base", "template", "addition"] [],
    /// The [host's own code](crate::HostRules) decides, once the grid holds a trigger.
    Host "host" ["trigger"] ["others"],
}

impl Rule {
    /// The rule with this name in a book file.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }

    /// Whether the book names the result. The other rules make one of the items in the grid.
    pub(crate) fn needs_result(self) -> bool {
        use Rule::*;
        !matches!(
            self,
            Repair
                | FireworkFade
                | MapCloning
                | MapExtending
                | Transmute
                | Dye
                | BannerCopy
                | ShieldDecoration
                | Recolor
                | BannerPattern
                | SmithingTrim
                | Host
        )
    }

    /// Whether the book may name the result.
    pub(crate) fn takes_result(self) -> bool {
        !matches!(
            self,
            Self::Repair
                | Self::MapCloning
                | Self::Recolor
                | Self::BannerPattern
                | Self::SmithingTrim
                | Self::Host
        )
    }

    /// The keys that the rule reads from its options.
    pub(crate) fn options(self) -> &'static [&'static str] {
        match self {
            Self::Repair => &["curses"],
            Self::FireworkStar | Self::FireworkFade | Self::Dye => &["colors"],
            Self::Transmute => &["minMaterial", "maxMaterial", "addMaterialCount"],
            Self::BookCopy => &["minGeneration", "maxGeneration"],
            Self::BannerPattern => &["layouts"],
            Self::SmithingTrim => &["pattern"],
            Self::Host => &["name"],
            _ => &[],
        }
    }
}

/// How many slots of material a transmute takes.
pub(crate) fn material_range(options: &Data) -> RangeInclusive<usize> {
    let least = options.int("minMaterial").unwrap_or(1).clamp(1, 8);
    least as usize..=options.int("maxMaterial").unwrap_or(least).clamp(least, 8) as usize
}
