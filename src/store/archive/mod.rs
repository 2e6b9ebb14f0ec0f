//! The compiled form of a book: a header, and rkyv sections that are read in place.

mod absent;
mod check_index;
mod check_model;
mod error;
mod header;
mod mentions;
mod migrate;
mod unlocks;

use std::any::Any;
use std::io::Read;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rkyv::api::high::to_bytes_in;
use rkyv::rancor::BoxedError;

use self::absent::AbsentTable;
pub use self::error::OpenError;
pub(crate) use self::header::MAGIC;
use self::header::{Buffer, Header, Packed, SectionTag};
use self::mentions::Mentions;
use self::unlocks::UnlockTable;
use super::index;
use super::index::rows::{ArchivedIndex, IndexTables};
use super::index::station::{NarrowWeights, StationIndex};
use super::index::{INDEX_VERSION, Index};
use super::model::{Added, ArchivedModel, HostRules, ItemRow, Model, ModelColumns, ModelTables};
use crate::define::{Definitions, LegacyNames};
use crate::limits::MAX_ARCHIVE_BYTES;
use crate::value::id::MoveNo;
use crate::value::{ItemId, Slot, StationNo};

#[cfg(target_endian = "big")]
compile_error!(
    "craftdex reads its little-endian archives in place, so it needs a little-endian target"
);

const NEEDED_ALIGN: usize = 8;

type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

struct Storage {
    bytes: Bytes,
    /// The index, when the archive's own is of another version.
    rebuilt: OnceLock<IndexTables>,
    host: HostRules,
    whole: Option<Arc<Archive>>,
}

/// The bytes of an archive that is opened again.
struct Reopened(Arc<Archive>);

impl AsRef<[u8]> for Reopened {
    fn as_ref(&self) -> &[u8] {
        self.0.views().bytes
    }
}

/// A validated archive, which no query can make panic.
pub(crate) struct Views<'a> {
    pub model: Model<'a>,
    pub index: Index<'a>,
    pub bytes: &'a [u8],
    definitions: Packed<'a>,
    ways: Packed<'a>,
    absent_json: Packed<'a>,
    absent: OnceLock<AbsentTable>,
    /// Of a type that only the planner knows.
    for_planners: AssertUnwindSafe<OnceLock<Box<dyn Any + Send + Sync>>>,
    format: u32,
    /// Tells this book from others.
    pub checksum: u64,
    /// Labels as they are compared, sorted, with their items' positions. It is made on first use.
    pub labels: OnceLock<Vec<(String, usize)>>,
    pub made_up_labels: OnceLock<Vec<(String, usize)>>,
    pub variant_labels: OnceLock<ahash::AHashMap<String, (ItemId, u16)>>,
    unlocks: OnceLock<UnlockTable>,
    mentions: OnceLock<Mentions>,
    narrow_weights: OnceLock<Box<NarrowWeights>>,
    legacy_names: OnceLock<LegacyNames>,
    /// The book that this is a layer of changes to. Only that one has all the items.
    pub whole: Option<&'a Views<'a>>,
}

self_cell::self_cell!(
    pub(crate) struct Archive {
        owner: Storage,
        #[covariant]
        dependent: Views,
    }
);

