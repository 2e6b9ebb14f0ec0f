package dev.craftdex;

import java.util.List;
import java.util.Map;

/**
 * How to reach a goal, or what to gather for it. Counts are by item name.
 *
 * @param status whether the stock suffices
 * @param optimal whether it is proved that no plan has fewer crafts
 * @param certain whether the steps work whatever the dice say
 * @param mayBeMore with {@code max}, whether it is not proved that the stock allows no more
 * @param crafts how many there are in all
 * @param seconds how long they take, one after another
 * @param steps in order
 * @param goal what is held at the end
 * @param missing what to gather
 * @param reasons why each of those is gathered
 * @param leftovers what is held at the end besides the goal
 * @param unknown names in the stock that the book lacks
 */
public record Plan(
    Status status,
    boolean optimal,
    boolean certain,
    boolean mayBeMore,
    long crafts,
    double seconds,
    List<Step> steps,
    Map<String, Long> goal,
    Map<String, Long> missing,
    Map<String, Reason> reasons,
    Map<String, Long> leftovers,
    List<String> unknown) {
  /** Copies the collections. */
  public Plan {
    steps = Json.frozen(steps);
    goal = Json.frozen(goal);
    missing = Json.frozen(missing);
    reasons = Json.frozen(reasons);
    leftovers = Json.frozen(leftovers);
    unknown = Json.frozen(unknown);
  }

  /** Whether the stock suffices. */
  public enum Status {
    /** The steps reach the goal from the stock. */
    READY,
    /** No steps do. Those of the plan work on the stock and what is missing. */
    MISSING_INGREDIENTS,
    /** No steps from the stock were found or ruled out. The plan has a bill all the same. */
    TOO_COMPLEX
  }

  /**
   * Why an item is to be gathered.
   *
   * @param why raw, unmade, seed, chance, forbidden, locked, skipped or removed
   * @param recipe the recipe that this is about, or null
   * @param source the source that has removed that recipe or in which it was skipped, or null
   */
  public record Reason(String why, String recipe, String source) {}

  /**
   * Crafts of one recipe, or a block of steps that repeats.
   *
   * @param recipe its name, or null for a block
   * @param station where it is made, or null for a block
   * @param times how many crafts, or how many rounds of the block
   * @param takes what one craft consumes
   * @param makes what one craft makes and hands back
   * @param wins with {@code average}, what all of the crafts together give by chance
   * @param keeps the tools that it needs
   * @param wears the damage that one craft does to them
   * @param fuel what is burnt for all of the crafts together
   * @param steps those of a block
   */
  public record Step(
      String recipe,
      String station,
      long times,
      Map<String, Long> takes,
      Map<String, Long> makes,
      Map<String, Long> wins,
      Map<String, Long> keeps,
      Map<String, Long> wears,
      Map<String, Long> fuel,
      List<Step> steps) {
    /** Copies the collections. */
    public Step {
      takes = Json.frozen(takes);
      makes = Json.frozen(makes);
      wins = Json.frozen(wins);
      keeps = Json.frozen(keeps);
      wears = Json.frozen(wears);
      fuel = Json.frozen(fuel);
      steps = Json.frozen(steps);
    }

    /** {@return whether this is a block} */
    public boolean isBlock() {
      return recipe == null;
    }
  }
}
