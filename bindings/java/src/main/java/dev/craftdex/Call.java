package dev.craftdex;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/** The native memory of one call, which is repeated if it needs item data or a longer list. */
final class Call implements AutoCloseable {
  private static final int FIRST_CAPACITY = 64;

  private final Arena arena = Arena.ofConfined();
  private final List<Runnable> dataSuppliers = new ArrayList<>(2);
  private final MemorySegment count = word();
  private MemorySegment list = MemorySegment.NULL;
  private long elementSize = 1;

  MemorySegment bytes(long size) {
    return arena.allocate(size, Long.BYTES);
  }

  MemorySegment word() {
    return bytes(Long.BYTES);
  }

  long text(String text) {
    if (text.indexOf('\0') >= 0) {
      throw CraftdexException.badArgument("text has a zero character at " + text.indexOf('\0'));
    }
    return arena.allocateFrom(text).address();
  }

  long copy(byte[] bytes) {
    return arena.allocateFrom(JAVA_BYTE, bytes).address();
  }

  long copy(int[] numbers) {
    return arena.allocateFrom(JAVA_INT, numbers).address();
  }

  long copy(long[] numbers) {
    return arena.allocateFrom(JAVA_LONG, numbers).address();
  }

  /** A craftdex_grid. */
  long grid(Grid grid) {
    Slot[] cells = grid.cells().toArray(new Slot[0]);
    MemorySegment struct = lend(cells);
    struct.set(JAVA_INT, 16, grid.width());
    struct.set(JAVA_INT, 20, Grid.height(grid.width(), cells.length));
    return struct.address();
  }

  /** A craftdex_slots. */
  long inventory(List<? extends Slot> inventory) {
    Slot[] slots = inventory.toArray(new Slot[0]);
    MemorySegment struct = lend(slots);
    struct.set(JAVA_LONG, 16, slots.length);
    return struct.address();
  }

  /** Both structs start with a pointer to the slots, and one to their data. */
  private MemorySegment lend(Slot[] slots) {
    MemorySegment raw = bytes(Structs.SLOT * slots.length);
    for (int i = 0; i < slots.length; i++) {
      Structs.writeSlot(raw, Structs.SLOT * i, slots[i]);
    }
    MemorySegment struct = bytes(24);
    struct.set(JAVA_LONG, 0, raw.address());
    dataSuppliers.add(
        () -> struct.set(JAVA_LONG, 8, copy(Arrays.stream(slots).mapToLong(this::data).toArray())));
    return struct;
  }

  long data(Slot slot) {
    return slot != null && slot.hasData() ? text(slot.data()) : 0;
  }

  /** Makes room for the list that the function answers with. */
  void expectList(long size) {
    elementSize = size;
    list = bytes(size * FIRST_CAPACITY);
  }

  long out() {
    return list.address();
  }

  long capacity() {
    return list.byteSize() / elementSize;
  }

  long count() {
    return count.address();
  }

  <T> List<T> list(Function<MemorySegment, T> reader) {
    List<T> elements = new ArrayList<>();
    for (long i = 0; i < count.get(JAVA_LONG, 0); i++) {
      elements.add(reader.apply(list.asSlice(i * elementSize, elementSize)));
    }
    return Collections.unmodifiableList(elements);
  }

  String listAsText() {
    return list.getString(0);
  }

  /** The function's outcome, which may still be a status. */
  long attempt(Handle handle, LongUnaryOperator function) {
    while (true) {
      long outcome = handle.use(function);
      if (outcome == Native.SHORT_BUFFER) {
        list = bytes(elementSize * count.get(JAVA_LONG, 0));
      } else if (outcome == Native.NEEDS_DATA && !dataSuppliers.isEmpty()) {
        dataSuppliers.forEach(Runnable::run);
        dataSuppliers.clear();
      } else {
        return outcome;
      }
    }
  }

  long run(Handle handle, LongUnaryOperator function) {
    return Native.checked(attempt(handle, function));
  }

  @Override
  public void close() {
    arena.close();
  }
}
