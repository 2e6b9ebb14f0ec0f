//! A file that has been taken out of its pack, and is not yet parsed.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::json;
use super::json::{Document, Node, Read, Syntax};
use super::tree::{Tree, TreeFile};
use crate::define::{Code, File, Spot};
use crate::limits::MAX_PACK_FILE_BYTES;

pub(super) struct Raw {
    source: Arc<str>,
    /// Inside the source.
    pub path: String,
    bytes: Read<Vec<u8>>,
}

impl Raw {
    pub fn all(tree: &Tree<'_>, files: &[&TreeFile], most: u64) -> Read<Vec<Self>> {
        let (source, contents) = (tree.named("").source().clone(), tree.read_all(files, most)?);
        let raw = |(file, bytes): (&&TreeFile, _)| Self {
            source: source.clone(),
            path: tree.spell(&file.path),
            bytes,
        };
        Ok(files.iter().zip(contents).map(raw).collect())
    }

    /// One file, if the tree has it.
    pub fn at(tree: &Tree<'_>, path: &str) -> Read<Option<Self>> {
        Ok(Self::all(tree, tree.get(path).as_slice(), MAX_PACK_FILE_BYTES)?.pop())
    }

    /// The file without its text.
    pub fn named(&self) -> File {
        File::new(self.source.clone(), Some(self.path.clone()), String::new())
    }

    pub fn is_utf16(&self) -> bool {
        let marked = self.bytes.as_deref().ok().and_then(encoding_rs::Encoding::for_bom);
        marked.is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
    }

    /// The file, and whether it could be read as text.
    pub fn decode(&self) -> (File, Read<()>) {
        let (text, outcome) = match &self.bytes {
            Ok(bytes) => json::decode(bytes),
            Err(problem) => (String::new(), Err(problem.clone())),
        };
        (File::new(self.source.clone(), Some(self.path.clone()), text), outcome)
    }

    /// What `read` makes of JSON whose slips are not ours to tell of, such as a manifest.
    pub fn read_json<T>(&self, read: impl FnOnce(Node<'_>) -> Read<T>) -> (File, Read<T>) {
        let (file, decoded) = self.decode();
        let document =
            decoded.and_then(|()| Document::parse(&file, Syntax::TrailingCommas, &mut Vec::new()));
        let outcome = document.and_then(|document| read(Node::root(&document)));
        (file, outcome)
    }

    /// What `read` makes of a manifest in TOML.
    pub fn read_toml<M: DeserializeOwned, T>(&self, read: impl FnOnce(M) -> T) -> (File, Read<T>) {
        let (file, decoded) = self.decode();
        let unreadable = |cause: toml::de::Error| {
            let at = Spot(cause.span().map(|span| span.start as u32));
            Code::Syntax.at(at, format!("this manifest cannot be read: {}", cause.message()))
        };
        let outcome = decoded.and_then(|()| toml::from_str(file.text()).map_err(unreadable));
        (file, outcome.map(read))
    }
}
