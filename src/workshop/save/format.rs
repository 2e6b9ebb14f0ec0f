//! What a reader must know to load a save rightly.
//!
//! A save that needs nothing beyond the first release keeps its first format, which every release
//! reads. Any other has the second, and lists its features ahead of the fields that they add, so
//! that a reader which lacks one refuses it by name.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub(super) enum Feature {
    /// Several jobs have set aside the same tool.
    SharedTools,
    /// A job uses one tool for all of its crafts, because that is its own remainder.
    ReusedTools,
    /// An inventory carries stacks that its book has no place for.
    StrandedItems,
    /// A reservation will wear a tool.
    WornTools,
    /// A crafter has rolls.
    Rolls,
    /// A job has the steps of a plan.
    Plans,
}

impl Feature {
    const ALL: [Self; 6] = [
        Self::SharedTools,
        Self::ReusedTools,
        Self::StrandedItems,
        Self::WornTools,
        Self::Rolls,
        Self::Plans,
    ];

    /// Those that are in use.
    pub fn list<const N: usize>(features: [(Self, bool); N]) -> Vec<Self> {
        features.into_iter().filter(|(_, is_used)| *is_used).map(|(feature, _)| feature).collect()
    }
}

impl From<Feature> for &'static str {
    fn from(feature: Feature) -> Self {
        match feature {
            Feature::SharedTools => "shared-tools",
            Feature::ReusedTools => "reused-tools",
            Feature::StrandedItems => "stranded-items",
            Feature::WornTools => "worn-tools",
            Feature::Rolls => "rolls",
            Feature::Plans => "plans",
        }
    }
}

impl TryFrom<String> for Feature {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|&feature| name == <&str>::from(feature));
        known.ok_or_else(|| {
            format!("it uses the feature {name:?}, which needs a later release of craftdex")
        })
    }
}
