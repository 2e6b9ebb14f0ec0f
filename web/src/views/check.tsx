// What is wrong with the open packs, by kind and by mod.

import type { CheckAnswer } from "craftdex";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useBook } from "../book/open-book";
import { Empty, Select, Tabs } from "../parts/basics";
import { useAnswer } from "../parts/use-answer";
import { VirtualList } from "../parts/virtual-list";
import { change, link, param } from "../route";
import { partsOf, titled } from "../text";
import { Conflict, Remark, Skipped } from "./check-findings";
import { Loop } from "./check-loop";

interface Finding {
  mods: string[];
  card: JSX.Element;
}

const KINDS = {
  skipped: { height: 130, none: "Every recipe file was read" },
  conflicts: { height: 220, none: "No two recipes compete" },
  loops: { height: 400, none: "No loop duplicates an item" },
  warnings: { height: 100, none: "There are no other warnings" },
};
type Kind = keyof typeof KINDS;

function findingsOf(check: CheckAnswer): Record<Kind, Finding[]> {
  const modsOf = (...ids: string[]) => ids.map((id) => partsOf(id).mod);
  const keyOf = ({ source, file }: { source: string; file: string }) => `${source}\n${file}`;
  const byFile = Map.groupBy(check.diagnostics, keyOf);
  // A book file holds many recipes, and its diagnostics are not of one.
  const causesOf = (skipped: { source: string; file: string }) =>
    (skipped.file !== skipped.source && byFile.get(keyOf(skipped))) || [];
  const explained = new Set(check.skipped.flatMap(causesOf));
  const remarks = [
    ...check.diagnostics.filter((diagnostic) => !explained.has(diagnostic)),
    ...check.leftOut.map(({ source, path, reason }) => ({
      source,
      file: path,
      message: `Not read: ${reason}`,
    })),
  ];
  return {
    skipped: check.skipped.map((each) => ({
      mods: modsOf(each.id),
      card: <Skipped skipped={each} causes={causesOf(each)} />,
    })),
    conflicts: check.conflicts
      .toSorted((a, b) => Number(a.sameResult) - Number(b.sameResult))
      .map((each) => ({
        mods: modsOf(each.loser, ...each.beatenBy),
        card: <Conflict conflict={each} />,
      })),
    loops: check.loops.map((each) => ({
      mods: modsOf(...Object.keys(each.recipes)),
      card: <Loop loop={each} />,
    })),
    warnings: remarks.map((each) => ({
      mods: [/(?:^|\/)data\/([^/]+)\//.exec(each.file)?.[1] ?? ""],
      card: <Remark remark={each} />,
    })),
  };
}

function Findings({ check }: { check: CheckAnswer }) {
  const mod = param("mod");
  const all = useMemo(() => findingsOf(check), [check]);
  const mods = useMemo(
    () =>
      [
        ...new Set(
          Object.values(all)
            .flat()
            .flatMap((finding) => finding.mods),
        ),
      ]
        .filter(Boolean)
        .sort(),
    [all],
  );
  const lists = useMemo(
    () =>
      (Object.keys(KINDS) as Kind[]).map((kind) => ({
        kind,
        rows: all[kind].filter((finding) => !mod || finding.mods.includes(mod)),
      })),
    [all, mod],
  );
  const { kind = "skipped", rows = [] } =
    lists.find((list) => list.kind === param("show")) ??
    lists.find((list) => list.rows.length > 0) ??
    {};
  return (
    <>
      <div class="toolbar spread">
        <Tabs
          label="Findings"
          tabs={lists.map((list) => ({
            name: titled(list.kind),
            count: list.rows.length,
            isCurrent: list.kind === kind,
            href: link("check", { show: list.kind }),
          }))}
        />
        {(mods.length > 0 || mod) && (
          <Select
            label="Mod"
            value={mod}
            options={[["", "All mods"], ...mods.map((each): [string, string] => [each, each])]}
            onChange={(each) => change({ mod: each })}
          />
        )}
      </div>
      {kind === "loops" && check.loopsUndecided && (
        <p class="verdict">The search for loops gave up, so there may be more.</p>
      )}
      {rows.length > 0 ? (
        <VirtualList key={kind} label={titled(kind)} rows={rows} rowHeight={KINDS[kind].height}>
          {({ card }) => card}
        </VirtualList>
      ) : (
        <Empty title={KINDS[kind].none + (mod && ` in ${mod}`)} />
      )}
    </>
  );
}

export function Check() {
  const book = useBook();
  const { answer, error, isBusy } = useAnswer(() => book.engine.check(), [book]);
  return (
    <div class="check">
      {answer && !isBusy ? (
        <Findings check={answer} />
      ) : (
        <Empty title={error ? "The check failed" : "Looking for conflicts and loops…"}>
          {error}
        </Empty>
      )}
    </div>
  );
}
