// A duplication loop, as a ring of its recipes around what it gains.

import type { LoopFinding, RecipeEntry } from "craftdex";
import { useMemo } from "preact/hooks";
import { useBook } from "../book/open-book";
import { Icon, ItemLinks, RecipeLink, recipeLink } from "../parts/item";
import { counted, kindOf, short } from "../text";

/** Of the ring, in hundredths of its box. */
const RADIUS = 40;

/** Each is followed, where it can be, by one that takes what it makes. */
function inTurn(recipes: RecipeEntry[]): RecipeEntry[] {
  const [ring, rest] = [recipes.slice(0, 1), recipes.slice(1)];
  while (rest.length > 0) {
    const made = new Set(ring.at(-1)?.outputs?.map(kindOf));
    const next = rest.findIndex(({ ingredients }) =>
      ingredients?.some(({ items }) => items.some((item) => made.has(item))),
    );
    ring.push(...rest.splice(Math.max(next, 0), 1));
  }
  return ring;
}

export function Loop({ loop }: { loop: LoopFinding }) {
  const book = useBook();
  const recipes = useMemo(
    () => inTurn(Object.keys(loop.recipes).flatMap((id) => book.details(id) ?? [])),
    [book, loop],
  );
  const degrees = (position: number) => (360 * position) / recipes.length;
  const [[gained = "", gain = 0] = [], ...more] = Object.entries(loop.gain);
  return (
    <article class="card loop">
      <div class="ring">
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <circle r={RADIUS} />
          {recipes.map(({ id }, position) => (
            <path
              key={id}
              d="M-2-2.5 2.5 0-2 2.5z"
              transform={`rotate(${degrees(position + 0.5)}) translate(0 ${-RADIUS})`}
            />
          ))}
        </svg>
        {recipes.map(({ id, result }, position) => (
          <a
            key={id}
            class="slot"
            href={recipeLink(id)}
            title={id}
            aria-label={id}
            style={{ "--angle": `${degrees(position)}deg` }}
          >
            <Icon item={result ? kindOf(result) : id} />
            <b class="count">{position + 1}</b>
          </a>
        ))}
        <span class="gain">
          <Icon item={gained} />
          <b>+{short(gain)}</b>
          {more.length > 0 && <small>and {more.length} more</small>}
        </span>
      </div>
      <dl>
        <dt>Each round gains</dt>
        <dd>
          <ItemLinks amounts={loop.gain} />
        </dd>
        <dt>It starts from</dt>
        <dd>
          <ItemLinks amounts={loop.seed} />
        </dd>
        <dt>Without any one of these, it ends</dt>
        <dd>
          <ol>
            {recipes.map(({ id }) => (
              <li key={id}>
                <RecipeLink recipe={id} />, {counted(loop.recipes[id] ?? 0, "time")}
              </li>
            ))}
          </ol>
        </dd>
      </dl>
    </article>
  );
}
