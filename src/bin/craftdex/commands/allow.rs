//! The findings that a pack's author has accepted.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use craftdex::limits::MAX_FILE_BYTES;

/// Each entry is one name or a pair, with its words in order and `minecraft:` left out.
#[derive(Default)]
pub struct Allowed(BTreeSet<String>);

fn entry<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut words: Vec<_> = words
        .into_iter()
        .flat_map(str::split_whitespace)
        .map(|word| word.strip_prefix("minecraft:").unwrap_or(word))
        .collect();
    words.sort_unstable();
    words.join(" ")
}

impl Allowed {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| path.display().to_string())?;
        ensure!(
            bytes.len() as u64 <= MAX_FILE_BYTES,
            "{} is over the limit of {} MiB",
            path.display(),
            MAX_FILE_BYTES >> 20
        );
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_malformed, "{} is not UTF-8 text", path.display());
        Ok(Self(
            text.lines()
                .map(|line| entry(line.split_whitespace().take_while(|word| !word.starts_with('#'))))
                .filter(|entry| !entry.is_empty())
                .collect(),
        ))
    }

    pub fn lists<const N: usize>(&self, names: [&str; N]) -> bool {
        self.0.contains(&entry(names))
    }
}
