//! What the caller says about how packs are read.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::{GameVersion, Loader};
use crate::compile::input::SourceBytes;
use crate::compile::read::Progress;
use crate::compile::report::Report;
use crate::define::{Code, File};

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub game: Option<GameVersion>,

    pub loader: Option<Loader>,
    /// Selects overlays.
    pub format: Option<u32>,
    /// From a recipe type to a station.
    pub aliases: BTreeMap<String, String>,
    /// The caller's own, lowest first.
    pub mappings: Vec<SourceBytes>,
    pub lacks_bundled_mappings: bool,
    pub progress: Option<Arc<Progress>>,
}

impl Settings {
    /// The files that it names.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.mappings.iter().filter_map(SourceBytes::path)
    }

    /// For a compile that read no pack. An archive's recipes have their stations and overlays
    /// already.
    pub fn warn_if_set(&self, report: &mut Report) {
        let options = [
            ("--alias", !self.aliases.is_empty()),
            ("--pack-format", self.format.is_some()),
            ("--mappings", !self.mappings.is_empty()),
            ("--no-mappings", self.lacks_bundled_mappings),
            ("--game", self.game.is_some()),
            ("--loader", self.loader.is_some()),
        ];
        for (option, is_set) in options {
            if is_set {
                let message =
                    format!("{option} has no effect, as it applies only while a data pack is read");
                report.warn(&File::default(), Code::UnusedOption.general(message));
            }
        }
    }
}
