//! What the linker is told of Java Edition. It is not with that edition's reader, since an
//! archive's packs are linked again even in a build without readers.

use super::link::GameFacts;

pub(crate) const JAVA: GameFacts = GameFacts {
    implied_mods: &["minecraft", "forge", "neoforge", "fabric", "fabricloader", "fabric-api"],
    blocks_without_items: &["wall_", "potted_"],
    container: "bucket",
};
