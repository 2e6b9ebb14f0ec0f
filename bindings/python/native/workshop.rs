//! The workshop and the furnace. A call waits for its turn only after it has let other threads run.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::book::Book;
use crate::error::detached;

fn turn<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyclass(frozen)]
pub struct Workshop(Mutex<craftdex_bindings::Workshop>);

#[pymethods]
impl Workshop {
    #[new]
    fn new(py: Python<'_>, book: &Book, options: &str) -> PyResult<Self> {
        detached(py, || craftdex_bindings::Workshop::new(book.0.book(), options))
            .map(|it| Self(it.into()))
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, book: &Book, text: &str, items_only: bool) -> PyResult<Self> {
        detached(py, || craftdex_bindings::Workshop::from_json(book.0.book(), text, items_only))
            .map(|it| Self(it.into()))
    }

    #[staticmethod]
    fn load(py: Python<'_>, book: &Book, path: PathBuf, items_only: bool) -> PyResult<Self> {
        detached(py, || craftdex_bindings::Workshop::load(book.0.book(), &path, items_only))
            .map(|it| Self(it.into()))
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        detached(py, || turn(&self.0).to_json())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        detached(py, || turn(&self.0).save(&path))
    }

    fn run(&self, py: Python<'_>, command: &str) -> PyResult<String> {
        detached(py, || turn(&self.0).run(command))
    }
}

#[pyclass(frozen)]
pub struct Furnace(Mutex<craftdex_bindings::Furnace>);

#[pymethods]
impl Furnace {
    #[new]
    fn new(py: Python<'_>, book: &Book, station: &str) -> PyResult<Self> {
        detached(py, || craftdex_bindings::Furnace::new(book.0.book(), station))
            .map(|it| Self(it.into()))
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, book: &Book, text: &str) -> PyResult<Self> {
        detached(py, || craftdex_bindings::Furnace::from_json(book.0.book(), text))
            .map(|it| Self(it.into()))
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        detached(py, || turn(&self.0).to_json())
    }

    fn run(&self, py: Python<'_>, command: &str) -> PyResult<String> {
        detached(py, || turn(&self.0).run(command))
    }
}
