package dev.gatemux.agents.files;

import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** As much of a file, a folder or a search as fits in one answer, and notes on what is left out. */
public record Excerpt(String text, List<String> notes) {
  /** About what agents accept as one tool result. */
  static final int MOST_CHARACTERS = 80_000;

  /** Up to {@code limit} lines from line {@code first}, which counts from 1, exactly as stored. */
  public static Excerpt of(TextFile file, int first, int limit) throws IOException {
    String text = file.text();
    int lines = 0;
    int last = 0;
    int start = 0;
    int end = 0;
    for (int from = 0, to; from < text.length(); from = to) {
      int feed = text.indexOf('\n', from);
      to = feed < 0 ? text.length() : feed + 1;
      if (++lines == first) {
        start = from;
      }
      if (lines == first
          || (lines > first && lines - first < limit && to - start <= MOST_CHARACTERS)) {
        last = lines;
        end = to;
      }
    }
    if (first > Math.max(lines, 1)) {
      throw file.spot().problem("has only " + Amounts.count(lines, "line"));
    }
    List<String> notes = new ArrayList<>();
    if (end - start > MOST_CHARACTERS) {
      notes.add(
          "Line " + first + " is trimmed: it has " + Amounts.count(end - start, "character") + ".");
    }
    if (first > 1 || last < lines) {
      String more = last < lines ? " For more, read on with offset " + (last + 1) + "." : "";
      notes.add("Lines " + first + " to " + last + " of " + lines + "." + more);
    }
    if (lines == 0) {
      notes.add("The file is empty.");
    }
    return new Excerpt(slice(text, start, Math.min(end, start + MOST_CHARACTERS)), notes);
  }

  /** A substring that splits no character in two. */
  static String slice(String text, int from, int to) {
    return text.substring(whole(text, from), whole(text, to));
  }

  private static int whole(String text, int at) {
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }
}
