//! The files of earlier packs that a pack hides.

use std::cell::Cell;

use fancy_regex::{BytesMode, Regex, RegexBuilder};

use super::find::layout::{FOLDERS, FileKind};
use super::reader::Reader;
use crate::compile::read::json::{Node, Object, Read};
use crate::compile::report::Report;
use crate::define::{Code, File, Spot};
use crate::limits::MAX_FILTERS;

/// Of one compiled pattern, in bytes.
const MAX_PATTERN_SIZE: usize = 1 << 16;
/// For one pattern and one path. A look-ahead takes a few for each character.
const MAX_BACKTRACKS: usize = 20_000;

#[derive(Default)]
pub(super) struct PackFilter {
    blocks: Vec<Block>,
    /// The `pack.mcmeta`.
    pub file: File,
}

struct Block {
    /// For a namespace and a path. An absent one matches everything.
    patterns: [Option<Regex>; 2],
    at: Spot,
    /// Once it has run out of steps it is not tried again, so that it cannot stall a compile.
    has_given_up: Cell<bool>,
}

impl PackFilter {
    /// An entry that cannot be used is reported, and the rest still count.
    pub fn read(blocks: &[Object<'_>], reader: &mut Reader<'_>) -> Read<Self> {
        if let Some(extra) = blocks.get(MAX_FILTERS) {
            let message = format!("a filter has at most {MAX_FILTERS} entries");
            return Err(Code::Limit.at(extra.at, message));
        }
        let block = |block: &Object<'_>| {
            let patterns =
                [block.optional("namespace", pattern)?, block.optional("path", pattern)?];
            Ok(Block { patterns, at: block.at, has_given_up: false.into() })
        };
        warn_of_wrong_folder(blocks, reader);
        let usable = blocks
            .iter()
            .filter_map(|each| block(each).map_err(|problem| reader.object(problem)).ok());
        Ok(Self { blocks: usable.collect(), file: File::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn hides(&self, namespace: &str, path: &str) -> bool {
        self.blocks.iter().filter(|block| !block.has_given_up.get()).any(|block| {
            let matches = |pattern: &Regex, text: &str| {
                pattern
                    .is_match(text)
                    .inspect_err(|_| block.has_given_up.set(true))
                    .unwrap_or(false)
            };
            let mut pairs = block.patterns.iter().zip([namespace, path]);
            pairs.all(|(pattern, text)| {
                pattern.as_ref().is_none_or(|pattern| matches(pattern, text))
            })
        })
    }

    pub fn report_stalls(&self, report: &mut Report) {
        for block in self.blocks.iter().filter(|block| block.has_given_up.get()) {
            let message =
                "this pattern takes too many steps, so it may not hide all that it should";
            report.fault(true, &self.file, Code::Limit.at(block.at, message));
        }
    }
}

/// A filter for several versions names both folders.
fn warn_of_wrong_folder(blocks: &[Object<'_>], reader: &mut Reader<'_>) {
    let paths = || blocks.iter().filter_map(|block| block.get("path"));
    let naming = |is_read: bool| {
        let mut folders = FOLDERS.iter().filter(|folder| folder.kind == FileKind::Recipe);
        let folder = folders.find(|folder| reader.target.has(folder.scope) == is_read)?.path;
        Some((
            folder,
            paths().find(|path| path.as_text().is_some_and(|text| text.contains(folder))),
        ))
    };
    if let (Some((wrong, Some(path))), Some((right, None))) = (naming(false), naming(true)) {
        let message =
            format!("this hides nothing, as {} reads {right}, not {wrong}", reader.target);
        reader.warn(Code::WrongFolder.at(path.at(), message));
    }
}

/// Java's classes are ASCII unless a pattern says otherwise, and so are ids.
fn pattern(node: Node<'_>) -> Read<Regex> {
    RegexBuilder::new(node.text()?)
        .bytes_mode(BytesMode::Ascii)
        .backtrack_limit(MAX_BACKTRACKS)
        .delegate_size_limit(MAX_PATTERN_SIZE)
        .build()
        .map_err(|cause| node.invalid(format!("this pattern cannot be used: {cause}")))
}
