package dev.gatemux.agents.hook;

import dev.gatemux.agents.checkpoint.Diff;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a write or an edit would make of a file. */
sealed interface Rewrite {
  /** Beyond this a result is not worked out, since "replace all" can multiply a file's size. */
  int LONGEST = 10_000_000;

  /** The new text, if it can be foreseen from the old, which is null where it cannot be read. */
  Optional<String> result(@Nullable String old);

  Diff diff(@Nullable String old);

  /** A new text for the whole file. */
  record Whole(String content) implements Rewrite {
    @Override
    public Optional<String> result(@Nullable String old) {
      return Optional.of(content);
    }

    @Override
    public Diff diff(@Nullable String old) {
      return old == null
          ? Diff.remark("It replaces a file that is binary, very large or unreadable.")
          : Diff.of(old, content);
    }
  }

  record Piece(String old, String fresh, boolean everywhere) {
    private @Nullable String replacedIn(String text) {
      if (old.isEmpty()) {
        return text.isEmpty() ? fresh : null;
      }
      int first = text.indexOf(old);
      if (first < 0 || (!everywhere && text.indexOf(old, first + 1) >= 0)) {
        return null;
      }
      long count = ((long) text.length() - text.replace(old, "").length()) / old.length();
      return text.length() + count * fresh.length() > LONGEST ? null : text.replace(old, fresh);
    }
  }

  /**
   * Replacements, one after another. Agents match loosely, so a piece may fit where we see none.
   */
  record Pieces(List<Piece> pieces) implements Rewrite {
    @Override
    public Optional<String> result(@Nullable String old) {
      String text = pieces.isEmpty() ? null : old;
      for (Piece piece : pieces) {
        text = text == null ? null : piece.replacedIn(text);
      }
      return Optional.ofNullable(text);
    }

    @Override
    public Diff diff(@Nullable String old) {
      Optional<String> result = result(old);
      if (old != null && result.isPresent()) {
        return Diff.of(old, result.get());
      }
      if (pieces.isEmpty()) {
        return Diff.remark("The call does not say what the new text is.");
      }
      StringBuilder before = new StringBuilder();
      StringBuilder after = new StringBuilder();
      for (Piece piece : pieces) {
        before.append(asLines(piece.old()));
        after.append(asLines(piece.fresh()));
      }
      return Diff.of(before.toString(), after.toString());
    }

    private static String asLines(String text) {
      return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
    }
  }
}
