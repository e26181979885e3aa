package dev.gatemux.agents.files;

import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.gate.risk.Visible;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A tree as lines of text, one for each entry whatever its name holds. */
public final class Listing {
  private static final int MOST_LINES = 1000;

  private Listing() {}

  /** Paths are given from {@code project} where they lie inside it. */
  public static Excerpt of(Tree tree, Path project) throws IOException {
    StringBuilder text = new StringBuilder();
    List<String> notes = tree.notes();
    int shown = 0;
    for (Tree.Entry entry : tree.entries()) {
      if (shown == MOST_LINES || text.length() > Excerpt.MOST_CHARACTERS) {
        notes.add("Trimmed to the first " + shown + " of " + tree.entries().size() + " entries.");
        break;
      }
      text.append(name(entry.path(), project)).append(detail(entry)).append('\n');
      shown++;
    }
    if (shown == 0) {
      notes.add("No entries.");
    }
    return new Excerpt(text.toString(), notes);
  }

  static String name(Path path, Path project) {
    return Visible.text((path.startsWith(project) ? project.relativize(path) : path).toString());
  }

  private static String detail(Tree.Entry entry) throws IOException {
    if (entry.attributes().isDirectory()) {
      return "/";
    }
    if (entry.attributes().isSymbolicLink()) {
      return " -> " + Visible.text(Files.readSymbolicLink(entry.path()).toString());
    }
    return entry.attributes().isRegularFile()
        ? "\t" + Amounts.size(entry.attributes().size())
        : "\t" + new Spot(entry.path()).kind();
  }
}
