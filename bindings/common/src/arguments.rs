//! A call's arguments, as a binding passes them.

use serde::de::DeserializeOwned;

use crate::Error;

/// The JSON was written by a binding, so an error names the field. Its column would mean nothing.
pub(crate) fn read_arguments<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let arguments = serde_path_to_error::deserialize(&mut reader).map_err(|cause| {
        let place = format!(" at line {} column {}", cause.inner().line(), cause.inner().column());
        Error::request(cause.to_string().trim_end_matches(&place))
    })?;
    reader.end()?;
    Ok(arguments)
}
