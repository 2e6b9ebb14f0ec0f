// A grid that is filled by mouse, touch or keyboard.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useBook } from "../book/open-book";
import { Icon } from "../parts/item";
import { ItemPicker } from "../parts/item-search";
import { SlotGrid } from "../parts/recipe-card";

interface Props {
  width: number;
  /** Row by row. An empty cell is an empty text. */
  cells: string[];
  wrong: number[];
  onChange(cells: string[]): void;
  /** What is drawn beside it. */
  children: ComponentChildren;
}

export function CraftGrid({ width, cells, wrong, onChange, children }: Props) {
  const book = useBook();
  const [hand, setHand] = useState("");
  const [focus, setFocus] = useState(0);
  const [picking, setPicking] = useState<{ cell?: number; start?: string }>();
  const put = (cell: number, item: string) => onChange(cells.with(cell, item));

  function click(cell: number) {
    if (!hand && !cells[cell]) setPicking({ cell });
    else put(cell, cells[cell] === hand ? "" : hand);
  }

  function press(event: KeyboardEvent, cell: number) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    const neighbours = (event.currentTarget as HTMLElement).parentElement?.querySelectorAll(
      "button",
    );
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) neighbours?.[cell + step]?.focus();
    else if (event.key === "Delete" || event.key === "Backspace") put(cell, "");
    else if (/^\S$/u.test(event.key)) setPicking({ cell, start: event.key });
    else return;
    event.preventDefault();
  }

  function pick(item: string) {
    setHand(item);
    if (picking?.cell !== undefined) put(picking.cell, item);
  }

  function button(x: number, y: number) {
    const cell = y * width + x;
    const [item, isWrong] = [cells[cell], wrong.includes(cell)];
    const name = `Row ${y + 1}, column ${x + 1}: ${item ? book.label(item) : "empty"}${isWrong ? ", wrong" : ""}`;
    return (
      <button
        type="button"
        class={`slot ${isWrong ? "wrong" : ""}`}
        aria-label={name}
        title={name}
        tabIndex={cell === Math.min(focus, cells.length - 1) ? 0 : -1}
        onFocus={() => setFocus(cell)}
        onClick={() => click(cell)}
        onKeyDown={(event) => press(event, cell)}
      >
        {item && <Icon item={item} />}
      </button>
    );
  }

  return (
    <>
      <div class="drawing bench">
        <SlotGrid width={width} height={cells.length / width} cell={button} />
        {children}
      </div>
      <div class="toolbar">
        <button type="button" onClick={() => setPicking({})}>
          {hand ? (
            <>
              <Icon item={hand} /> In hand: <bdi>{book.label(hand)}</bdi>
            </>
          ) : (
            "Take an item"
          )}
        </button>
        <button type="button" disabled={!hand} onClick={() => setHand("")}>
          Put down
        </button>
        <button type="button" disabled={!cells.some(Boolean)} onClick={() => onChange([])}>
          Clear the grid
        </button>
      </div>
      <p class="hint">
        Choose a cell to fill it, and again to empty it. With a keyboard, the arrows move, typing
        searches and Delete empties.
      </p>
      {picking && (
        <ItemPicker start={picking.start} onPick={pick} onClose={() => setPicking(undefined)} />
      )}
    </>
  );
}
