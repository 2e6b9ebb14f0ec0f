//! Standard output, whose reader may leave early, as `head` does.

use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

/// Once the reader has gone, it discards what it is given. So a command still runs to its end, and
/// its exit status is its own.
pub struct Printer {
    stdout: Option<BufWriter<Stdout>>,
}

impl Printer {
    pub fn new() -> Self {
        Self { stdout: Some(BufWriter::with_capacity(1 << 16, io::stdout())) }
    }

    pub fn is_closed(&self) -> bool {
        self.stdout.is_none()
    }

    fn attempt(
        &mut self,
        act: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.stdout.as_mut().map_or(Ok(()), act) {
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {
                self.stdout = None;
                Ok(())
            }
            outcome => outcome,
        }
    }
}

impl Write for Printer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|stdout| stdout.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}
