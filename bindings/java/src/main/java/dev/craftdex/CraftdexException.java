package dev.craftdex;

import java.io.Serial;

/** A call was refused, and changed nothing. The message names the cause and the place. */
public sealed class CraftdexException extends RuntimeException permits CompileException {
  @Serial private static final long serialVersionUID = 1;

  /** Why a call was refused. Later releases may add reasons. */
  public enum Reason {
    /** A size, a position or some JSON is not what the call takes. */
    BAD_ARGUMENT,
    /** The book has no item, recipe or station of that name or number. */
    UNKNOWN_NAME,
    /** A recipe or a menu is not of this book. */
    OTHER_BOOK,
    /** The system refused a file or a thread. */
    IO,
    /** The bytes are no archive, a damaged one, or one that needs a later release. */
    BAD_ARCHIVE,
    /** The sources have errors, which a {@link CompileException} lists. */
    BAD_SOURCES,
    /** The recipe has no grid, or is too large for this one. */
    DOES_NOT_FIT,
    /** What must leave the grid does not fit in the inventory. */
    NO_ROOM,
    /** A fault in the library. Please report it. */
    INTERNAL;

    static Reason of(long status) {
      return switch ((int) status) {
        case -3, -4, -5 -> BAD_ARGUMENT;
        case -6 -> UNKNOWN_NAME;
        case -7 -> OTHER_BOOK;
        case -8 -> IO;
        case -9 -> BAD_ARCHIVE;
        case -10 -> BAD_SOURCES;
        case -12 -> DOES_NOT_FIT;
        case -13 -> NO_ROOM;
        default -> INTERNAL;
      };
    }
  }

  /** Why the call was refused. */
  private final Reason reason;

  CraftdexException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  static CraftdexException badArgument(String message) {
    return new CraftdexException(Reason.BAD_ARGUMENT, message);
  }

  /** {@return why the call was refused} */
  public Reason reason() {
    return reason;
  }
}
