package dev.craftdex;

/**
 * An error or a warning about a source.
 *
 * @param code a lasting name for the kind of fault
 * @param severity "error" or "warning"
 * @param source the source, as the compiler was given it
 * @param file the file in it
 * @param line counted from 1, or null if the fault is the whole file's
 * @param column likewise
 * @param message the cause, for a person to read
 */
public record Diagnostic(
    String code,
    String severity,
    String source,
    String file,
    Integer line,
    Integer column,
    String message) {}