impl Archive {
    /// Copies the bytes only if they are misaligned.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, OpenError> {
        let mut bytes: Bytes = Box::new(bytes);
        let given = (*bytes).as_ref();
        if !given.as_ptr().addr().is_multiple_of(NEEDED_ALIGN) {
            bytes = Box::new(aligned(given));
        }
        Self::try_new(
            Storage { bytes, rebuilt: OnceLock::new(), host: HostRules::new(), whole: None },
            open,
        )
    }

    /// Opens its bytes again, with the host's rules.
    pub fn reopen(self: &Arc<Self>, host: &HostRules, whole: Option<&Arc<Self>>) -> Self {
        let bytes = Box::new(Reopened(self.clone()));
        let storage =
            Storage { bytes, rebuilt: OnceLock::new(), host: host.clone(), whole: whole.cloned() };
        Self::try_new(storage, open).expect("these bytes have been opened before")
    }

    pub fn read(path: &Path) -> Result<Self, OpenError> {
        let mut file = std::fs::File::open(path)?.take(MAX_ARCHIVE_BYTES + 1);
        let mut start = Vec::new();
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start)?;
        if start != MAGIC {
            return Err(OpenError::NotAnArchive);
        }
        let size = file.get_ref().metadata()?.len();
        if size > MAX_ARCHIVE_BYTES {
            return Err(OpenError::TooLarge);
        }
        let mut buffer = Buffer::with_capacity(size as usize + 1);
        buffer.extend_from_slice(&start);
        buffer.extend_from_reader(&mut file)?;
        Self::from_bytes(buffer)
    }

    #[inline]
    pub fn views(&self) -> &Views<'_> {
        self.borrow_dependent()
    }
}

pub(crate) fn aligned(bytes: &[u8]) -> Buffer {
    let mut buffer = Buffer::with_capacity(bytes.len());
    buffer.extend_from_slice(bytes);
    buffer
}

fn open(storage: &Storage) -> Result<Views<'_>, OpenError> {
    let bytes = (*storage.bytes).as_ref();
    let header = Header::read(bytes)?;
    let damaged = |section: &str, cause: &dyn std::fmt::Display| {
        OpenError::Damaged(format!("in the {section}: {cause}"))
    };

    let archived = rkyv::access::<ArchivedModel, BoxedError>(header.section(SectionTag::MODEL))
        .map_err(|cause| damaged("model", &cause))?;
    let columns =
        ModelColumns::from_archived(archived).map_err(|column| damaged("model", &column))?;
    let game = Some(rows::<u8>(&header, SectionTag::GAME)?).filter(|json| !json.is_empty());
    let added = Added {
        stations: rows_beside(&header, SectionTag::STATIONS, "stations", columns.stations.len())?,
        usages: rows_beside(&header, SectionTag::USAGES, "usages", columns.ingredients.len())?,
        odds: rows_beside(&header, SectionTag::ODDS, "odds", columns.outputs.len())?,
        raw: rows(&header, SectionTag::RAW)?,
        fuels: rows(&header, SectionTag::FUELS)?,
        guessed_stacks: rows(&header, SectionTag::GUESSES)?,
        costs: rows(&header, SectionTag::COSTS)?,
        preferred: rows(&header, SectionTag::PREFERRED)?,
        game: game
            .as_deref()
            .map(serde_json::from_slice)
            .transpose()
            .map_err(|it| damaged("game", &it))?,
    };
    let mut model = Model::new(columns, &added).map_err(|cause| damaged("model", &cause))?;
    check_model::check(&model).map_err(|table| damaged("model", &format_args!("bad {table}")))?;
    let mut is_index_current = header.index_version == INDEX_VERSION;
    if header.format < header::FORMAT {
        let migrated = migrate::model(&model, added, header.section(SectionTag::DEFINITIONS));
        (model, is_index_current) = (migrated.model, is_index_current && migrated.keeps_index);
    }
    model.host = storage.host.clone();
    model.has_fuel |= storage.whole.as_ref().is_some_and(|whole| whole.views().model.has_fuel);

    let index = if is_index_current && !header.section(SectionTag::INDEX).is_empty() {
        let archived = rkyv::access::<ArchivedIndex, BoxedError>(header.section(SectionTag::INDEX))
            .map_err(|cause| damaged("index", &cause))?;
        Index::from_archived(archived).map_err(|column| damaged("index", &column))?
    } else {
        check_model::check_for_indexing(&model)
            .map_err(|table| damaged("model", &format_args!("bad {table}")))?;
        storage.rebuilt.get_or_init(|| index::build(&model)).view()
    };
    check_index::check(&model, &index)
        .map_err(|table| damaged("index", &format_args!("bad {table}")))?;
    Ok(Views {
        bytes,
        definitions: header.packed(SectionTag::DEFINITIONS),
        ways: header.packed(SectionTag::WAYS),
        absent_json: header.packed(SectionTag::ABSENT),
        format: header.format,
        checksum: header.checksum,
        whole: storage.whole.as_deref().map(Archive::views),
        ..Views::of_tables(model, index)
    })
}

