import type { CompileAnswer, Diagnostic, PreviewAnswer } from "./generated/answer.js";

/** The base of what the calls throw. Its message names the cause and the place. */
export class CraftdexError extends Error {
  override name = "CraftdexError";
}

/** The bytes are no archive that this release opens. */
export class ArchiveError extends CraftdexError {
  override name = "ArchiveError";
}

/** The sources have errors. */
export class CompileError extends CraftdexError {
  override name = "CompileError";
  readonly diagnostics: Diagnostic[];

  constructor(
    message: string,
    readonly report: CompileAnswer,
  ) {
    super(message);
    this.diagnostics = report.diagnostics;
  }
}

/** The call is malformed, or names what the book lacks. */
export class RequestError extends CraftdexError {
  override name = "RequestError";
}

/** A workshop refused, and changed nothing. For a craft, `preview` tells what is missing. */
export class RefusedError extends CraftdexError {
  override name = "RefusedError";

  constructor(
    message: string,
    readonly preview?: PreviewAnswer,
  ) {
    super(message);
  }
}

/** A save is damaged, or does not fit the book. */
export class SaveError extends CraftdexError {
  override name = "SaveError";
}
