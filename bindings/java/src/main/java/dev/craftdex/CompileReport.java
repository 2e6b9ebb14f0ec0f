package dev.craftdex;

import java.util.List;
import java.util.Map;

/**
 * What became of the sources' recipes.
 *
 * @param recipes how many are in the book
 * @param items how many items it has
 * @param overridden how many a later source replaced
 * @param disabled how many a condition turned off
 * @param skipped how many could not be used, by reason
 * @param diagnostics the warnings
 */
public record CompileReport(
    int recipes,
    int items,
    int overridden,
    int disabled,
    Map<String, Integer> skipped,
    List<Diagnostic> diagnostics) {
  /** Copies the collections. */
  public CompileReport {
    skipped = Json.frozen(skipped);
    diagnostics = Json.frozen(diagnostics);
  }
}
