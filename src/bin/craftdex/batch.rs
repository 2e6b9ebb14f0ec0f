//! One answer for each line of input, in order and in constant memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::Context;
use craftdex::query::{Answer, Answerer, RequestError, write_line};

use crate::outcome::Outcome;
use crate::output::Printer;
use crate::text;

const MAX_LINE_BYTES: usize = 1 << 20;

/// `answer` fails for a bad line.
pub fn run<'a>(
    path: &Path,
    out: &mut Printer,
    answerer: &mut Answerer<'a>,
    mut answer: impl FnMut(&mut Answerer<'a>, &str) -> Result<Answer<'a>, RequestError>,
) -> anyhow::Result<Outcome> {
    let named = || path.display().to_string();
    let input: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(named)?)
    };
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
        let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if out.is_closed() || limited.read_until(b'\n', &mut line).with_context(named)? == 0 {
            break;
        }
        let is_utf16 = number == 1 && matches!(line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        anyhow::ensure!(!is_utf16, "{} is UTF-16; save it as UTF-8", named());
        let bytes = line.strip_suffix(b"\n").unwrap_or(&line);
        let is_too_long = bytes.len() > MAX_LINE_BYTES;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let is_blank = !is_too_long && bytes.trim_ascii().is_empty();
        let answered = match str::from_utf8(bytes) {
            _ if is_too_long => Err(RequestError::new(format!(
                "it is over the limit of {} MiB",
                MAX_LINE_BYTES >> 20
            ))),
            _ if is_blank => Err(RequestError::new("it is empty")),
            Err(cause) => Err(RequestError::new(format!("it is not UTF-8 text: {cause}"))),
            Ok(request) => answer(answerer, request),
        };
        match answered {
            Ok(answer) => {
                for warning in answerer.warnings() {
                    text::warn(format_args!("warning: line {number}: {warning}"));
                }
                write_line(&mut reply, &answer)?;
            }
            Err(cause) => {
                write_line(&mut reply, &RequestError::new(format!("line {number}: {cause}")))?;
                // A blank line keeps the answers in step with the lines, but editors leave them
                // about.
                outcome = if is_blank { outcome } else { Outcome::Failed };
            }
        }
        out.write_all(&reply)?;
        if is_too_long {
            out.flush()?;
            input.skip_until(b'\n').with_context(named)?;
        }
    }
    Ok(outcome)
}
