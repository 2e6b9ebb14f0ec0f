import { useState } from "preact/hooks";
import { useBook } from "../book/open-book";
import { amountsIn, MOST, spell } from "../counts";
import { amend, type Changes, change } from "../route";
import { SignButton } from "./basics";
import { ItemLink } from "./item";
import { ItemPicker } from "./item-search";

interface Props {
  /** The key of the address that holds the amounts. */
  name: string;
  adds: string;
  /** How many a new item starts with. */
  first: number;
  /** What else an edit changes. */
  resets?: Changes;
}

export function AmountsEditor({ name, adds, first, resets }: Props) {
  const [book, amounts] = [useBook(), amountsIn(name)];
  const [isPicking, setPicking] = useState(false);
  const withCount = (item: string, count: number) => ({
    ...resets,
    [name]: spell(new Map(amounts).set(item, count)),
  });
  const without = (item: string) => ({
    ...resets,
    [name]: spell(new Map([...amounts].filter(([each]) => each !== item))),
  });
  return (
    <>
      <ul class="amounts">
        {[...amounts].map(([item, count]) => (
          <li key={item}>
            <ItemLink item={item} />
            <input
              type="number"
              min={1}
              max={MOST}
              required
              aria-label={`How many of ${book.label(item)}`}
              value={count || ""}
              onInput={({ currentTarget }) =>
                amend(
                  withCount(
                    item,
                    Math.max(0, Math.min(MOST, Math.floor(Number(currentTarget.value)))),
                  ),
                )
              }
            />
            <SignButton
              label={`Remove ${book.label(item)}`}
              sign="×"
              onClick={() => change(without(item))}
            />
          </li>
        ))}
      </ul>
      <button type="button" onClick={() => setPicking(true)}>
        {adds}
      </button>
      {isPicking && (
        <ItemPicker
          onPick={(item) => change(withCount(item, (amounts.get(item) ?? 0) + first))}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}
