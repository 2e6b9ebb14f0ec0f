package dev.craftdex;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The matcher for one station's recipes. Any number of threads may share it. */
public final class Station {
  /** A critical call reads the Java array in place, and skips the switch of the thread's state. */
  private static final MethodHandle FIND_ITEMS =
      Library.link(
          "find_items",
          FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, ADDRESS, JAVA_INT, JAVA_INT),
          Linker.Option.critical(true));

  private static final int NO_MATCH = -11;

  private final Book book;
  private final Handle handle;

  Station(Book book, Handle handle) {
    this.book = book;
    this.handle = handle;
  }

  /**
   * The recipe that wins a grid of plain items. This is the fastest call, and allocates nothing.
   *
   * @param width the number of columns
   * @param items item numbers, row by row, with 0 for an empty cell
   */
  public Optional<Recipe> find(int width, int[] items) {
    return book.found(findItems(width, Grid.height(width, items.length), items));
  }

  /** {@return the recipe that wins a grid} */
  public Optional<Recipe> find(Grid grid) {
    try (Call call = new Call()) {
      long cells = call.grid(grid);
      return book.found(call.attempt(handle, station -> Native.FIND.call(station, cells)));
    }
  }

  private long findItems(int width, int height, int[] items) {
    int lane = handle.enter();
    try {
      return (long)
          FIND_ITEMS.invokeExact(handle.address(), MemorySegment.ofArray(items), width, height);
    } catch (Throwable cause) {
      throw Native.unchecked(cause);
    } finally {
      handle.leave(lane);
    }
  }

  /**
   * {@return the winners of plain grids that lie one after another} Many are spread over threads.
   */
  public List<Optional<Recipe>> findBatch(int width, int height, int[] items) {
    Grid.checkSize(width, height);
    if (items.length % (width * height) != 0) {
      throw CraftdexException.badArgument(
          items.length + " items are not whole grids of " + width + "x" + height);
    }
    int grids = items.length / (width * height);
    try (Call call = new Call()) {
      long cells = call.copy(items);
      MemorySegment out = call.bytes((long) Long.BYTES * grids);
      call.run(
          handle,
          station -> Native.FIND_BATCH.call(station, cells, width, height, grids, out.address()));
      return Arrays.stream(out.toArray(JAVA_LONG)).mapToObj(book::found).toList();
    }
  }

  /** {@return every recipe that matches, winner first} At a stonecutter, the player picks one. */
  public List<Recipe> findAll(Grid grid) {
    try (Call call = new Call()) {
      long cells = call.grid(grid);
      call.expectList(Long.BYTES);
      call.run(
          handle,
          station ->
              Native.FIND_ALL.call(station, cells, call.out(), call.capacity(), call.count()));
      return call.list(id -> book.recipeOf(id.get(JAVA_LONG, 0)));
    }
  }

  /** {@return what the result slot shows: one craft of the grid's winner} */
  public Optional<Stack> result(Grid grid) {
    return resultOf(grid, 0);
  }

  /** {@return one craft of this recipe, if the grid matches it} */
  public Optional<Stack> result(Grid grid, Recipe recipe) {
    return resultOf(grid, recipe.id());
  }

  private Optional<Stack> resultOf(Grid grid, long recipe) {
    try (Call call = new Call()) {
      long cells = call.grid(grid);
      MemorySegment out = call.bytes(Structs.SLOT);
      MemorySegment data = call.word();
      long status =
          call.attempt(
              handle,
              station -> Native.RESULT.call(station, cells, recipe, out.address(), data.address()));
      return matched(status)
          ? Optional.of(Structs.stack(out, data.get(JAVA_LONG, 0)))
          : Optional.empty();
    }
  }

  /** {@return what as many crafts as the grid's stacks allow take and give, if the grid matches} */
  public Optional<Craft> assemble(Grid grid, Order order) {
    try (Call call = new Call()) {
      long cells = call.grid(grid);
      long wanted = Structs.order(call, order);
      call.expectList(Structs.EFFECT);
      long times =
          call.attempt(
              handle,
              station ->
                  Native.ASSEMBLE.call(
                      station, cells, wanted, call.out(), call.capacity(), call.count()));
      return matched(times)
          ? Optional.of(Craft.of((int) times, call.list(Structs::effect)))
          : Optional.empty();
    }
  }

  /**
   * {@return a shift-click: as many crafts as there are items and room for, if the grid matches}
   */
  public Optional<Stowed> craftInto(Grid grid, List<? extends Slot> inventory, Order order) {
    try (Call call = new Call()) {
      long cells = call.grid(grid);
      long slots = call.inventory(inventory);
      long wanted = Structs.order(call, order);
      call.expectList(Structs.EFFECT);
      long times =
          call.attempt(
              handle,
              station ->
                  Native.CRAFT_INTO.call(
                      station, cells, slots, wanted, call.out(), call.capacity(), call.count()));
      return matched(times)
          ? Optional.of(Stowed.of((int) times, call.list(Structs::effect)))
          : Optional.empty();
    }
  }

  private static boolean matched(long outcome) {
    return outcome != NO_MATCH && Native.checked(outcome) >= 0;
  }
}