fn rows_of<T: bytemuck::Pod>(section: Packed<'_>) -> Option<Vec<T>> {
    Some(section.unpack()?.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}

fn rows<T: bytemuck::Pod>(header: &Header<'_>, tag: SectionTag) -> Result<Vec<T>, OpenError> {
    rows_of(header.packed(tag))
        .ok_or_else(|| OpenError::Damaged("a section cannot be unpacked".into()))
}

/// A section that is absent, or has a row beside each of `len` in the model.
fn rows_beside<T: bytemuck::Pod>(
    header: &Header<'_>,
    tag: SectionTag,
    name: &str,
    len: usize,
) -> Result<Vec<T>, OpenError> {
    match rows(header, tag)? {
        rows if rows.is_empty() || rows.len() == len => Ok(rows),
        _ => Err(OpenError::Damaged(format!("in the {name}: they are not those of the model"))),
    }
}

impl<'a> Views<'a> {
    /// For tables that are in no archive yet.
    pub fn of_tables(model: Model<'a>, index: Index<'a>) -> Self {
        Self {
            model,
            index,
            bytes: &[],
            definitions: Packed::default(),
            ways: Packed::default(),
            absent_json: Packed::default(),
            absent: OnceLock::new(),
            for_planners: AssertUnwindSafe(OnceLock::new()),
            format: header::FORMAT,
            checksum: 0,
            labels: OnceLock::new(),
            made_up_labels: OnceLock::new(),
            variant_labels: OnceLock::new(),
            unlocks: OnceLock::new(),
            mentions: OnceLock::new(),
            narrow_weights: OnceLock::new(),
            legacy_names: OnceLock::new(),
            whole: None,
        }
    }

    pub fn station(&self, number: StationNo) -> StationIndex<'_> {
        StationIndex::new(&self.index, &self.index.stations[number], || {
            self.narrow_weights.get_or_init(|| self.index.narrow_weights())
        })
    }

    /// By node of the planner's graph: the move that is the usual way to it.
    /// The planner checks them.
    pub fn usual_ways(&self) -> Vec<MoveNo> {
        rows_of(self.ways).unwrap_or_default()
    }

    /// What all planners of the book share. The first to ask makes it.
    pub fn for_planners<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        let shared = self.for_planners.get_or_init(|| Box::new(make()));
        shared.downcast_ref().expect("the planner shares only one type")
    }

    #[inline]
    pub fn item(&self, item: ItemId) -> Option<&'a ItemRow> {
        self.index.position(item).map(|position| &self.model.items[position])
    }

    pub fn item_name(&self, item: ItemId) -> &'a str {
        self.item(item).map_or("", |row| self.model.str(row.name))
    }

    /// How many of a stack fit one slot. Nothing is known of an item that the book lacks.
    pub fn max_stack(&self, stack: &impl Slot) -> Option<u32> {
        let whole = self.whole.unwrap_or(self);
        Some(whole.model.max_stack(whole.item(stack.item())?, stack))
    }

    /// Bedrock Edition's, for a book of that edition. They are read on first use.
    pub fn legacy_names(&self) -> &LegacyNames {
        self.legacy_names.get_or_init(|| self.definitions().unwrap_or_default().base.bedrock.names)
    }

    /// Parsed only when the archive is used as a source.
    pub fn definitions(&self) -> Result<Definitions, OpenError> {
        check_model::check_for_indexing(&self.model)
            .map_err(|table| OpenError::Damaged(format!("in the model: bad {table}")))?;
        let damaged = |cause: &dyn std::fmt::Display| {
            OpenError::Damaged(format!("in the definitions: {cause}"))
        };
        let json = self.definitions.unpack().ok_or_else(|| damaged(&"they cannot be unpacked"))?;
        let json = if json.is_empty() { b"{}" } else { &*json };
        let mut definitions: Definitions =
            serde_json::from_slice(json).map_err(|cause| damaged(&cause))?;
        if self.format < header::FORMAT {
            migrate::definitions(&self.model, &mut definitions);
        }
        definitions.base.absent = self.absent().all().to_vec();
        Ok(definitions)
    }
}

