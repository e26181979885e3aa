package dev.gatemux.gate.shell;

/**
 * A redirect. The target of a here-document has the span of the delimiter, and its parts, which lie
 * further on, are the body.
 *
 * @param descriptor the one written, else 0 for input and 1 for output; or {@link #BOTH} or {@link
 *     #NAMED}
 */
public record Redirect(int descriptor, Kind kind, Word target, int start, int end) implements Node {
  /** Standard output and standard error together, as in {@code &>file} and {@code >&file}. */
  public static final int BOTH = -1;

  /** A descriptor kept in a variable, as in <code>{log}>file</code>. */
  public static final int NAMED = -2;

  /** What the redirect does with its target. */
  public enum Kind {
    /** {@code <file}. */
    READ,
    /** {@code >file}, {@code >|file}, {@code &>file} and zsh's {@code >!file}. */
    WRITE,
    /** {@code >>file}; also fish's {@code >?file}, which likewise never replaces a file. */
    APPEND,
    /** {@code <>file}. */
    READ_WRITE,
    /** {@code 2>&1}, {@code <&3} and {@code >&-}: the target is no file. */
    DUPLICATE,
    /** {@code <<END}: the target is the body, with tabs stripped for {@code <<-}. */
    HERE_DOCUMENT,
    /** {@code <<<word}. */
    HERE_STRING
  }
}
