//! `pack.mcmeta`: the pack's format, its overlays and its filter.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use regex_lite::{Regex, RegexBuilder};

use crate::diag::Problem;
use crate::limits::MAX_FILTERS;
use crate::source::json::{Node, Object, Read};

/// Of one compiled pattern, in bytes.
const MAX_PATTERN_SIZE: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Meta {
    /// The format that the pack is read as.
    pub format: Option<u32>,
    /// The folders that apply, each with its layer, from 1.
    pub overlays: BTreeMap<String, usize>,
    pub filter: Filter,
}

/// Patterns for a namespace and a path. An absent one matches everything.
#[derive(Default)]
pub(super) struct Filter(Vec<[Option<Regex>; 2]>);

impl Filter {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hides(&self, namespace: &str, path: &str) -> bool {
        self.0.iter().any(|patterns| {
            patterns.iter().zip([namespace, path]).all(|(pattern, text)| {
                pattern.as_ref().is_none_or(|pattern| pattern.is_match(text))
            })
        })
    }
}

impl Meta {
    pub fn read(
        root: Node<'_>,
        chosen_format: Option<u32>,
        warnings: &mut Vec<Problem>,
    ) -> Read<Self> {
        let root = root.object()?;
        let list = |section: &str, key: &str| -> Read<Vec<Object<'_>>> {
            let list = root.optional(section, |section| {
                section.object()?.optional(key, |list| list.list_of(Node::object))
            })?;
            Ok(list.flatten().unwrap_or_default())
        };
        let format = chosen_format
            .or(root.optional("pack", |pack| highest_format(pack.object()?))?.flatten());
        let mut overlays = BTreeMap::new();
        for (layer, overlay) in (1..).zip(list("overlays", "entries")?) {
            let (directory, formats) =
                (overlay.required("directory", Node::text)?, formats(overlay, "formats")?);
            let Some(format) =
                format.filter(|format| formats.is_some_and(|formats| formats.contains(format)))
            else {
                continue;
            };
            overlays.insert(directory.to_owned(), layer);
            if chosen_format.is_none() {
                let message = format!(
                    "the overlay {directory:?} is applied, as for pack format {format}; \
                     --pack-format selects another"
                );
                warnings.push(Problem::new("overlay", overlay.at, message));
            }
        }
        let blocks = list("filter", "block")?;
        if let Some(extra) = blocks.get(MAX_FILTERS) {
            return Err(Problem::new(
                "limit",
                extra.at,
                format!("a filter has at most {MAX_FILTERS} entries"),
            ));
        }
        let block = |block: Object<'_>| {
            Ok([block.optional("namespace", pattern)?, block.optional("path", pattern)?])
        };
        Ok(Self {
            format,
            overlays,
            filter: Filter(blocks.into_iter().map(block).collect::<Read<_>>()?),
        })
    }
}

fn pattern(node: Node<'_>) -> Read<Regex> {
    RegexBuilder::new(node.text()?)
        .size_limit(MAX_PATTERN_SIZE)
        .build()
        .map_err(|cause| node.invalid(format!("this pattern cannot be used: {cause}")))
}

/// The major part of `107`, `107.1` or `[107, 1]`.
fn major(node: Node<'_>) -> Read<u32> {
    Ok(node.as_list().and_then(|mut parts| parts.next()).unwrap_or(node).number()? as u32)
}

/// From `min_format` and `max_format`, or else from the older field `key`.
fn formats(object: Object<'_>, key: &str) -> Read<Option<RangeInclusive<u32>>> {
    if let (Some(low), Some(high)) =
        (object.optional("min_format", major)?, object.optional("max_format", major)?)
    {
        return Ok(Some(low..=high));
    }
    object.optional(key, |node| match (node.as_object(), node.list_of(major).as_deref()) {
        (Some(range), _) => {
            Ok(range.required("min_inclusive", major)?..=range.required("max_inclusive", major)?)
        }
        (None, Ok(&[low, high])) => Ok(low..=high),
        (None, _) => major(node).map(|only| only..=only),
    })
}

fn highest_format(pack: Object<'_>) -> Read<Option<u32>> {
    Ok(formats(pack, "supported_formats")?
        .map(|formats| *formats.end())
        .max(pack.optional("pack_format", major)?))
}
