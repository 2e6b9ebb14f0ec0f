package dev.craftdex;

/**
 * Where items lie.
 *
 * @param kind in the inventory or in the grid
 * @param index counted from 0
 */
public record Place(Kind kind, int index) {
  /** The two lists that a call was given. */
  public enum Kind {
    /** A slot of the inventory. */
    SLOT,
    /** A cell of the grid. */
    CELL
  }
}
