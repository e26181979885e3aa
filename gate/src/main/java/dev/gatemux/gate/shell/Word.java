package dev.gatemux.gate.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One word before expansion. {@code ""} has one empty quoted part. */
public record Word(List<Part> parts, int start, int end) implements Node {
  /** The word without its quotes, or null if any part must be expanded. Globs stay as written. */
  public @Nullable String literal() {
    if (parts.size() == 1) {
      return parts.getFirst() instanceof Part.Literal only ? only.text() : null;
    }
    StringBuilder text = new StringBuilder();
    for (Part part : parts) {
      if (!(part instanceof Part.Literal literal)) {
        return null;
      }
      text.append(literal.text());
    }
    return text.toString();
  }

  /** The word's text if nothing in it is quoted, escaped or expanded, as an alias requires. */
  public @Nullable String bare() {
    return parts.size() == 1 && parts.getFirst() instanceof Part.Literal only && !only.quoted()
        ? only.text()
        : null;
  }
}
