package dev.craftdex;

import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What to craft from a grid.
 *
 * @param recipe one that the grid matches, or none for its winner
 * @param times the most crafts to make
 * @param seed what the recipe's chances are rolled with. With 0 only what is certain is given, and
 *     whatever may be consumed is.
 */
public record Order(Optional<Recipe> recipe, int times, long seed) {
  /** {@return up to so many crafts of the grid's winner, with fresh rolls} */
  public static Order upTo(int times) {
    return new Order(Optional.empty(), times, ThreadLocalRandom.current().nextLong() | 1);
  }

  /** {@return the same for the recipe that a player picked} */
  public Order withRecipe(Recipe picked) {
    return new Order(Optional.of(picked), times, seed);
  }

  /** {@return the same with rolls that can be repeated} */
  public Order withSeed(long newSeed) {
    return new Order(recipe, times, newSeed);
  }
}
