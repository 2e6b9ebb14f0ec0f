//! One answer for each line of input, in order and in constant memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, anyhow};

use crate::{Outcome, json};

const MAX_LINE_BYTES: usize = 1 << 20;

/// `answer` writes one line to its buffer, or fails because the line is bad.
pub fn run(
    path: &Path,
    out: &mut impl Write,
    mut answer: impl FnMut(&[u8], &mut Vec<u8>) -> anyhow::Result<()>,
) -> anyhow::Result<Outcome> {
    let named = || path.display().to_string();
    let input: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).with_context(named)?) };
    let mut input = BufReader::with_capacity(1 << 16, input);
    let (mut line, mut reply, mut outcome) = (Vec::new(), Vec::new(), Outcome::Success);
    for number in 1u64.. {
        // The next read may wait for a program that is itself waiting for the answers so far.
        // From the end, the search passes over one partial line, which is cheaper than `contains`.
        if input.buffer().iter().rfind(|&&byte| byte == b'\n').is_none() {
            out.flush()?;
        }
        line.clear();
        reply.clear();
        if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).with_context(named)? == 0 {
            break;
        }
        let text = line.strip_suffix(b"\n").unwrap_or(&line);
        let is_too_long = text.len() > MAX_LINE_BYTES;
        let answered = match text {
            _ if is_too_long => Err(anyhow!("it is over the limit of {} MiB", MAX_LINE_BYTES >> 20)),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] if number == 1 => {
                anyhow::bail!("{} is UTF-16; save it as UTF-8", named())
            }
            _ if text.trim_ascii().is_empty() => Err(anyhow!("it is empty")),
            _ => answer(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text), &mut reply),
        };
        match answered {
            Ok(()) => out.write_all(&reply)?,
            Err(cause) => {
                let message = format!("line {number}: {cause:#}").replace(" at line 1 column ", " at column ");
                json::line(out, &json::Object(vec![("error", message)]))?;
                outcome = Outcome::Failed;
            }
        }
        if is_too_long {
            out.flush()?;
            input.skip_until(b'\n').with_context(named)?;
        }
    }
    Ok(outcome)
}
