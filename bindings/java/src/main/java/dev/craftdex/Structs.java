package dev.craftdex;

import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/** The sizes and offsets of the structs in craftdex.h, whose tests pin them. */
final class Structs {
  static final long SLOT = 16;
  static final long OFFER = 16;
  static final long SOURCE = 32;
  static final long ORDER = 24;
  static final long EFFECT = 32;
  static final long TRANSFER = 20;

  private Structs() {}

  /** The kinds of craftdex_effect, in the order of their numbers. */
  enum Kind {
    TAKE,
    RESULT,
    EXTRA,
    REMAINDER,
    ADD_TO_CELL,
    ADD_TO_SLOT
  }

  record Effect(Kind kind, int place, Stack stack) {}

  /** The memory is zeroed, which is an empty slot. */
  static void writeSlot(MemorySegment memory, long at, Slot slot) {
    if (slot == null) {
      return;
    }
    memory.set(JAVA_INT, at, slot.item());
    memory.set(JAVA_INT, at + 4, within("count", slot.count(), Integer.MAX_VALUE));
    memory.set(JAVA_INT, at + 8, within("damage", slot.damage(), Integer.MAX_VALUE));
    memory.set(JAVA_CHAR, at + 12, (char) within("aux", slot.aux(), Character.MAX_VALUE));
    memory.set(JAVA_CHAR, at + 14, (char) (slot.hasData() ? 1 : 0));
  }

  /** C would read a negative number as a huge one, and craft from items that are not there. */
  static int within(String what, int value, int most) {
    if (value < 0 || value > most) {
      throw CraftdexException.badArgument(what + " is 0 to " + most + ", not " + value);
    }
    return value;
  }

  /** Frees the data, which is text of the library's or null. */
  static Stack stack(MemorySegment slot, long data) {
    String json = data == 0 ? Stack.NO_DATA : Native.takeText(data);
    return new Stack(
        slot.get(JAVA_INT, 0),
        slot.get(JAVA_INT, 4),
        slot.get(JAVA_CHAR, 12),
        slot.get(JAVA_INT, 8),
        json);
  }

  static Effect effect(MemorySegment raw) {
    Stack stack = stack(raw.asSlice(8), raw.get(JAVA_LONG, 24));
    return new Effect(Kind.values()[raw.get(JAVA_INT, 0)], raw.get(JAVA_INT, 4), stack);
  }

  static Offer offer(Book book, MemorySegment raw) {
    return new Offer(
        book.recipeOf(raw.get(JAVA_LONG, 0)), Offer.Verdict.values()[raw.get(JAVA_INT, 8)]);
  }

  static Transfer transfer(MemorySegment raw) {
    return new Transfer(place(raw, 0), place(raw, 8), raw.get(JAVA_INT, 16));
  }

  private static Place place(MemorySegment raw, long at) {
    return new Place(Place.Kind.values()[raw.get(JAVA_INT, at)], raw.get(JAVA_INT, at + 4));
  }

  static long order(Call call, Order order) {
    MemorySegment raw = call.bytes(ORDER);
    raw.set(JAVA_LONG, 0, order.recipe().map(Recipe::id).orElse(0L));
    raw.set(JAVA_INT, 8, within("times", order.times(), Integer.MAX_VALUE));
    raw.set(JAVA_LONG, 16, order.seed());
    return raw.address();
  }
}
