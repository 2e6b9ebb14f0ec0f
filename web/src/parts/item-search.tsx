import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useBook } from "../book/open-book";
import { counted } from "../text";
import { Dialog, Empty } from "./basics";
import { ItemRow } from "./item";
import { VirtualList } from "./virtual-list";

interface Props {
  text: string;
  onText(text: string): void;
  /** Draws an item as a link or a button of the class `row`. */
  children(item: string): ComponentChildren;
}

/** The arrows go from the box through the rows, and Enter in the box takes the first. */
function steer(event: KeyboardEvent) {
  const stops = [
    ...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("input, .row"),
  ];
  const at = stops.indexOf(event.target as HTMLElement);
  if (event.key === "Enter" && at === 0) stops[1]?.click();
  else if (event.key === "ArrowDown") stops[at + 1]?.focus();
  else if (event.key === "ArrowUp") stops[at - 1]?.focus();
  else return;
  event.preventDefault();
}

export function ItemSearch({ text, onText, children }: Props) {
  const book = useBook();
  const found = useMemo(
    () => (text.trim() ? book.core.search(text).items.map(({ id }) => id) : book.items),
    [book, text],
  );
  return (
    <search class="item-search" onKeyDown={steer}>
      <input
        type="search"
        aria-label="Search items"
        placeholder="Search by name, @mod or #tag"
        maxLength={120}
        autofocus
        spellcheck={false}
        value={text}
        onInput={(event) => onText(event.currentTarget.value)}
      />
      <small role="status">{counted(found.length, "item")}</small>
      {found.length > 0 ? (
        <VirtualList label="Items" rows={found} rowHeight={48}>
          {children}
        </VirtualList>
      ) : (
        <Empty title="No item fits">Every word must be part of a name or an id. Try fewer.</Empty>
      )}
    </search>
  );
}

export function ItemPicker({
  start = "",
  onPick,
  onClose,
}: {
  start?: string;
  onPick(item: string): void;
  onClose(): void;
}) {
  const [text, setText] = useState(start);
  return (
    <Dialog title="Choose an item" onClose={onClose}>
      <ItemSearch text={text} onText={setText}>
        {(item) => (
          <button
            type="button"
            class="row"
            onClick={(event) => {
              onPick(item);
              event.currentTarget.closest("dialog")?.close();
            }}
          >
            <ItemRow item={item} />
          </button>
        )}
      </ItemSearch>
    </Dialog>
  );
}
