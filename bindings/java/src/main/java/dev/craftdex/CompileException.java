package dev.craftdex;

import java.io.Serial;
import java.util.List;

/** The sources have errors. */
public final class CompileException extends CraftdexException {
  @Serial private static final long serialVersionUID = 1;

  /** The report as JSON, which can be serialised. */
  private final String report;

  CompileException(String message, String report) {
    super(Reason.BAD_SOURCES, message);
    this.report = report;
  }

  /** {@return every error and warning, with its place} */
  public List<Diagnostic> diagnostics() {
    return Json.GSON.fromJson(report, CompileReport.class).diagnostics();
  }
}
