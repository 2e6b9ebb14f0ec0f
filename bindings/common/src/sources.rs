//! From plain values to a compiler.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use craftdex::{Bundled, Compiler};
use serde::Deserialize;

use crate::Error;
use craftdex::query::read_arguments;

/// What a file is to the compiler.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// Recipes: a book file, an archive, or anything that holds packs.
    Recipes,
    /// An item catalog.
    Items,
    /// Machine mappings.
    Mappings,
}

/// One input of a compile.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// A file or a folder.
    Path(Role, &'a Path),
    /// A file's name and its bytes.
    Bytes(Role, &'a str, &'a [u8]),
    /// The name of a book that comes with craftdex.
    Bundled(&'a str),
}

impl Source<'_> {
    /// Stacks it on the compiler's sources.
    pub fn add_to(self, compiler: Compiler) -> Result<Compiler, Error> {
        Ok(match self {
            Self::Path(Role::Recipes, path) => compiler.source(path),
            Self::Path(Role::Items, path) => compiler.items(path),
            Self::Path(Role::Mappings, path) => compiler.mappings(path),
            Self::Bytes(Role::Recipes, name, bytes) => compiler.source_bytes(name, bytes),
            Self::Bytes(Role::Items, name, bytes) => compiler.items_bytes(name, bytes),
            Self::Bytes(Role::Mappings, name, bytes) => compiler.mappings_bytes(name, bytes),
            Self::Bundled(name) => compiler.bundled(Bundled::named(name).ok_or_else(|| {
                Error::request(format_args!(
                    "no book {name:?} is bundled; there are console, console-extended and workshop"
                ))
            })?),
        })
    }
}

/// Each field is a method of [`Compiler`].
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Options {
    game: Option<String>,

    loader: Option<String>,
    closed_catalog: bool,
    bundled_mappings: Option<bool>,
    strict: bool,
    deny_warnings: bool,
    mods: Vec<String>,
    aliases: BTreeMap<String, String>,
    pack_format: Option<u32>,
}

fn parsed<T: FromStr<Err: Display>>(option: &str, text: &str) -> Result<T, Error> {
    text.parse().map_err(|cause| Error::request(format_args!("the {option} {text:?}: {cause}")))
}

/// A compiler without sources, from the JSON object of its options.
pub fn compiler(options: &str) -> Result<Compiler, Error> {
    let options: Options = read_arguments(options)?;
    let mut compiler = Compiler::new()
        .closed_catalog(options.closed_catalog)
        .bundled_mappings(options.bundled_mappings.unwrap_or(true))
        .strict(options.strict)
        .deny_warnings(options.deny_warnings);
    if let Some(game) = options.game {
        compiler = compiler.game(parsed("game", &game)?);
    }
    if let Some(loader) = options.loader {
        compiler = compiler.loader(parsed("loader", &loader)?);
    }
    for (recipe_type, station) in options.aliases {
        compiler = compiler.alias(&recipe_type, station);
    }
    compiler = options.mods.into_iter().fold(compiler, Compiler::with_mod);
    Ok(options.pack_format.into_iter().fold(compiler, Compiler::pack_format))
}
