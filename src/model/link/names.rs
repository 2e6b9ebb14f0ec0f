//! The syntax of names.

use crate::limits::MAX_NAME_BYTES;
use crate::model::diagnostic::{Problem, Spot};
use crate::model::rows::ANY_AUX;

/// Splits `dye@4` into the item and its aux, which is `ANY_AUX` for `@*` and 0 when there is no `@`.
pub(crate) fn split_aux(text: &str) -> Result<(&str, u32), String> {
    match text.split_once('@') {
        None => Ok((text, 0)),
        Some((item, "*")) => Ok((item, ANY_AUX)),
        Some((item, aux)) => match aux.parse::<u16>() {
            Ok(aux) => Ok((item, aux.into())),
            Err(_) => Err(format!("the aux value in {text:?} must be * or a number from 0 to 65535")),
        },
    }
}

/// Checks the length of a name. `what` is the kind of thing named, with its article.
pub(super) fn check_length(name: &str, what: &str, at: Spot) -> Result<(), Problem> {
    match name.len() {
        0 => Err(Problem::new("bad-name", at, format!("the name of {what} is empty"))),
        1..=MAX_NAME_BYTES => Ok(()),
        _ => Err(Problem::new("limit", at, format!("the name of {what} is longer than {MAX_NAME_BYTES} bytes"))),
    }
}

/// Checks a name that must be one item, without aux.
pub(super) fn check_item(name: &str, at: Spot) -> Result<(), Problem> {
    check_length(name, "an item", at)?;
    if name.starts_with('#') || name.contains('@') {
        return Err(Problem::new(
            "bad-name",
            at,
            format!("{name:?} cannot name an item: # marks a tag, and @ an aux value"),
        ));
    }
    Ok(())
}
