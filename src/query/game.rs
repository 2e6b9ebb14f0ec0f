//! The game that a book's packs were read for, as answers give it.

use serde::Serialize;

use crate::book::Book;
use crate::define::{Game, SettledBy};

/// What a book's packs were read for. All of it is null for a book without Java Edition's packs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReadFor<'a> {
    /// The version of Java Edition, such as `1.21.1`.
    pub game: Option<&'a str>,
    /// What told the version.
    pub game_from: Option<SettledBy>,
    /// The mod loader, such as `forge`. The unmodded game has none.
    pub loader: Option<&'a str>,
    /// What told the loader, or that there is none. If nothing did, every loader's forms were read.
    pub loader_from: Option<SettledBy>,
}

impl<'a> ReadFor<'a> {
    pub(super) fn of(book: &'a Book) -> Self {
        let game = book.game();
        Self {
            game: game.map(Game::version),
            game_from: game.map(Game::version_from),
            loader: game.and_then(Game::loader),
            loader_from: game.and_then(Game::loader_from),
        }
    }
}
