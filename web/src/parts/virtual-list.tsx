import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from "@tanstack/virtual-core";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

interface Props<T> {
  label: string;
  rows: T[];
  /** A guess at a row's height, in pixels. */
  rowHeight: number;
  children(row: T, position: number): ComponentChildren;
}

/** A scrolling list that draws only the rows in sight. It goes back to its top for new rows. */
export function VirtualList<T>({ label, rows, rowHeight, children }: Props<T>) {
  const scroller = useRef<HTMLElement>(null);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const options = {
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    onChange: redraw,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
  };
  const [list] = useState(() => new Virtualizer<HTMLElement, HTMLElement>(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), [list]);
  useLayoutEffect(() => list._willUpdate());
  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [rows]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section class="scroller" ref={scroller} aria-label={label} tabIndex={0}>
      <ul style={{ height: `${list.getTotalSize()}px` }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            data-index={index}
            ref={list.measureElement}
            style={{ top: `${start}px` }}
            aria-posinset={index + 1}
            aria-setsize={rows.length}
          >
            {children(rows[index] as T, index)}
          </li>
        ))}
      </ul>
    </section>
  );
}
