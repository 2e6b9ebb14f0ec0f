package dev.craftdex;

import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Follows one inventory, and tells which recipes each change makes craftable or takes away. Its
 * calls take turns. Close it when its player leaves, or it is freed only when it is collected.
 */
public final class Tracker implements AutoCloseable {
  private final Book book;
  private Handle handle;

  Tracker(Book book, Handle handle) {
    this.book = book;
    this.handle = handle;
  }

  /** Takes note of what a slot now holds, and returns the verdicts that this changed. */
  public synchronized List<Offer> set(int position, Slot slot) {
    Structs.within("position", position, Integer.MAX_VALUE);
    try (Call call = new Call()) {
      MemorySegment raw = call.bytes(Structs.SLOT);
      Structs.writeSlot(raw, 0, slot);
      long data = call.data(slot);
      long changes =
          call.run(
              open(),
              tracker -> Native.TRACKER_SET_SLOT.call(tracker, position, raw.address(), data));
      return changes == 0 ? List.of() : offers(Native.TRACKER_CHANGES);
    }
  }

  /** Follows another menu of the same book, and returns the verdicts that this changed. */
  public synchronized List<Offer> setMenu(Menu menu) {
    Handle own = open();
    Native.checked(
        menu.handle()
            .use(other -> own.use(tracker -> Native.TRACKER_SET_MENU.call(tracker, other))));
    return offers(Native.TRACKER_CHANGES);
  }

  /** {@return what can be made now, as {@link Menu#canMake} lists it} */
  public synchronized List<Offer> list() {
    return offers(Native.TRACKER_LIST);
  }

  private List<Offer> offers(Native function) {
    try (Call call = new Call()) {
      call.expectList(Structs.OFFER);
      call.run(
          open(), tracker -> function.call(tracker, call.out(), call.capacity(), call.count()));
      return call.list(raw -> Structs.offer(book, raw));
    }
  }

  private Handle open() {
    if (handle == null) {
      throw new IllegalStateException("the tracker is closed");
    }
    return handle;
  }

  @Override
  public synchronized void close() {
    if (handle != null) {
      handle.free();
      handle = null;
    }
  }
}
