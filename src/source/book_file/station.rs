//! The stations of a book file.

use super::keys;
use crate::define::StationDef;

use crate::source::json::{Log, Node, Object, Read};

pub(super) fn declarations(book: Object<'_>, log: &mut Log<'_>) -> Vec<StationDef> {
    log.each_or_drop(book, "stations", declaration)
}

fn declaration(node: Node<'_>, log: &mut Log<'_>) -> Read<StationDef> {
    let object = node.object()?;
    let id = object.required("id", Node::name)?;
    log.check_keys(object, keys::Station::KEYS);
    let remainders = log.field(object, "remainders", Node::flag);
    Ok(StationDef {
        id,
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
