package dev.gatemux.gate.shell;

/** Ends a parse early. It is an expected outcome, so it carries no stack trace. */
final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  enum Kind {
    INCOMPLETE,
    INVALID,
    PAST_LIMIT
  }

  private final Kind kind;
  private final String reason;
  private final int position;

  Fault(Kind kind, String reason, int position) {
    super(reason, null, false, false);
    this.kind = kind;
    this.reason = reason;
    this.position = position;
  }

  boolean isIncomplete() {
    return kind == Kind.INCOMPLETE;
  }

  ParseResult result(Script before) {
    return switch (kind) {
      case INCOMPLETE -> new ParseResult.Incomplete(reason, position, before);
      case INVALID -> new ParseResult.Invalid(reason, position, before);
      case PAST_LIMIT -> new ParseResult.PastLimit(reason);
    };
  }
}
