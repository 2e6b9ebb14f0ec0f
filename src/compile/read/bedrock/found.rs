//! The files of one source of Bedrock Edition.

use crate::compile::read::raw::Raw;
use crate::compile::read::tree::TreeFile;
use crate::define::{Base, File};

/// One behaviour pack, or one recording of a server's data.
#[derive(Default)]
pub(crate) struct BedrockPack {
    pub(super) named: File,
    /// The items, tags and legacy names of a recording.
    pub base: Base,
    /// Its files of many recipes each.
    pub(super) lists: Vec<Raw>,
    pub(super) recipes: Vec<Raw>,
    pub(super) items: Vec<Raw>,
    /// Whether the game passes over it, for a broken manifest.
    pub(super) is_ignored: bool,
}

/// The folder that holds the file, if the file has this name.
pub(super) fn holder<'a>(file: &'a TreeFile, name: &str) -> Option<&'a str> {
    file.path.strip_suffix(name).filter(|folder| folder.is_empty() || folder.ends_with('/'))
}
