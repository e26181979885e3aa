package dev.gatemux.gate.analysis;

import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.shell.Dialect;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A text being read, and the way back from it to the judged line.
 *
 * <p>The line itself maps one to one. Anything inside it that is read again (the argument of {@code
 * sh -c}, an alias, a script file) is pinned to the span that brought it in.
 */
final class Text {
  private final String source;
  private final Dialect dialect;
  private final @Nullable Span pinned;
  private final @Nullable String file;
  private final Finding.@Nullable Source pinnedLine;

  /** From an edited copy of this text to the whole line; null where an edit cannot be put back. */
  private final @Nullable UnaryOperator<String> toLine;

  /** The script file that this text is, or is part of; otherwise empty. */
  private final String script;

  private int @Nullable [] newlines;

  private Text(
      String source,
      Dialect dialect,
      @Nullable Span pinned,
      @Nullable String file,
      Finding.@Nullable Source pinnedLine,
      @Nullable UnaryOperator<String> toLine,
      String script) {
    this.script = script;
    this.source = source;
    this.dialect = dialect;
    this.pinned = pinned;
    this.file = file;
    this.pinnedLine = pinnedLine;
    this.toLine = toLine;
  }

  static Text line(String source, Dialect dialect) {
    return new Text(source, dialect, null, null, null, UnaryOperator.identity(), "");
  }

  /** Text that stands at {@code at} in this one, where {@code spell} would write it again. */
  Text inner(String inner, Dialect language, Span at, @Nullable UnaryOperator<String> spell) {
    UnaryOperator<String> outer = toLine;
    UnaryOperator<String> back =
        spell == null || outer == null ? null : e -> outer.apply(splice(at, spell.apply(e)));
    return new Text(inner, language, span(at), null, lineOf(at), back, script);
  }

  Text file(String name, String content, Dialect language, Span at) {
    return new Text(content, language, span(at), name, null, null, content);
  }

  /** For a command whose words are no longer those typed, as under xargs. */
  Text uneditable() {
    return toLine == null
        ? this
        : new Text(source, dialect, pinned, file, pinnedLine, null, script);
  }

  String source() {
    return source;
  }

  String script() {
    return script;
  }

  Dialect dialect() {
    return dialect;
  }

  boolean inFile() {
    return file != null || pinnedLine != null;
  }

  Span span(Span here) {
    return pinned == null ? here : pinned;
  }

  Finding.@Nullable Source lineOf(Span here) {
    if (file == null) {
      return pinnedLine;
    }
    if (newlines == null) {
      newlines =
          IntStream.range(0, source.length()).filter(i -> source.charAt(i) == '\n').toArray();
    }
    int found = Arrays.binarySearch(newlines, here.start());
    return new Finding.Source(file, found < 0 ? -found : found + 1);
  }

  /** The whole judged line with this stretch replaced. */
  @Nullable String lineWith(Span here, String replacement) {
    return toLine == null ? null : toLine.apply(splice(here, replacement));
  }

  private String splice(Span at, String replacement) {
    return source.substring(0, at.start()) + replacement + source.substring(at.end());
  }
}
