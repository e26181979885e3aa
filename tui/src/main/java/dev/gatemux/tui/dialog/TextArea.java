package dev.gatemux.tui.dialog;

import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Lines of text being edited, each a {@link Field}. Tab picks the next blank, to be typed over. */
public final class TextArea {
  private final List<Field> lines = new ArrayList<>();
  private final List<String> blanks;
  private final int maxLength;
  private int row;

  /** The blank that starts at the cursor and is picked, or nothing. */
  private String picked = "";

  /** The rows to show, and which of them holds the cursor. */
  public record Rows(List<Line> lines, int cursor) {}

  public TextArea(String text, List<String> blanks, int maxLength) {
    this.blanks = blanks;
    this.maxLength = Math.max(maxLength, text.length());
    lines.add(new Field("", this.maxLength));
    insert(text);
    pickNext();
  }

  public String text() {
    return lines.stream().map(Field::text).collect(Collectors.joining("\n"));
  }

  /** Adds text at the cursor, all or nothing. */
  public void insert(String text) {
    if (text.isEmpty() || text().length() + text.length() > maxLength) {
      return;
    }
    String after = line().text().substring(line().cursor() + picked.length());
    line().set(line().text().substring(0, line().cursor()));
    picked = "";
    String[] pieces = text.split("\r\n|[\r\n]", -1);
    line().insert(pieces[0]);
    for (int piece = 1; piece < pieces.length; piece++) {
      lines.add(++row, new Field(pieces[piece], maxLength));
    }
    append(after);
  }

  /** Takes a key by its tmux name. */
  public void key(String key) {
    String typed = key.equals("C-j") || key.equals("M-Enter") ? "\n" : Dialog.typed(key);
    if (!typed.isEmpty()) {
      insert(typed);
    } else if (key.equals("Tab")) {
      pickNext();
    } else if (!picked.isEmpty() && (key.equals("BSpace") || key.equals("DC"))) {
      insert(" ");
      line().key("BSpace");
    } else {
      picked = "";
      move(key);
    }
  }

  private void move(String key) {
    int column = line().cursor();
    boolean hasBefore = column == 0 && row > 0;
    boolean hasAfter = column == line().text().length() && row < lines.size() - 1;
    switch (key) {
      case "Up", "C-p" -> goTo(row - 1, column);
      case "Down", "C-n" -> goTo(row + 1, column);
      case String _ when hasBefore && key.equals("Left") -> goTo(row - 1, maxLength);
      case String _ when hasAfter && key.equals("Right") -> goTo(row + 1, 0);
      case String _ when hasBefore && key.equals("BSpace") -> append(lines.remove(row--).text());
      case String _ when hasAfter && key.equals("DC") -> append(lines.remove(row + 1).text());
      default -> line().key(key);
    }
  }

  /** Adds to the end of the cursor's line, and leaves the cursor at the seam. */
  private void append(String text) {
    String before = line().text();
    line().set(before + text);
    line().moveTo(before.length());
  }

  private void goTo(int line, int column) {
    row = Math.clamp(line, 0, lines.size() - 1);
    line().moveTo(column);
  }

  private void pickNext() {
    int from = line().cursor() + picked.length();
    for (int ahead = 0; ahead <= lines.size(); ahead++) {
      int line = (row + ahead) % lines.size();
      int nearest = Integer.MAX_VALUE;
      for (String blank : blanks) {
        int at = lines.get(line).text().indexOf(blank, ahead == 0 ? from : 0);
        if (at >= 0 && at < nearest) {
          nearest = at;
          picked = blank;
        }
      }
      if (nearest != Integer.MAX_VALUE) {
        goTo(line, nearest);
        return;
      }
    }
  }

  /** Every line, wrapped after {@code lead}. */
  public Rows rows(Line lead, int cols) {
    int room = Math.max(2, cols - lead.width());
    List<Line> rows = new ArrayList<>();
    int cursorRow = 0;
    for (int index = 0; index < lines.size(); index++) {
      String text = lines.get(index).text();
      int from = index == row ? line().cursor() : -1;
      Line current = new Line().add(lead);
      for (int at = 0; ; at = text.offsetByCodePoints(at, 1)) {
        boolean atEnd = at == text.length();
        boolean inBlank = from >= 0 && at >= from && at < from + picked.length();
        Line cell =
            Line.of(
                atEnd ? " " : Character.toString(text.codePointAt(at)),
                inBlank ? Ink.SELECTED : Ink.PLAIN);
        if (current.width() + cell.width() > lead.width() + room) {
          rows.add(current);
          current = new Line().padTo(lead.width());
        }
        if (at == from) {
          current.caret();
          cursorRow = rows.size();
        }
        current.add(cell);
        if (atEnd) {
          break;
        }
      }
      rows.add(current);
    }
    return new Rows(rows, cursorRow);
  }

  private Field line() {
    return lines.get(row);
  }
}
