//! The books that come with craftdex.

use crate::compile::Compiler;

const CONSOLE: &[u8] = include_bytes!("../../../data/console.json");
const CONSOLE_EXTENDED: &[u8] = include_bytes!("../../../data/console-extended.json");
const WORKSHOP: &[u8] = include_bytes!("../../../data/workshop.json");
const WORKSHOP_ITEMS: &[u8] = include_bytes!("../../../data/workshop-items.json");

/// A book that comes with craftdex.
///
/// ```
/// let book = craftdex::Compiler::new().bundled(craftdex::Bundled::Console).compile()?.into_book();
/// assert_eq!(book.id(), "console");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Bundled {
    /// `console`: the crafting and smelting of the early console game.
    Console,
    /// `console-extended`: the same, with further recipes on top.
    ConsoleExtended,
    /// `workshop`: a few timed recipes without grids.
    Workshop,
}

impl Bundled {
    /// The one that the command line calls so.
    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Compiler {
    /// Adds a book that comes with craftdex.
    pub fn bundled(self, book: Bundled) -> Self {
        let name = book.name();
        match book {
            Bundled::Console => self.source_bytes(name, CONSOLE),
            Bundled::ConsoleExtended => {
                self.source_bytes(name, CONSOLE).source_bytes(name, CONSOLE_EXTENDED)
            }
            Bundled::Workshop => {
                self.items_bytes(name, WORKSHOP_ITEMS).source_bytes(name, WORKSHOP)
            }
        }
    }
}
