package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One command's output as plain text.
 *
 * <p>Unlike a screen it never wraps a line and keeps tabs. Like one, it lets the cursor go back
 * over the last lines, so that a progress bar leaves only its final state. Older lines are settled,
 * and of those only a head and a tail are kept.
 */
public final class Transcript {
  private static final int OPEN_LINES = 64;
  private static final int LONGEST_START = 64;
  private static final int LONGEST_OPEN_LINE = 4096;

  private final Parser parser = new Parser(new Reader());
  private final @Nullable String startLine;
  private final int kept;
  private final IntSupplier columns;
  private final StringBuilder head = new StringBuilder();
  private final StringBuilder tail = new StringBuilder();
  private final List<StringBuilder> open = new ArrayList<>(List.of(new StringBuilder()));
  private String before = "";
  private long settled;
  private int x;
  private int y;
  private boolean begun;

  /** The last line as it was before zsh padded it, to start its prompt on a new row. */
  private @Nullable String unpadded;

  /** The last line as it was at the shell's latest end mark. What follows is its prompt. */
  private @Nullable String atEndMark;

  /**
   * @param startLine the line after which the output begins; null if OSC 133 marks both its ends
   * @param kept how many characters are kept at each end
   */
  public Transcript(@Nullable String startLine, int kept, IntSupplier columns) {
    this.startLine = startLine;
    this.kept = kept;
    this.columns = columns;
  }

  public void feed(byte[] bytes, int length) {
    parser.feed(bytes, 0, length);
  }

  public boolean begun() {
    return begun;
  }

  /** The last lines of the output. */
  public String recent() {
    return String.join("\n", open);
  }

  /** The last line is a prompt. */
  public void dropLastLine() {
    atEndMark = null;
    open.getLast().setLength(0);
  }

  public boolean trimmed() {
    return settled + unsettled().length() > 2L * kept;
  }

  /** An overwrite or a cut may have halved a character, which is then left out. */
  public String text() {
    StringBuilder text = new StringBuilder();
    headAndTail()
        .codePoints()
        .filter(point -> Character.getType(point) != Character.SURROGATE)
        .forEach(text::appendCodePoint);
    return text.toString();
  }

  private String headAndTail() {
    String unsettled = unsettled();
    String all = head.toString() + tail + unsettled;
    if (!trimmed()) {
      return all;
    }
    // Each cut goes to a line's end, if one is near.
    int end = all.lastIndexOf('\n', kept - 1) + 1;
    end = end > kept / 2 ? end : kept;
    int start = all.indexOf('\n', all.length() - kept) + 1;
    if (start == 0 || start > all.length() - kept / 2) {
      start = all.length() - kept;
    }
    long omitted = settled + unsettled.length() - end - (all.length() - start);
    return all.substring(0, end)
        + (all.charAt(end - 1) == '\n' ? "" : "\n")
        + ("[output trimmed: " + omitted + " characters left out]\n")
        + all.substring(start);
  }

  private String unsettled() {
    return atEndMark == null ? recent() : atEndMark;
  }

  /** Until the output begins, only the last few characters of the line editor's drawing count. */
  private void lookForStart(String text) {
    before = before + text;
    before = before.substring(Math.max(0, before.length() - LONGEST_START));
  }

  private void write(String text) {
    if (!begun) {
      lookForStart(text);
      return;
    }
    StringBuilder line = open.get(y);
    if (x < line.length()) {
      line.replace(x, Math.min(line.length(), x + text.length()), text);
    } else {
      line.repeat(' ', x - line.length()).append(text);
    }
    x += text.length();
    if (x > 2 * LONGEST_OPEN_LINE) {
      settleAbove();
      settle(line, x - LONGEST_OPEN_LINE);
      line.delete(0, x - LONGEST_OPEN_LINE);
      x = LONGEST_OPEN_LINE;
    }
  }

  private void newLine() {
    if (!begun) {
      begun = startLine != null && before.endsWith(startLine);
      before = "";
      return;
    }
    unpadded = null;
    x = 0;
    if (++y == open.size()) {
      open.add(new StringBuilder());
    }
    if (open.size() > OPEN_LINES) {
      settleFirst();
    }
  }

  private void carriageReturn() {
    StringBuilder line = open.get(y);
    int row = columns.getAsInt();
    if (x == line.length()
        && x >= row
        && line.charAt(x - 1) == ' '
        && line.substring(x - row / 2).isBlank()) {
      unpadded = line.substring(0, x - row);
    }
    x = 0;
  }

  private void settleAbove() {
    while (y > 0) {
      settleFirst();
    }
  }

  private void settleFirst() {
    StringBuilder line = open.removeFirst().append('\n');
    settle(line, line.length());
    y--;
  }

  private void settle(CharSequence text, int length) {
    atEndMark = null;
    int room = Math.min(length, kept - head.length());
    head.append(text, 0, room);
    tail.append(text, room, length);
    settled += length;
    if (tail.length() > 2 * kept) {
      tail.delete(0, tail.length() - kept);
    }
  }

  private void markEnd() {
    y = open.size() - 1;
    settleAbove();
    atEndMark = unpadded == null ? open.getFirst().toString() : unpadded;
  }

  private void erase(int part) {
    StringBuilder line = open.get(y);
    if (part == 1) {
      int end = Math.min(x + 1, line.length());
      line.replace(0, end, " ".repeat(end));
    } else {
      line.setLength(part == 0 ? Math.min(x, line.length()) : 0);
    }
  }

  private final class Reader implements Parser.Actions {
    @Override
    public void text(byte[] bytes, int from, int to) {
      write(new String(bytes, from, to - from, ISO_8859_1));
    }

    @Override
    public void characters(int[] codePoints, int count) {
      write(new String(codePoints, 0, count));
    }

    @Override
    public void control(int code) {
      switch (code) {
        case '\n' -> newLine();
        case '\r' -> carriageReturn();
        case '\t' -> write("\t");
        case '\b' -> x = Math.max(0, x - 1);
        default -> {}
      }
    }

    @Override
    public void escape(int intermediate, int last) {}

    @Override
    public void controlSequence(Parameters parameters, int last) {
      if (!begun) {
        return;
      }
      int count = parameters.atLeastOne(0);
      switch (parameters.prefix == 0 && parameters.intermediate == 0 ? last : 0) {
        case 'A', 'F' -> y = Math.max(0, y - count);
        case 'B', 'E' -> y = Math.min(open.size() - 1, y + count);
        case 'C' -> x = Math.max(x, Math.min(x + count, columns.getAsInt()));
        case 'D' -> x = Math.max(0, x - count);
        case 'G' -> x = Math.min(count, columns.getAsInt()) - 1;
        case 'K' -> erase(parameters.get(0, 0));
        case 'J' -> {
          if (parameters.get(0, 0) == 0) {
            erase(0);
            open.subList(y + 1, open.size()).clear();
          }
        }
        case 'H' -> {
          if (!open.get(y).isEmpty()) {
            newLine();
          }
        }
        default -> {}
      }
      x = last == 'E' || last == 'F' ? 0 : x;
    }

    @Override
    public void string(int kind, byte[] bytes, int length, boolean endedByBell) {
      String mark = new String(bytes, 0, Math.min(length, "133;C".length()), ISO_8859_1);
      if (startLine == null && !begun && mark.equals("133;C")) {
        begun = true;
      } else if (startLine == null && begun && mark.equals("133;D")) {
        markEnd();
      }
    }
  }
}
