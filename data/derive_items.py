#!/usr/bin/env python3
"""Writes java-items.json and bedrock-items.json beside this script.

Usage: derive_items.py MINECRAFT_DATA BEDROCK_DATA

MINECRAFT_DATA is the folder `data` of PrismarineJS/minecraft-data, and BEDROCK_DATA is a checkout
of pmmp/BedrockData.
"""

import argparse
import json
import re
import textwrap
from pathlib import Path
from typing import Any

Release = tuple[int, ...]
# By name: an item's stack size and its durability.
Items = dict[str, tuple[int, int]]

FIRST_JAVA_RELEASE = (1, 13)
# An item with a lower runtime id is a block.
FIRST_PLAIN_BEDROCK_ITEM = 256
# Releases for which minecraft-data has no list, or an older release's, and the one to use.
BORROWED_LISTS = {"1.13.1": "1.13.2", "1.21.2": "1.21.3", "1.21.7": "1.21.8"}
# The list of 1.20.5 gives every tool a durability of 1 or none. No tool changed in 1.21.
BORROWED_DURABILITY = {"1.20.5": "1.21", "1.20.6": "1.21"}


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def release(name: str) -> Release:
    return tuple(map(int, name.split(".")))


def item_lists(data: Path, edition: str) -> dict[str, Path]:
    """By release. Snapshots are left out."""
    versions = load(data / "dataPaths.json")[edition].items()
    return {
        name: data / paths["items"] / "items.json"
        for name, paths in versions
        if "items" in paths and re.fullmatch(r"[\d.]+", name)
    }


def read_items(path: Path) -> Items:
    # No item that wears stacks, though the lists of 1.16 to 1.18 say so of one.
    return {
        item["name"]: (1, item["maxDurability"])
        if item.get("maxDurability")
        else (item["stackSize"], 0)
        for item in load(path)
        if item["name"] != "air"
    }


def java(data: Path) -> dict[str, Any]:
    lists = item_lists(data, "pc")
    lists |= {name: lists[lender] for name, lender in BORROWED_LISTS.items()}
    names = sorted((name for name in lists if release(name) >= FIRST_JAVA_RELEASE), key=release)
    changes = []
    before: Items = {}
    for name in names:
        items = read_items(lists[name])
        if name in BORROWED_DURABILITY:
            lender = read_items(lists[BORROWED_DURABILITY[name]])
            items = {item: (size, lender[item][1]) for item, (size, _) in items.items()}
        changed = {item: items[item] for item in sorted(items) if items[item] != before.get(item)}
        removed = sorted(before.keys() - items.keys())
        if changed or removed:
            changes.append({"version": name, "removed": removed, "items": changed})
        before = items
    return {"newest": names[-1], "changes": changes}


def bedrock(data: Path, recording: Path) -> dict[str, Any]:
    lists = item_lists(data, "bedrock")
    newest = max(lists, key=release)
    legacy = load(recording / "r16_to_current_item_map.json")
    recorded = load(recording / "required_item_list.json")
    # Every variant of such a name became another item, as those of `log` did.
    aliases = {name for name, variants in legacy["complex"].items() if "0" in variants}
    items = read_items(lists[newest]).items()
    return {
        "newest": newest,
        "items": {
            name: facts for name, facts in sorted(items) if f"minecraft:{name}" not in aliases
        },
        "tags": {
            tag: [name for name in members if name not in aliases]
            for tag, members in load(recording / "item_tags.json").items()
        },
        "names": {
            "renamed": {old.lower(): new for old, new in legacy["simple"].items()},
            "split": {old.lower(): variants for old, variants in legacy["complex"].items()},
            "blocks": [
                name
                for name, item in recorded.items()
                if item["runtime_id"] < FIRST_PLAIN_BEDROCK_ITEM
            ],
        },
    }


def write(name: str, table: dict[str, Any]) -> None:
    credit = "Written by derive_items.py. README.md in this folder credits the sources."
    text = json.dumps({"//": credit} | table, separators=(", ", ":"))
    # A line ends only between two entries, so that each item stays on one.
    text = re.sub(r"\[(\d+), (\d+)\]", r"[\1,\2]", text)
    lines = textwrap.wrap(text, 100, break_long_words=False, break_on_hyphens=False)
    Path(__file__).with_name(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minecraft_data", type=Path)
    parser.add_argument("bedrock_data", type=Path)
    folders = parser.parse_args()
    write("java-items.json", java(folders.minecraft_data))
    write("bedrock-items.json", bedrock(folders.minecraft_data, folders.bedrock_data))


if __name__ == "__main__":
    main()
