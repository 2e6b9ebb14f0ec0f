//! The game's own recipe types, and the versions that have each.

use crate::define::Refusal;
use crate::define::Rule::{self, *};
use crate::diag::{Problem, Spot, hint};
use crate::source::java::game::{ALWAYS, Era, before, since};
use crate::source::java::target::Target;

#[derive(Clone, Copy)]
pub(super) enum Reading {
    Shaped,
    Shapeless,
    /// At this station.
    Cooking(&'static str),
    Stonecutting,
    Brewing,
    /// With the versions in which the file names the rule's items.
    Special(Rule, Era),
}

/// When most special types got fields for their items.
pub(super) const FIELDS: Era = since(26, 1, 0);
const UNTIL_FIELDS: Era = before(26, 1, 0);

const fn special(rule: Rule) -> Reading {
    Reading::Special(rule, FIELDS)
}

const TYPES: [(&str, Era, Reading); 29] = [
    ("crafting_shaped", ALWAYS, Reading::Shaped),
    ("crafting_shapeless", ALWAYS, Reading::Shapeless),
    ("smelting", ALWAYS, Reading::Cooking("smelting")),
    ("blasting", since(1, 14, 0), Reading::Cooking("blasting")),
    ("smoking", since(1, 14, 0), Reading::Cooking("smoking")),
    ("campfire_cooking", since(1, 14, 0), Reading::Cooking("campfire")),
    ("stonecutting", since(1, 14, 0), Reading::Stonecutting),
    ("brewing", since(26, 3, 0), Reading::Brewing),
    ("smithing", since(1, 16, 0).before(1, 20, 0), Reading::Special(SmithingTransform, ALWAYS)),
    ("smithing_transform", since(1, 19, 4), Reading::Special(SmithingTransform, ALWAYS)),
    ("smithing_trim", since(1, 19, 4), Reading::Special(SmithingTrim, ALWAYS)),
    ("crafting_transmute", since(1, 21, 2), Reading::Special(Transmute, ALWAYS)),
    ("crafting_decorated_pot", since(1, 19, 4), special(DecoratedPot)),
    ("crafting_dye", FIELDS, special(Dye)),
    ("crafting_imbue", FIELDS, special(Imbue)),
    ("crafting_special_armordye", UNTIL_FIELDS, special(Dye)),
    ("crafting_special_tippedarrow", UNTIL_FIELDS, special(Imbue)),
    ("crafting_special_mapcloning", UNTIL_FIELDS, special(MapCloning)),
    ("crafting_special_mapextending", ALWAYS, special(MapExtending)),
    ("crafting_special_repairitem", ALWAYS, special(Repair)),
    ("crafting_special_firework_star", ALWAYS, special(FireworkStar)),
    ("crafting_special_firework_star_fade", ALWAYS, special(FireworkFade)),
    ("crafting_special_firework_rocket", ALWAYS, special(FireworkRocket)),
    ("crafting_special_bannerduplicate", ALWAYS, special(BannerCopy)),
    ("crafting_special_bookcloning", ALWAYS, special(BookCopy)),
    ("crafting_special_shielddecoration", ALWAYS, special(ShieldDecoration)),
    ("crafting_special_shulkerboxcoloring", before(1, 21, 2), special(Recolor)),
    ("crafting_special_suspiciousstew", since(1, 14, 0).before(1, 21, 2), special(Stew)),
    ("crafting_special_banneraddpattern", before(1, 14, 0), special(BannerPattern)),
];

/// The versions that have the type `minecraft:{name}`, and how to read it.
pub(super) fn named(name: &str) -> Option<(Era, Reading)> {
    TYPES.iter().find(|row| row.0 == name).map(|&(_, era, reading)| (era, reading))
}

/// How the target reads the type `minecraft:{name}`.
pub(super) fn find(name: &str, at: Spot, target: Target) -> Result<Reading, Refusal> {
    let message = match named(name) {
        Some((era, reading)) if target.is(era) => return Ok(reading),
        Some((era, _)) => {
            format!("{target} has no recipe type \"minecraft:{name}\"; the game has it {era}")
        }
        None => {
            let hint = hint(name, TYPES.iter().filter(|row| target.is(row.1)).map(|row| row.0));
            format!("there is no recipe type \"minecraft:{name}\"{hint}")
        }
    };
    let problem = Some(Problem::new("unknown-type", at, message));
    Err(Refusal { problem, ..Refusal::unsupported(format_args!("type minecraft:{name}")) })
}
