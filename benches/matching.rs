//! Matching grids through the public API, against the baselines of docs/performance.md.

#[path = "../tests/kit/mod.rs"]
mod kit;
mod support;

use std::cell::LazyCell;
use std::hint::black_box;

use craftdex::{Book, Grid, Station};
use criterion::{Bencher, Criterion, Throughput, criterion_group, criterion_main};
use rayon::prelude::*;

use self::support::memo::Memo;
use self::support::scan::Scan;
use self::support::stream::{Cell, Legacy, stream};
use self::support::{awkward, generated};

const GRIDS: usize = 65_536;
/// The reference matcher takes the stream this many grids at a time.
const REFERENCE_GRIDS: usize = 256;

struct Matchers<S, const SIDE: usize, const CELLS: usize> {
    station: Station,
    stream: Vec<[S; CELLS]>,
    scan: Scan<SIDE, CELLS>,
    memo: Memo<CELLS>,
}

#[inline]
fn index<S: Cell, const SIDE: usize>(station: &Station, slots: &[S]) -> Option<u32> {
    station.find(Grid::new(SIDE, slots).unwrap()).map(|found| found.recipe().index() as u32)
}

fn reference<S: Cell, const SIDE: usize>(station: &Station, slots: &[S]) -> Option<u32> {
    station
        .reference()
        .find(Grid::new(SIDE, slots).unwrap())
        .map(|found| found.recipe().index() as u32)
}

impl<S: Cell, const SIDE: usize, const CELLS: usize> Matchers<S, SIDE, CELLS> {
    /// Checks that all of them agree on every grid.
    fn new(book: &Book, grids: usize) -> Self {
        let station = book.station("crafting").unwrap();
        let (stream, scan) = (stream::<S, CELLS>(&station, grids), Scan::new(&station));
        let answers: Vec<_> =
            stream.par_iter().map(|slots| reference::<S, SIDE>(&station, slots)).collect();
        let matchers = Self { memo: Memo::new(&stream, answers), station, stream, scan };
        let mut batch = Vec::new();
        matchers.station.find_batch(&matchers.grids(), &mut batch);
        for (slots, batched) in matchers.stream.iter().zip(batch) {
            let batched = batched.map(|recipe| recipe.index() as u32);
            let found =
                [index::<S, SIDE>(&matchers.station, slots), matchers.scan.find(slots), batched];
            assert_eq!(
                found,
                [matchers.memo.find(slots); 3],
                "index, scan and batch against the reference"
            );
        }
        matchers
    }

    fn grids(&self) -> Vec<Grid<'_, S>> {
        self.stream.iter().map(|slots| Grid::new(SIDE, slots).unwrap()).collect()
    }

    fn time_batch(&self, bencher: &mut Bencher<'_>, threads: usize) {
        let (pool, grids, mut found) = (support::pool(threads), self.grids(), Vec::new());
        bencher.iter(|| pool.install(|| self.station.find_batch(black_box(&grids), &mut found)));
    }
}

/// Nothing is done with an answer. A branch on it would mispredict half the time, and the compiler
/// would give one to some matchers and not to others.
fn time<G>(bencher: &mut Bencher<'_>, stream: &[G], find: impl Fn(&G) -> Option<u32>) {
    bencher.iter(|| black_box(stream).iter().for_each(|slots| _ = black_box(find(slots))));
}

fn compare<S: Cell>(criterion: &mut Criterion, name: &str, book: fn() -> Book) {
    let all = LazyCell::new(|| Matchers::<S, 3, 9>::new(&book(), GRIDS));
    let mut group = support::group(criterion, &format!("match/{name}"), GRIDS);
    group.bench_function("index", |bencher| {
        let station = &all.station;
        time(bencher, &all.stream, |slots| index::<S, 3>(station, slots));
    });
    group.bench_function("memo", |bencher| {
        let memo = &all.memo;
        time(bencher, &all.stream, |slots| memo.find(slots));
    });
    group.bench_function("batch", |bencher| all.time_batch(bencher, 1));
    group.bench_function("batch-2-threads", |bencher| all.time_batch(bencher, 2));
    group
        .sample_size(10)
        .bench_function("scan", |bencher| time(bencher, &all.stream, |slots| all.scan.find(slots)));
    let mut part = 0;
    group.throughput(Throughput::Elements(REFERENCE_GRIDS as u64)).bench_function(
        "reference",
        |bencher| {
            let stream = &all.stream;
            bencher.iter(|| {
                part = (part + REFERENCE_GRIDS) % GRIDS;
                stream[part..][..REFERENCE_GRIDS]
                    .iter()
                    .filter_map(|slots| reference::<S, 3>(&all.station, slots))
                    .count()
            });
        },
    );
}

fn books(criterion: &mut Criterion) {
    support::books().into_iter().for_each(|(name, book)| compare::<u32>(criterion, name, book));
    compare::<Legacy>(criterion, "console", kit::console);
}

fn compare_with_scan<const SIDE: usize, const CELLS: usize>(
    criterion: &mut Criterion,
    name: &str,
    grids: usize,
    book: fn() -> Book,
) {
    let all = LazyCell::new(|| Matchers::<u32, SIDE, CELLS>::new(&book(), grids));
    let mut group = support::group(criterion, &format!("match/{name}"), grids);
    group.bench_function("index", |bencher| {
        time(bencher, &all.stream, |slots| index::<_, SIDE>(&all.station, slots))
    });
    group
        .bench_function("scan", |bencher| time(bencher, &all.stream, |slots| all.scan.find(slots)));
}

fn awkward_books(criterion: &mut Criterion) {
    compare_with_scan::<3, 9>(criterion, "one-class", 4096, awkward::one_class);
    compare_with_scan::<3, 9>(criterion, "one-bucket", 1024, awkward::one_bucket);
    compare_with_scan::<16, 256>(criterion, "tangled-16x16", 64, awkward::tangled_shapeless);
}

fn sizes(criterion: &mut Criterion) {
    for recipes in [1_000, 10_000, 100_000, 1_000_000] {
        let subject = LazyCell::new(|| {
            let station = kit::build(generated::source(recipes)).station("crafting").unwrap();
            let stream = stream::<u32, 9>(&station, GRIDS);
            let agree = |slots: &[u32; 9]| {
                index::<_, 3>(&station, slots) == reference::<_, 3>(&station, slots)
            };
            assert!(stream[..64].par_iter().all(agree));
            (station, stream)
        });
        support::group(criterion, &format!("match/size-{recipes}"), GRIDS).bench_function(
            "index",
            |bencher| {
                let (station, stream) = &*subject;
                time(bencher, stream, |slots| index::<_, 3>(station, slots));
            },
        );
    }
}

criterion_group!(benches, books, awkward_books, sizes);
criterion_main!(benches);
