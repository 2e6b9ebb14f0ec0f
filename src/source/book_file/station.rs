//! The stations of a book file.

use super::keys;
use crate::define::StationDef;
use crate::diag::Problem;
use crate::source::json::{Log, Node, Object, Read};

pub(super) fn declarations(book: Object<'_>, log: &mut Log<'_>) -> Vec<StationDef> {
    let Some(value) = book.get("stations") else { return Vec::new() };
    // A book of the first release may have this key for a note of its own, and must still compile.
    let declares = |node: Node<'_>| node.as_object().is_some_and(|object| object.has("id"));
    if !value.as_list().is_some_and(|mut list| list.all(declares)) {
        let message =
            "\"stations\" is ignored, as it is not a list of objects that each have an \"id\"";
        log.warn(Problem::new("unknown-key", value.at(), message));
        return Vec::new();
    }
    log.each(book, "stations", declaration)
}

fn declaration(node: Node<'_>, log: &mut Log<'_>) -> Read<StationDef> {
    let object = node.object()?;
    log.check_keys(object, keys::Station::KEYS);
    let remainders = log.field(object, "remainders", Node::flag);
    Ok(StationDef {
        id: object.required("id", Node::name)?,
        grid_remainders: remainders,
        workshop_remainders: remainders,
        cooking_time: log.field(object, "cookingSeconds", Node::seconds),
        fuel_speed: log.field(object, "fuelSpeed", Node::amount),
        player_picks: log.field(object, "playerPicks", Node::flag),
        anchored: log.field(object, "anchored", Node::flag),
        in_menu: log.field(object, "inMenu", Node::flag),
        machine: log.field(object, "machine", Node::flag),
        retired: log.field(object, "retired", Node::flag),
        ..StationDef::default()
    })
}
