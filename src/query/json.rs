//! JSON as answers are written: one line each, with keys in a fixed order.

use std::io::{self, Write};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};

/// Also escapes what JSON allows raw but a terminal acts on: control characters, and those that
/// reorder or break a line.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // Without an early exit, this is a few vector instructions.
        if text.bytes().fold(0, u8::max) < 0x7f {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match c {
            '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                write!(out, "\\u{:04x}", u32::from(c))
            }
            _ => write!(out, "{c}"),
        })
    }
}

/// Writes an answer or an error as one line of JSON, in which no name can steer a terminal.
pub fn write_line(out: &mut impl Write, answer: &impl Serialize) -> io::Result<()> {
    answer.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Escaping))?;
    out.write_all(b"\n")
}

/// For serde: pairs as an object, in their order.
pub(super) fn as_object<K: Serialize, V: Serialize, S: Serializer>(
    pairs: &[(K, V)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// The `query` field of a request, which has been read by the time that the rest is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "IgnoredAny")]
pub(super) struct QueryField;

impl From<IgnoredAny> for QueryField {
    fn from(_: IgnoredAny) -> Self {
        Self
    }
}
