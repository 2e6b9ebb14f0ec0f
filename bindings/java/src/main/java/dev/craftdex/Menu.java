package dev.craftdex;

import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.List;

/** Some recipes of one book, such as a crafting table offers. Threads may share it. */
public final class Menu {
  private final Book book;
  private final Handle handle;

  Menu(Book book, Handle handle) {
    this.book = book;
    this.handle = handle;
  }

  Handle handle() {
    return handle;
  }

  /** {@return a menu of those of its recipes that are among others, such as the unlocked} */
  public Menu only(Collection<Recipe> recipes) {
    long[] ids = recipes.stream().mapToLong(Recipe::id).toArray();
    try (Call call = new Call()) {
      long list = call.copy(ids);
      MemorySegment out = call.word();
      return new Menu(
          book,
          handle.child(
              out,
              Native.MENU_FREE,
              menu -> Native.MENU_ONLY.call(menu, list, ids.length, out.address())));
    }
  }

  /** {@return the recipes that an inventory can make, in book order, and then any undecided} */
  public List<Offer> canMake(List<? extends Slot> inventory) {
    try (Call call = new Call()) {
      long slots = call.inventory(inventory);
      call.expectList(Structs.OFFER);
      call.run(
          handle,
          menu -> Native.CAN_MAKE.call(menu, slots, call.out(), call.capacity(), call.count()));
      return call.list(raw -> Structs.offer(book, raw));
    }
  }

  /** {@return how many crafts an inventory suffices for} Room for the results is not counted. */
  public long largestBatch(List<? extends Slot> inventory, Recipe recipe) {
    try (Call call = new Call()) {
      long slots = call.inventory(inventory);
      return call.run(handle, menu -> Native.LARGEST_BATCH.call(menu, slots, recipe.id()));
    }
  }

  /** {@return a tracker of these recipes, for an inventory that is still empty} */
  public Tracker tracker() {
    try (Call call = new Call()) {
      MemorySegment out = call.word();
      return new Tracker(
          book,
          handle.child(
              out, Native.TRACKER_FREE, menu -> Native.TRACKER_NEW.call(menu, out.address())));
    }
  }
}
