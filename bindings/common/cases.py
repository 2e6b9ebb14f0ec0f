"""Records the command line's answers, for the tests of every binding to compare with.

Usage: cases.py CRAFTDEX FOLDER

For each book it writes NAME.cdx, NAME.requests and NAME.answers, the last two with one JSON value a
line. The real books are among them if CRAFTDEX_PACKS is set.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
Request = dict[str, Any]


class Subject(NamedTuple):
    name: str
    sources: list[str | Path]
    requests: list[Request]


def lines(path: Path) -> list[Request]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def matches(cases: Path) -> list[Request]:
    # A case may stand for any aux, and a grid cannot.
    grids = (json.dumps(case["grid"]).replace("@*", "@3") for case in lines(cases))
    return [{"query": "match", "grid": json.loads(grid), "all": True} for grid in grids]


def plans(cases: Path) -> Iterator[Request]:
    for case in lines(cases):
        yield {"query": "plan", "goal": case["goal"], "stock": case["stock"], "fuel": False}
        yield {"query": "can-make", "stock": case["stock"]}


def subjects() -> Iterator[Subject]:
    yield Subject("console", ["console"], lines(HERE / "requests.jsonl"))
    if "CRAFTDEX_PACKS" not in os.environ:
        return
    packs = Path(os.environ["CRAFTDEX_PACKS"])
    cases = packs.parent / "cases"
    yield Subject("extended", ["console-extended"], matches(cases / "console-recipes.jsonl"))
    yield Subject(
        "vanilla",
        [packs / "vanilla-26.2.zip", "--items", packs / "items-26.1.json"],
        matches(cases / "vanilla-26.2.jsonl"),
    )
    yield Subject(
        "bedrock",
        [packs / "bedrock-1.26.40.zip", "--items", packs / "bedrock-data-1.26.30.zip"],
        lines(HERE / "bedrock.jsonl"),
    )
    mods = [*(packs / "modded-1.21.1.list").read_text().split(), "fluid-tags-1.21.1.zip"]
    yield Subject(
        "modded",
        [*(packs / mod for mod in mods), "--items", packs / "items-1.21.1.json"],
        [{"query": "inspect", "name": case["id"]} for case in lines(cases / "machines.jsonl")],
    )
    for name in ("vanilla", "modded"):
        book = cases / "plans" / f"{name}.json"
        yield Subject(f"plans-{name}", [book], list(plans(book.with_suffix(".jsonl"))))


def record(craftdex: str, folder: Path, subject: Subject) -> None:
    archive = folder / f"{subject.name}.cdx"
    compile_it = [craftdex, "compile", *subject.sources, "-o", archive]
    subprocess.run(compile_it, check=True, capture_output=True)
    requests = "".join(json.dumps(request) + "\n" for request in subject.requests).encode()
    # Some requests are bad on purpose, so the exit status says nothing.
    asked = subprocess.run(
        [craftdex, "query", archive], input=requests, capture_output=True, check=False
    )
    if asked.stdout.count(b"\n") != len(subject.requests):
        sys.exit(f"{subject.name}: not every request was answered\n{asked.stderr.decode()}")
    archive.with_suffix(".requests").write_bytes(requests)
    # Only the command reads lines, and so can name one.
    answers = re.sub(rb'(?m)^{"error":"line \d+: ', b'{"error":"', asked.stdout)
    archive.with_suffix(".answers").write_bytes(answers)


def main(craftdex: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for subject in subjects():
        record(craftdex, folder, subject)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
