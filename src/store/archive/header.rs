//! The fixed header, which is written outside rkyv. `src/README.md` lays it out.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};
use twox_hash::XxHash3_64;

use super::error::OpenError;

/// How an archive starts.
pub(crate) const MAGIC: [u8; 8] = *b"CRAFTDEX";
use crate::limits::MAX_ARCHIVE_BYTES;
use crate::store::index::INDEX_VERSION;

const SECTION_ALIGN: usize = 64;
/// Aligned to a cache line, which is more than reading needs.
pub(crate) type Buffer = rkyv::util::AlignedVec<SECTION_ALIGN>;
/// The only format that is written. [`migrate`](super::migrate) reads the earlier ones.
pub(super) const FORMAT: u32 = 3;
/// The checksum covers everything from here on.
const CHECKED_FROM: usize = 16;

/// How this build of rkyv lays out data: the alignment of a word, the size of a pointer and the
/// size of a vector.
const LAYOUT: [u8; 4] = [
    align_of::<rkyv::Archived<u32>>() as u8,
    size_of::<rkyv::Archived<usize>>() as u8,
    size_of::<rkyv::Archived<Vec<u32>>>() as u8,
    b'l',
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fixed {
    magic: [u8; 8],
    checksum: u64,
    format_version: u32,
    index_version: u32,
    layout: [u8; 4],
    sections: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct SectionTag([u8; 8]);

impl SectionTag {
    pub const MODEL: Self = Self(*b"model\0\0\0");
    pub const INDEX: Self = Self(*b"index\0\0\0");
    pub const DEFINITIONS: Self = Self(*b"defs\0\0\0\0");
    pub const STATIONS: Self = Self(*b"stations");
    pub const USAGES: Self = Self(*b"usages\0\0");
    pub const ODDS: Self = Self(*b"odds\0\0\0\0");
    pub const RAW: Self = Self(*b"raw\0\0\0\0\0");
    pub const FUELS: Self = Self(*b"fuels\0\0\0");
    pub const GUESSES: Self = Self(*b"guesses\0");
    pub const COSTS: Self = Self(*b"costs\0\0\0");
    pub const PREFERRED: Self = Self(*b"prefer\0\0");
    pub const WAYS: Self = Self(*b"ways\0\0\0\0");
    pub const ABSENT: Self = Self(*b"absent\0\0");
    pub const GAME: Self = Self(*b"game\0\0\0\0");
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Section {
    tag: SectionTag,
    offset: u32,
    len: u32,
}

impl Section {
    fn of<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        bytes.get(self.offset as usize..)?.get(..self.len as usize)
    }
}

pub(super) struct Header<'a> {
    pub checksum: u64,
    pub index_version: u32,
    pub format: u32,
    directory: &'a [Section],
    bytes: &'a [u8],
}

impl<'a> Header<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, OpenError> {
        let damaged = |cause: &str| OpenError::Damaged(cause.to_owned());
        if !bytes.starts_with(&MAGIC) {
            return Err(OpenError::NotAnArchive);
        }
        if bytes.len() as u64 > MAX_ARCHIVE_BYTES {
            return Err(OpenError::TooLarge);
        }
        let (fixed, rest) = bytes
            .split_at_checked(size_of::<Fixed>())
            .ok_or_else(|| damaged("it ends inside its header"))?;
        let fixed: Fixed = bytemuck::pod_read_unaligned(fixed);
        if fixed.checksum != XxHash3_64::oneshot(&bytes[CHECKED_FROM..]) {
            return Err(damaged("its checksum is wrong, so it was cut short or altered"));
        }
        match fixed.format_version {
            1..=FORMAT if fixed.layout == LAYOUT => {}
            ..=FORMAT => {
                return Err(damaged(
                    "its header names a format or a data layout that craftdex never wrote",
                ));
            }
            later => return Err(OpenError::Newer(later)),
        }
        let directory = rest.get(..(fixed.sections as usize).saturating_mul(size_of::<Section>()));
        let directory: Option<&[Section]> =
            directory.and_then(|directory| bytemuck::try_cast_slice(directory).ok());
        let directory = directory
            .filter(|directory| directory.iter().all(|section| section.of(bytes).is_some()));
        let directory = directory.ok_or_else(|| damaged("a section lies outside the file"))?;
        let Fixed { checksum, index_version, format_version: format, .. } = fixed;
        Ok(Self { checksum, index_version, format, directory, bytes })
    }

    pub fn packed(&self, tag: SectionTag) -> Packed<'a> {
        Packed { bytes: self.section(tag), is_compressed: self.format >= 3 }
    }

    /// An absent section is empty.
    pub fn section(&self, tag: SectionTag) -> &'a [u8] {
        self.directory
            .iter()
            .find(|section| section.tag == tag)
            .and_then(|section| section.of(self.bytes))
            .unwrap_or_default()
    }
}

/// A section that is not read in place. From format 3 it is one block of LZ4, after its size.
#[derive(Clone, Copy, Default)]
pub(super) struct Packed<'a> {
    bytes: &'a [u8],
    is_compressed: bool,
}

impl<'a> Packed<'a> {
    pub fn compress(bytes: &[u8]) -> Vec<u8> {
        lz4_flex::block::compress_prepend_size(bytes)
    }

    /// Gives nothing if it is damaged.
    pub fn unpack(self) -> Option<Cow<'a, [u8]>> {
        /// No block shrinks more.
        const BEST_RATIO: usize = 256;
        if self.bytes.is_empty() || !self.is_compressed {
            return Some(self.bytes.into());
        }
        let (size, block) = lz4_flex::block::uncompressed_size(self.bytes).ok()?;
        (size / BEST_RATIO <= block.len() && size as u64 <= MAX_ARCHIVE_BYTES).then_some(())?;
        Some(lz4_flex::block::decompress(block, size).ok()?.into())
    }
}

pub(super) struct Writer {
    buffer: Buffer,
    directory: Vec<Section>,
}

impl Writer {
    /// Exactly `sections` sections must follow.
    pub fn new(sections: usize, capacity: usize) -> Self {
        let mut buffer = Buffer::with_capacity(capacity);
        buffer.resize(size_of::<Fixed>() + sections * size_of::<Section>(), 0);
        Self { buffer, directory: Vec::new() }
    }

    pub fn bytes(&mut self, tag: SectionTag, bytes: &[u8]) {
        self.section(tag, |buffer| buffer.extend_from_slice(bytes));
    }

    pub fn section<T>(&mut self, tag: SectionTag, write: impl FnOnce(&mut Buffer) -> T) -> T {
        let offset = self.buffer.len().next_multiple_of(SECTION_ALIGN);
        self.buffer.resize(offset, 0);
        let written = write(&mut self.buffer);
        self.directory.push(Section {
            tag,
            offset: offset as u32,
            len: (self.buffer.len() - offset) as u32,
        });
        written
    }

    pub fn finish(mut self) -> Buffer {
        let sections = self.directory.len() as u32;
        let fixed = Fixed {
            magic: MAGIC,
            checksum: 0,
            format_version: FORMAT,
            index_version: INDEX_VERSION,
            layout: LAYOUT,
            sections,
        };
        let header = [bytemuck::bytes_of(&fixed), bytemuck::cast_slice(&self.directory)].concat();
        self.buffer[..header.len()].copy_from_slice(&header);
        let checksum = XxHash3_64::oneshot(&self.buffer[CHECKED_FROM..]);
        self.buffer[MAGIC.len()..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
        self.buffer
    }
}
