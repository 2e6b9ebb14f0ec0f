//! "Did you mean" for misspelt names.

use std::cell::Cell;

/// The candidate most like `name`, if any is close enough to be the one that was meant.
/// Namespaces are left out of the comparison when the two agree or `name` has none.
fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (namespace, path) = name.split_once(':').unwrap_or(("", name));
    let reach = (path.len() / 3).clamp(1, 6);
    let distance = |candidate: &'a str| {
        let (left, right) = match candidate.split_once(':') {
            Some((other, rest)) if other == namespace || namespace.is_empty() => (path, rest),
            _ => (name, candidate),
        };
        let distance = (left.len().abs_diff(right.len()) <= reach)
            .then(|| strsim::osa_distance(left, right))?;
        (distance <= reach).then_some((distance, candidate))
    };
    candidates.into_iter().filter_map(distance).min().map(|(_, candidate)| candidate)
}

/// The end of a message about an unknown name: a suggestion, or nothing.
pub(crate) fn hint<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, candidates).map_or_else(String::new, |name| format!("; did you mean {name:?}?"))
}

/// Gives hints until a budget is spent, so that a source full of unknown names is still refused
/// quickly.
#[derive(Default)]
pub(crate) struct Suggestions {
    spent: Cell<usize>,
}

impl Suggestions {
    /// In pairs of characters compared.
    const BUDGET: usize = 200_000_000;

    pub fn hint<'a>(&self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
        let affordable = |candidate: &&str| {
            self.spent.set(self.spent.get().saturating_add(64 + name.len() * candidate.len()));
            self.spent.get() < Self::BUDGET
        };
        hint(name, candidates.into_iter().take_while(affordable))
    }
}
