package dev.gatemux.agents.files;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.policy.Regex;
import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One search for lines. RE2 takes time in step with the text, whatever the pattern. */
public final class Search {
  private static final int MOST_MATCHES = 200;
  private static final int LONGEST_LINE = 300;
  private static final int SCREENED_AT_ONCE = 200;
  private static final int MOST_NAMED = 10;

  /** Says how private each of some files is, in their order. It throws to end the search. */
  @FunctionalInterface
  public interface Screen {
    List<Privacy.Level> of(List<Path> files) throws IOException;
  }

  private final Pattern pattern;
  private final Path project;
  private final StringBuilder found = new StringBuilder();
  private int matches;

  /** Paths are given from {@code project} where they lie inside it. */
  public Search(String pattern, boolean ignoreCase, Path project) throws IOException {
    this.project = project;
    try {
      this.pattern = Regex.compile(pattern, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
    } catch (PatternSyntaxException e) {
      throw new IOException("the pattern is no RE2 regular expression: " + e.getMessage(), e);
    }
  }

  public Excerpt in(TextFile file) {
    scan(file);
    return result(new ArrayList<>());
  }

  /** Private files are never opened, so the result says nothing of what they hold. */
  public Excerpt in(Tree tree, Screen screen) throws IOException {
    List<Path> files =
        tree.entries().stream()
            .filter(entry -> entry.attributes().isRegularFile())
            .map(Tree.Entry::path)
            .toList();
    List<Path> secret = new ArrayList<>();
    List<Path> guarded = new ArrayList<>();
    List<Path> noText = new ArrayList<>();
    for (int from = 0; from < files.size() && !full(); from += SCREENED_AT_ONCE) {
      List<Path> some = files.subList(from, Math.min(files.size(), from + SCREENED_AT_ONCE));
      List<Privacy.Level> levels = screen.of(some);
      for (int i = 0; i < some.size() && !full(); i++) {
        switch (levels.get(i)) {
          case SECRET -> secret.add(some.get(i));
          case PROTECTED -> guarded.add(some.get(i));
          case OPEN -> {
            try {
              scan(TextFile.read(new Spot(some.get(i))));
            } catch (IOException e) {
              noText.add(some.get(i));
            }
          }
        }
      }
    }
    List<String> notes = tree.notes();
    leftOut(guarded, "of a protected type", notes);
    leftOut(secret, "as sensitive (giving one as the path asks the user)", notes);
    leftOut(noText, "as binary, too large or unreadable", notes);
    return result(notes);
  }

  private void scan(TextFile file) {
    String text = file.text();
    Matcher matcher = pattern.matcher("");
    int number = 0;
    for (int from = 0, to; from < text.length() && !full(); from = to + 1) {
      number++;
      int feed = text.indexOf('\n', from);
      to = feed < 0 ? text.length() : feed;
      String line = text.substring(from, to > from && text.charAt(to - 1) == '\r' ? to - 1 : to);
      if (matcher.reset(line).find() && ++matches <= MOST_MATCHES) {
        found.append(Listing.name(file.spot().path(), project)).append(':').append(number);
        found.append(':').append(around(line, matcher.start())).append('\n');
      }
    }
  }

  private static String around(String line, int match) {
    if (line.length() <= LONGEST_LINE) {
      return line;
    }
    int from = Math.max(0, match - LONGEST_LINE / 3);
    int to = Math.min(line.length(), from + LONGEST_LINE);
    return (from > 0 ? "…" : "") + Excerpt.slice(line, from, to) + (to < line.length() ? "…" : "");
  }

  private boolean full() {
    return matches > MOST_MATCHES;
  }

  private void leftOut(List<Path> files, String why, List<String> notes) {
    if (!files.isEmpty()) {
      List<String> names =
          files.stream().limit(MOST_NAMED).map(file -> Listing.name(file, project)).toList();
      String list = String.join(", ", names) + (files.size() > MOST_NAMED ? ", …" : "");
      notes.add("Left out " + Amounts.count(files.size(), "file") + " " + why + ": " + list);
    }
  }

  private Excerpt result(List<String> notes) {
    if (matches == 0) {
      notes.addFirst("No matches.");
    } else if (full()) {
      notes.addFirst("Trimmed to the first " + MOST_MATCHES + " matches; narrow the search.");
    }
    return new Excerpt(found.toString(), notes);
  }
}
