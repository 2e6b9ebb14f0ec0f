//! The compiled form of a book: a header, and rkyv sections that are read in place.

mod check_index;
mod check_model;
mod error;
mod feature;
mod header;
mod unlocks;

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rkyv::api::high::to_bytes_in;
use rkyv::rancor::BoxedError;

pub use self::error::OpenError;
use self::feature::Feature;
use self::header::{Buffer, Header, Tag};
use self::unlocks::UnlockTable;
use crate::define::Rule;
use crate::index::rows::{ArchivedIndex, IndexTables};
use crate::index::station::StationIndex;
use crate::index::{self, INDEX_VERSION, Index};
use crate::limits::MAX_ARCHIVE_BYTES;
use crate::link::{Definitions, TestKinds};
use crate::model::{
    Added, ArchivedModel, HostRules, ItemRow, Layout, Member, Model, ModelColumns, ModelTables,
    RecipeRow,
};
use crate::value::{ItemId, Slot};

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
    pub stations: Vec<StationIndex<'a>>,
    pub bytes: &'a [u8],
    definitions: &'a [u8],
    /// Tells this book from others.
    pub checksum: u64,
    /// Labels as they are compared, sorted, with their items' positions. It is made on first use.
    pub labels: OnceLock<Vec<(String, usize)>>,
    unlocks: OnceLock<UnlockTable>,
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

    /// The same bytes, with the host's rules.
    pub fn reopen(self: &Arc<Self>, host: &HostRules, whole: Option<&Arc<Self>>) -> Self {
        let bytes = Box::new(Reopened(self.clone()));
        let storage =
            Storage { bytes, rebuilt: OnceLock::new(), host: host.clone(), whole: whole.cloned() };
        Self::try_new(storage, open).expect("these bytes have been opened before")
    }

    pub fn read(path: &Path) -> Result<Self, OpenError> {
        let mut file = std::fs::File::open(path)?.take(MAX_ARCHIVE_BYTES + 1);
        let mut start = Vec::new();
        file.by_ref().take(header::MAGIC.len() as u64).read_to_end(&mut start)?;
        if start != header::MAGIC {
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

    let archived = rkyv::access::<ArchivedModel, BoxedError>(header.section(Tag::MODEL))
        .map_err(|cause| damaged("model", &cause))?;
    let columns =
        ModelColumns::from_archived(archived).map_err(|column| damaged("model", &column))?;
    let added = Added {
        stations: added_rows(&header, Feature::Stations, Tag::STATIONS, columns.stations.len())?,
        usages: added_rows(&header, Feature::Usages, Tag::USAGES, columns.ingredients.len())?,
        odds: added_rows(&header, Feature::Odds, Tag::ODDS, columns.outputs.len())?,
        raw: header
            .section(Tag::RAW)
            .chunks_exact(size_of::<Member>())
            .map(bytemuck::pod_read_unaligned)
            .collect(),
    };
    let mut model = Model::new(columns, &added).map_err(|cause| damaged("model", &cause))?;
    model.host = storage.host.clone();
    check_model::check(&model).map_err(|table| damaged("model", &format_args!("bad {table}")))?;

    let index = if header.index_version == INDEX_VERSION && !header.section(Tag::INDEX).is_empty() {
        let archived = rkyv::access::<ArchivedIndex, BoxedError>(header.section(Tag::INDEX))
            .map_err(|cause| damaged("index", &cause))?;
        Index::from_archived(archived).map_err(|column| damaged("index", &column))?
    } else {
        check_model::check_for_indexing(&model)
            .map_err(|table| damaged("model", &format_args!("bad {table}")))?;
        storage.rebuilt.get_or_init(|| index::build(&model)).view()
    };
    check_index::check(&model, &index)
        .map_err(|table| damaged("index", &format_args!("bad {table}")))?;
    let stations = index.stations.iter().map(|row| StationIndex::new(&index, row)).collect();
    Ok(Views {
        model,
        index,
        stations,
        bytes,
        definitions: header.section(Tag::DEFINITIONS),
        checksum: header.checksum,
        labels: OnceLock::new(),
        unlocks: OnceLock::new(),
        whole: storage.whole.as_deref().map(Archive::views),
    })
}

/// The section of a feature, which has a row beside each of `len` in the model.
fn added_rows<T: bytemuck::Pod>(
    header: &Header<'_>,
    feature: Feature,
    tag: Tag,
    len: usize,
) -> Result<Vec<T>, OpenError> {
    match bytemuck::try_cast_slice(header.section(tag)) {
        _ if !header.features.contains(&feature) => Ok(Vec::new()),
        Ok(rows) if rows.len() == len => Ok(rows.to_vec()),
        _ => Err(OpenError::Damaged(format!(
            "in the {}: they are not those of the model",
            feature.name()
        ))),
    }
}

impl<'a> Views<'a> {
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

    /// Parsed only when the archive is used as a source.
    pub fn definitions(&self) -> Result<Definitions, OpenError> {
        check_model::check_for_indexing(&self.model)
            .map_err(|table| OpenError::Damaged(format!("in the model: bad {table}")))?;
        let json = if self.definitions.is_empty() { b"{}" } else { self.definitions };
        serde_json::from_slice(json)
            .map_err(|cause| OpenError::Damaged(format!("in the definitions: {cause}")))
    }
}

/// Gives nothing when the archive would be over the size limit.
pub(crate) fn write(
    model: ModelTables,
    added: &Added,
    index: IndexTables,
    definitions: Vec<u8>,
    tests: TestKinds,
) -> Option<Buffer> {
    let tables = [
        (None, Tag::RAW, bytemuck::cast_slice(&added.raw)),
        (Some(Feature::Stations), Tag::STATIONS, bytemuck::cast_slice::<_, u8>(&added.stations)),
        (Some(Feature::Usages), Tag::USAGES, bytemuck::cast_slice(&added.usages)),
        (Some(Feature::Odds), Tag::ODDS, bytemuck::cast_slice(&added.odds)),
    ];
    let tables = || tables.iter().filter(|(.., rows)| !rows.is_empty());
    // The last term is room for the header, padding and rkyv's own words.
    let size = model.view().byte_len()
        + tables().map(|(.., rows)| rows.len()).sum::<usize>()
        + index.view().byte_len()
        + definitions.len()
        + 4096;
    if size as u64 > MAX_ARCHIVE_BYTES {
        return None;
    }
    let has_extras = |row: &RecipeRow| row.layout() != Layout::Workshop && row.outputs.len > 1;
    let mut features: Vec<_> = tables().filter_map(|&(feature, ..)| feature).collect();
    features.extend(tests.has_lenient.then_some(Feature::LenientTests));
    let has_host_rules = model.specials.iter().any(|special| special.rule() == Rule::Host);
    features.extend((has_host_rules || tests.has_hosts).then_some(Feature::HostRules));
    features.extend(model.recipes.iter().any(has_extras).then_some(Feature::Extras));
    let mut writer = header::Writer::new(&features, 3 + tables().count(), size);
    writer.section(Tag::MODEL, |buffer| {
        to_bytes_in::<_, BoxedError>(&model.into_stored(), buffer).ok().map(drop)
    })?;
    writer.section(Tag::INDEX, |buffer| {
        to_bytes_in::<_, BoxedError>(&index.into_stored(), buffer).ok().map(drop)
    })?;
    writer.bytes(Tag::DEFINITIONS, &definitions);
    tables().for_each(|&(_, tag, rows)| writer.bytes(tag, rows));
    Some(writer.finish())
}
