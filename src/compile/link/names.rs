//! The checks on a name.

use crate::define::{Code, Problem, Spot};
use crate::limits::MAX_NAME_BYTES;

/// Checks the length of a name. `what` is the kind of thing named, with its article.
pub(super) fn check_length(name: &str, what: &str, at: Spot) -> Result<(), Problem> {
    match name.len() {
        0 => Err(Code::BadName.at(at, format!("the name of {what} is empty"))),
        1..=MAX_NAME_BYTES => Ok(()),
        _ => {
            Err(Code::Limit
                .at(at, format!("the name of {what} is longer than {MAX_NAME_BYTES} bytes")))
        }
    }
}

/// Checks a name that must be one item, without aux.
pub(super) fn check_item(name: &str, at: Spot) -> Result<(), Problem> {
    check_length(name, "an item", at)?;
    if name.starts_with('#') || name.contains('@') {
        let message = format!("{name:?} cannot name an item: # marks a tag, and @ an aux value");
        return Err(Code::BadName.at(at, message));
    }
    Ok(())
}