/// The sections that are JSON.
#[derive(Default)]
pub(crate) struct Texts {
    definitions: Vec<u8>,
    absent: Vec<u8>,
}

impl Texts {
    pub fn of(definitions: &Definitions) -> serde_json::Result<Self> {
        let absent = Some(&definitions.base.absent).filter(|all| !all.is_empty());
        let absent = absent.map(serde_json::to_vec).transpose()?.unwrap_or_default();
        Ok(Self { definitions: serde_json::to_vec(definitions)?, absent })
    }
}

/// Gives nothing when the archive would be over the size limit.
pub(crate) fn write(
    model: ModelTables,
    added: &Added,
    index: IndexTables,
    ways: &[MoveNo],
    Texts { definitions, absent }: Texts,
) -> Option<Buffer> {
    let game = added.game.as_ref().and_then(|game| serde_json::to_vec(game).ok());
    let tables = [
        (SectionTag::DEFINITIONS, &definitions[..]),
        (SectionTag::RAW, bytemuck::cast_slice::<_, u8>(&added.raw)),
        (SectionTag::FUELS, bytemuck::cast_slice(&added.fuels)),
        (SectionTag::GUESSES, bytemuck::cast_slice(&added.guessed_stacks)),
        (SectionTag::STATIONS, bytemuck::cast_slice(&added.stations)),
        (SectionTag::USAGES, bytemuck::cast_slice(&added.usages)),
        (SectionTag::ODDS, bytemuck::cast_slice(&added.odds)),
        (SectionTag::COSTS, bytemuck::cast_slice(&added.costs)),
        (SectionTag::PREFERRED, bytemuck::cast_slice(&added.preferred)),
        (SectionTag::WAYS, bytemuck::cast_slice(ways)),
        (SectionTag::ABSENT, &absent),
        (SectionTag::GAME, game.as_deref().unwrap_or_default()),
    ];
    let is_too_large = |size: usize| size as u64 > MAX_ARCHIVE_BYTES;
    if tables.iter().any(|(_, rows)| is_too_large(rows.len())) {
        return None;
    }
    let tables = tables.into_iter().filter(|(_, rows)| !rows.is_empty());
    let tables = Vec::from_iter(tables.map(|(tag, rows)| (tag, Packed::compress(rows))));
    // The last term is room for the header, padding and rkyv's own words.
    let size = model.view().byte_len()
        + tables.iter().map(|(.., rows)| rows.len()).sum::<usize>()
        + index.view().byte_len()
        + 4096;
    if is_too_large(size) {
        return None;
    }
    let mut writer = header::Writer::new(2 + tables.len(), size);
    writer.section(SectionTag::MODEL, |buffer| {
        to_bytes_in::<_, BoxedError>(&model.into_stored(), buffer).ok().map(drop)
    })?;
    writer.section(SectionTag::INDEX, |buffer| {
        to_bytes_in::<_, BoxedError>(&index.into_stored(), buffer).ok().map(drop)
    })?;
    tables.iter().for_each(|(tag, rows)| writer.bytes(*tag, rows));
    Some(writer.finish())
}
