package dev.gatemux.panes.vt;

import java.util.Objects;
import java.util.Set;

/** A terminal's rows as text, the way tmux's {@code capture-pane} prints them. */
public final class Capture {
  /** The flags of {@code capture-pane}. */
  public enum Option {
    /** {@code -J}: joins wrapped rows, and keeps trailing spaces. */
    JOIN,
    /** {@code -e}: gives styles and links as escape sequences. */
    ESCAPES,
    /** {@code -N}: keeps trailing spaces. */
    TRAILING_SPACES
  }

  private final StringBuilder out = new StringBuilder();
  private Style style = Style.PLAIN;

  private Capture() {}

  /** The visible screen, each row ended by a newline. */
  public static String screen(Terminal terminal) {
    return text(terminal, 0, terminal.rows() - 1, Set.of());
  }

  /** Rows from first to last inclusive. Ends out of range are brought in, and put in order. */
  public static String text(Terminal terminal, int first, int last, Set<Option> options) {
    int from = Math.clamp(Math.min(first, last), -terminal.historySize(), terminal.rows() - 1);
    int to = Math.clamp(Math.max(first, last), -terminal.historySize(), terminal.rows() - 1);
    Capture capture = new Capture();
    for (int y = from; y <= to; y++) {
      capture.add(terminal.row(y), options);
    }
    return capture.out.toString();
  }

  private void add(Row row, Set<Option> options) {
    boolean join = options.contains(Option.JOIN);
    boolean escapes = options.contains(Option.ESCAPES);
    int start = out.length();
    for (int x = 0, end = row.writtenEnd(); x < end; x++) {
      if (escapes && (x == 0 || !row.sameStyle(x, row, x - 1))) {
        switchTo(row.style(x));
      }
      row.appendGlyph(out, x);
    }
    if (!join && !options.contains(Option.TRAILING_SPACES)) {
      while (out.length() > start && out.charAt(out.length() - 1) == ' ') {
        out.setLength(out.length() - 1);
      }
    }
    if (escapes && !row.wrapped) {
      switchTo(Style.PLAIN);
    }
    if (!join || !row.wrapped) {
      out.append('\n');
    }
  }

  private void switchTo(Style next) {
    int underline = style.attributes() & Style.ANY_UNDERLINE;
    boolean reset =
        (style.attributes() & ~next.attributes()) != 0
            || (underline != 0 && underline != (next.attributes() & Style.ANY_UNDERLINE));
    Style from = reset ? Style.PLAIN : style;
    if (reset || next.attributes() != from.attributes()) {
      out.append(reset ? "\033[0;" : "\033[");
      Style.appendSgr(out, next.attributes() & ~from.attributes());
      out.setCharAt(out.length() - 1, 'm');
    }
    colour(from.foreground(), next.foreground(), 30);
    colour(from.background(), next.background(), 40);
    colour(from.underlineColour(), next.underlineColour(), 50);
    if (!Objects.equals(style.link(), next.link())) {
      out.append("\033]8;;").append(Objects.requireNonNullElse(next.link(), "")).append("\033\\");
    }
    style = next;
  }

  private void colour(int from, int to, int layer) {
    if (from != to) {
      Colour.appendSgr(out.append("\033["), to, layer);
      out.append('m');
    }
  }
}
