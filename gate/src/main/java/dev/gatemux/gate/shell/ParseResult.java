package dev.gatemux.gate.shell;

/** What came of reading a text. A reason is a phrase for the user, such as "missing 'fi'". */
public sealed interface ParseResult {
  /** The text is complete and well formed. */
  record Parsed(Script script) implements ParseResult {}

  /**
   * More lines could complete the text: a shell would show its continuation prompt.
   *
   * @param before the whole commands ahead of the unfinished one, which a shell would have run. A
   *     here-document that lacks its delimiter, or a last backslash, leaves its command in here.
   */
  record Incomplete(String reason, int position, Script before) implements ParseResult {}

  /**
   * No further text can repair this.
   *
   * @param before the whole commands ahead of the fault, which a shell may have run
   */
  record Invalid(String reason, int position, Script before) implements ParseResult {}

  /** The text passes a limit of size or nesting, which the reason names. */
  record PastLimit(String reason) implements ParseResult {}
}
