package dev.craftdex;

import java.util.Objects;

/**
 * Some items of one kind.
 *
 * @param item the item's number
 * @param count how many
 * @param aux its variant
 * @param damage how worn it is
 * @param data a JSON object
 */
public record Stack(int item, int count, int aux, int damage, String data) implements Slot {
  static final String NO_DATA = "{}";

  /** No items. */
  public static final Stack EMPTY = new Stack(0, 0);

  /** Refuses null data. */
  public Stack {
    Objects.requireNonNull(data, "data");
  }

  /** Plain items. */
  public Stack(int item, int count) {
    this(item, count, 0, 0, NO_DATA);
  }

  /** {@return the same items in another number} */
  public Stack withCount(int newCount) {
    return new Stack(item, newCount, aux, damage, data);
  }

  /** {@return the same items with other wear} */
  public Stack withDamage(int newDamage) {
    return new Stack(item, count, aux, newDamage, data);
  }

  /** {@return the same items with other data} */
  public Stack withData(String json) {
    return new Stack(item, count, aux, damage, json);
  }

  /** {@return whether there are no items} */
  public boolean isEmpty() {
    return item == 0 || count == 0;
  }

  @Override
  public boolean hasData() {
    return !data.equals(NO_DATA);
  }
}
