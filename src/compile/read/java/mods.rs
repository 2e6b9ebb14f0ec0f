//! Which mods a loader would load.

use std::collections::BTreeMap;

use version_compare::Version;

use super::find::{Found, SourcePacks};
use super::target::Target;
use crate::compile::report::Report;
use crate::define::Code;

/// A pack, and the version that it competes with if it came out of another jar.
struct ModVersion {
    found: Found,
    nested_version: Option<String>,
}

impl ModVersion {
    fn id(&self) -> Option<&str> {
        Some(self.found.manifests.first()?.ids.first()?)
    }

    fn beats(&self, other: &Self) -> bool {
        match (&self.nested_version, &other.nested_version) {
            (Some(own), Some(other)) => Version::from(own) > Version::from(other),
            (own, other) => own.is_none() && other.is_some(),
        }
    }
}

/// Leaves each source with the packs that are loaded, with inner jars below the jars around them.
/// Of an inner mod only the newest copy counts, and none if the mod is there by itself.
pub(super) fn settle(sources: &mut [SourcePacks], target: Target, report: &mut Report) {
    let mut candidates = Vec::new();
    for (source, contents) in sources.iter_mut().enumerate() {
        let mut add = |candidate| candidates.push((source, candidate));
        contents.packs.drain(..).for_each(|found| unfold(found, None, target, report, &mut add));
    }
    let mut best = BTreeMap::<String, usize>::new();
    for (position, (_, candidate)) in candidates.iter().enumerate() {
        let Some(id) = candidate.id() else { continue };
        let known = best.entry(id.to_owned()).or_insert(position);
        let rival = &candidates[*known].1;
        if *known != position
            && candidate.nested_version.is_none()
            && rival.nested_version.is_none()
        {
            let message = format!(
                "the mod {id:?} is also in {}, and both are read",
                rival.found.named.path()
            );
            report.warn(&candidate.found.named, Code::DuplicateMod.general(message));
        }
        if candidate.beats(rival) {
            *known = position;
        }
    }
    for (position, (source, candidate)) in candidates.into_iter().enumerate() {
        if candidate.nested_version.is_none()
            || candidate.id().is_none_or(|id| best[id] == position)
        {
            sources[source].packs.push(candidate.found);
        }
    }
}

fn unfold(
    mut found: Found,
    nested_version: Option<String>,
    target: Target,
    report: &mut Report,
    add: &mut impl FnMut(ModVersion),
) {
    if let Some(manifest) = found.manifests.first()
        && !found.manifests.iter().any(|manifest| manifest.counts_for(target))
    {
        let (path, owner) = (manifest.path, manifest.scopes[0]);
        let message =
            format!("{target} does not load this mod: its manifest {path} is for {owner}");
        report.warn(&found.named, Code::OtherLoader.general(message));
        return report.leave_out(&found.named, "a mod for another loader or version");
    }
    found.manifests.retain(|manifest| manifest.counts_for(target));
    for (jar, inner) in std::mem::take(&mut found.jars) {
        if jar.scopes.iter().any(|&scope| target.has(scope)) {
            let own = || inner.manifests.iter().find_map(|manifest| manifest.version.clone());
            let version = jar.version.or_else(own).unwrap_or_default();
            unfold(inner, Some(version), target, report, add);
        }
    }
    add(ModVersion { found, nested_version });
}
