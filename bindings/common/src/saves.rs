//! Saves as text.

use craftdex::limits::MAX_FILE_BYTES;
use craftdex::workshop::SaveError;
use serde::de::DeserializeOwned;

pub(crate) fn parse_save<T: DeserializeOwned>(text: &str) -> Result<T, SaveError> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(SaveError::TooLarge);
    }
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|cause| SaveError::Malformed(cause.to_string()))
}
