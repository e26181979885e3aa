package dev.gatemux.tui.link;

import dev.gatemux.panes.vt.Row;
import dev.gatemux.panes.vt.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A link on a pane's screen: an OSC 8 hyperlink, or an address in plain text. Links are looked for
 * only when a person asks, so output costs nothing more.
 *
 * @param text what the screen shows for it
 * @param first its first cell, counted row by row from the screen's corner
 */
public record ScreenLink(String address, String text, int first, int last) {
  /** How far into the scrollback the start of the top line is looked for. */
  private static final int MAX_ROWS_ABOVE = 100;

  private static final Pattern PLAIN =
      Pattern.compile(
          "(?:(?i:https?|file)://|(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9+]{0,30}://|\\bmailto:)"
              + "[^\\s<>\"`\\u2500-\\u259f]+");
  private static final String SENTENCE_ENDS = ".,;:!?'";
  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";

  /** One character of a line. */
  private record Spot(int cell, int width, @Nullable String link) {}

  /** The links in sight, from the top. */
  public static List<ScreenLink> on(Terminal terminal) {
    int top = 0;
    int above = terminal.alternateScreen() ? 0 : Math.min(MAX_ROWS_ABOVE, terminal.historySize());
    while (top > -above && terminal.wrapped(top - 1)) {
      top--;
    }
    List<ScreenLink> links = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    List<Spot> spots = new ArrayList<>();
    for (int y = top; y < terminal.rows(); y++) {
      Row row = terminal.row(y);
      for (int x = 0; x < row.length(); x++) {
        row.appendGlyph(line, x);
        while (spots.size() < line.length()) {
          spots.add(new Spot(y * terminal.cols() + x, row.width(x), row.style(x).link()));
        }
      }
      if (!row.wrapped() || y == terminal.rows() - 1) {
        read(line.toString(), spots, links);
        line.setLength(0);
        spots.clear();
      }
    }
    links.removeIf(link -> link.last < 0);
    return links;
  }

  public static Optional<ScreenLink> at(Terminal terminal, int x, int y) {
    int cell = y * terminal.cols() + x;
    return on(terminal).stream().filter(link -> link.first <= cell && cell <= link.last).findAny();
  }

  private static void read(String line, List<Spot> spots, List<ScreenLink> links) {
    for (int start = 0, end = 0; start < line.length(); start = end) {
      String address = spots.get(start).link();
      while (end < line.length() && Objects.equals(address, spots.get(end).link())) {
        end++;
      }
      if (address != null) {
        links.add(of(address, line.substring(start, end), spots.subList(start, end)));
        continue;
      }
      for (Matcher found = PLAIN.matcher(line).region(start, end); found.find(); ) {
        String text = trimmed(found.group());
        links.add(of(text, text, spots.subList(found.start(), found.start() + text.length())));
      }
    }
  }

  private static ScreenLink of(String address, String text, List<Spot> spots) {
    Spot last = spots.getLast();
    return new ScreenLink(address, text, spots.getFirst().cell(), last.cell() + last.width() - 1);
  }

  /** Leaves out the punctuation of the sentence around it, and a bracket that it did not open. */
  private static String trimmed(String text) {
    int[] open = new int[OPENERS.length()];
    int end = 0;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (OPENERS.indexOf(next) >= 0) {
        open[OPENERS.indexOf(next)]++;
      } else if (CLOSERS.indexOf(next) >= 0 && --open[CLOSERS.indexOf(next)] < 0) {
        break;
      }
      end = SENTENCE_ENDS.indexOf(next) < 0 ? at + 1 : end;
    }
    return text.substring(0, end);
  }
}
