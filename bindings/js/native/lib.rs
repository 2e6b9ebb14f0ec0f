//! The WebAssembly module. The TypeScript in `src/` turns its JSON into plain values.

mod book;
mod compiler;
mod error;
mod menu;
mod workshop;
