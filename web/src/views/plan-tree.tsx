// Under each item of a plan, what it is made from.

import type { PlanBranch } from "craftdex";
import { useBook } from "../book/open-book";
import { ItemLink, recipeLink } from "../parts/item";
import { stationName } from "../text";

const SOURCES = {
  held: "have",
  gathered: "gather",
  made: "",
  madeAbove: "made above",
  earlierRound: "from an earlier round",
};

export function PlanTree({
  branches,
  onMark,
}: {
  branches: PlanBranch[];
  onMark(name: "raw" | "forbid", mark: string): void;
}) {
  const book = useBook();
  return (
    <ul class="tree">
      {branches.map((branch) => {
        const { depth, item, count, role, source, recipe } = branch;
        return (
          <li key={branch} style={{ "--depth": depth }}>
            <ItemLink item={item} count={count} />
            {(role === "fuel" || role === "tool") && <span class="badge">{role}</span>}
            {SOURCES[source] && <span class={`badge ${source}`}>{SOURCES[source]}</span>}
            {recipe && (
              <>
                <a class="badge" href={recipeLink(recipe)} title={recipe}>
                  <bdi>{stationName(book.recipes.get(recipe)?.station ?? "")}</bdi>
                </a>
                <span class="actions">
                  <button
                    type="button"
                    aria-label={`Mark as raw: ${book.label(item)}`}
                    onClick={() => onMark("raw", item)}
                  >
                    Mark as raw
                  </button>
                  <button
                    type="button"
                    aria-label={`Forbid ${recipe}`}
                    onClick={() => onMark("forbid", recipe)}
                  >
                    Forbid
                  </button>
                </span>
              </>
            )}
          </li>
        );
      })}
    </ul>
  );
}
