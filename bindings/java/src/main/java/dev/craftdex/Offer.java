package dev.craftdex;

/**
 * A recipe, and whether it can be made.
 *
 * @param recipe the recipe
 * @param verdict what the inventory allows
 */
public record Offer(Recipe recipe, Verdict verdict) {
  /** Whether an inventory holds a recipe's ingredients. */
  public enum Verdict {
    /** It does not. */
    MISSING,
    /** It does. */
    CRAFTABLE,
    /** The search for a workshop recipe spent the book's limit without an answer. */
    UNDECIDED
  }
}
