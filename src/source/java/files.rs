//! The files of a folder or a ZIP, behind one interface.

use std::io::{Cursor, Read as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::diag::{File, Problem, Report};
use crate::limits::{MAX_PACK_ENTRIES, MAX_PACK_FILE_BYTES};
use crate::source::input::unreadable;
use crate::source::json::Read;

/// Files by position. Each thread works on its own clone.
pub(super) trait Files: Clone + Send {
    /// As the folder or ZIP states it. No more than this is ever read.
    fn size(&self, position: usize) -> u64;

    fn open(&mut self, position: usize) -> Read<impl std::io::Read>;

    /// Room for a file, or none for one that will be refused.
    fn buffer(&self, position: usize) -> Vec<u8> {
        let size = self.size(position);
        Vec::with_capacity(if size > MAX_PACK_FILE_BYTES { 0 } else { size as usize + 1 })
    }

    /// Fills the file's [`buffer`](Self::buffer).
    fn read(&mut self, position: usize, mut bytes: Vec<u8>) -> Read<Vec<u8>> {
        let size = self.size(position);
        if size > MAX_PACK_FILE_BYTES {
            return Err(Problem::general(
                "limit",
                format!("the file is over the limit of {} MiB", MAX_PACK_FILE_BYTES >> 20),
            ));
        }

        self.open(position)?.take(size + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > size {
            Err(unreadable("it is longer than its listed size"))
        } else {
            Ok(bytes)
        }
    }
}

fn too_many() -> Problem {
    Problem::general("limit", format!("a pack holds at most {MAX_PACK_ENTRIES} files and folders"))
}

#[derive(Clone)]
pub(super) struct Folder(Arc<Vec<(PathBuf, u64)>>);

impl Folder {
    /// Also gives each file's path below `root`. Links are followed, except round a loop.
    pub fn open(root: &Path, named: &File, report: &mut Report) -> Read<(Vec<String>, Self)> {
        let (mut paths, mut files) = (Vec::new(), Vec::new());
        let visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for (count, entry) in WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(visible)
            .enumerate()
        {
            match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
                _ if count > MAX_PACK_ENTRIES => return Err(too_many()),
                Ok((metadata, entry)) if metadata.is_file() => {
                    paths.push(
                        entry
                            .path()
                            .strip_prefix(root)
                            .unwrap_or(entry.path())
                            .to_string_lossy()
                            .replace('\\', "/"),
                    );
                    files.push((entry.into_path(), metadata.len()));
                }
                Ok(_) => {}
                Err(cause) if cause.depth() == 0 => return Err(unreadable(cause)),
                Err(cause) => report.fault(
                    true,
                    named,
                    Problem::general("unreadable", format!("a part is left out: {cause}")),
                ),
            }
        }
        Ok((paths, Self(Arc::new(files))))
    }
}

impl Files for Folder {
    fn size(&self, position: usize) -> u64 {
        self.0[position].1
    }

    fn open(&mut self, position: usize) -> Read<impl std::io::Read> {
        std::fs::File::open(&self.0[position].0).map_err(unreadable)
    }
}

#[derive(Clone)]
pub(super) struct Zip<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Zip<'a> {
    /// Also gives each entry's path.
    pub fn open(bytes: &'a [u8]) -> Read<(Vec<String>, Self)> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| {
            unreadable(format_args!("the ZIP is damaged or cut short ({cause})"))
        })?;
        if archive.len() > MAX_PACK_ENTRIES {
            return Err(too_many());
        }
        let paths = archive
            .file_names()
            .map(|name| Ok(name.map_err(unreadable)?.trim_start_matches("./").replace('\\', "/")));
        Ok((paths.collect::<Read<_>>()?, Self(archive)))
    }
}

impl Files for Zip<'_> {
    fn size(&self, position: usize) -> u64 {
        self.0.by_index_data(position).map_or(0, |entry| entry.size())
    }

    fn open(&mut self, position: usize) -> Read<impl std::io::Read> {
        self.0.by_index(position).map_err(unreadable)
    }
}
