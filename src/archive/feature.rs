//! What a reader must know to answer rightly from an archive.
//!
//! A reader ignores a section that it does not know. That is harmless for labels, but not for one
//! that changes answers, so an archive that has such a section names it as a feature. It is then of
//! format 2, and a reader that lacks the feature refuses it.

use super::error::OpenError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    /// Some station does not work as is usual for its name.
    Stations,
    /// Some data test counts an item's default data, or takes flags for numbers.
    LenientTests,
    /// Some input has a chance or takes wear.
    Usages,
    /// Some output has a chance.
    Odds,
    /// Some grid has more outputs than its result.
    Extras,
    /// Some recipe refers to a rule or a test of the host's.
    HostRules,
}

impl Feature {
    const ALL: [Self; 6] = [
        Self::Stations,
        Self::LenientTests,
        Self::Usages,
        Self::Odds,
        Self::Extras,
        Self::HostRules,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Stations => "stations",
            Self::LenientTests => "lenient-tests",
            Self::Usages => "usages",
            Self::Odds => "odds",
            Self::Extras => "extras",
            Self::HostRules => "host-rules",
        }
    }

    /// As the header has them: their names, with spaces between.
    pub fn spell(features: &[Self]) -> String {
        features.iter().map(|feature| feature.name()).collect::<Vec<_>>().join(" ")
    }

    pub fn parse(list: &[u8]) -> Result<Vec<Self>, OpenError> {
        let known = |name: &str| {
            let feature = Self::ALL.into_iter().find(|feature| feature.name() == name);
            feature.ok_or_else(|| OpenError::UnknownFeature(name.chars().take(64).collect()))
        };
        String::from_utf8_lossy(list).split_whitespace().map(known).collect()
    }
}
