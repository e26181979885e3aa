package dev.gatemux.panes.hold.watched;

import dev.gatemux.panes.hold.watched.Prompt.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The prompts of one conversation: those it has shown, and those that look the part. */
final class Prompts {
  private static final int MOST_LEARNED = 16;
  private static final int LONGEST = 200;

  /** A prompt keeps this many characters at its start while its folder changes. */
  private static final int STABLE_START = 3;

  /** A right prompt ends this near to the edge. */
  private static final int RIGHT_MARGIN = 2;

  /** A right prompt that has changed since it was seen is known by a gap as wide as this. */
  private static final String RIGHT_GAP = " ".repeat(8);

  private final Deque<Prompt> learned = new ArrayDeque<>();
  private final @Nullable Kind client;
  private @Nullable Kind expected;
  private Kind last;
  private @Nullable String right;
  private boolean firstIsDue;
  private boolean continuing;

  /** {@code client} is the kind of every prompt, if the program is known to be no shell. */
  Prompts(@Nullable Kind client, boolean firstIsDue) {
    this.client = client;
    this.firstIsDue = firstIsDue;
    expected = client;
    last = client == null ? Kind.SHELL : client;
  }

  /** The kind of prompt at which the last line was entered. */
  Kind last() {
    return last;
  }

  /** A shell or this client is starting, so the next thing that waits for a line is its prompt. */
  void expectNew(@Nullable Kind starting) {
    firstIsDue = true;
    expected = starting == null ? client : starting;
  }

  /** Says whether a command is unfinished, so that a continuation prompt may come. */
  void continuing(boolean unfinished) {
    continuing = unfinished;
  }

  void learn(Prompt prompt) {
    firstIsDue = false;
    expected = client;
    last = prompt.kind() == Kind.SHELL_LIKE ? Kind.SHELL : prompt.kind().first();
    if (!prompt.kind().continues() && !prompt.text().isBlank()) {
      Prompt known = new Prompt(prompt.text(), last);
      learned.remove(known);
      learned.addFirst(known);
      if (learned.size() > MOST_LEARNED) {
        learned.removeLast();
      }
    }
  }

  /** This is what stood right of the cursor at an empty prompt, which may be half drawn. */
  void learnRight(String text) {
    right = right == null || !text.isBlank() ? text.strip() : right;
  }

  /** A prompt's row, or the end of it, without the right prompt. */
  String withoutRight(String row) {
    String shown = row.stripTrailing();
    if ("".equals(right) || row.length() - shown.length() > RIGHT_MARGIN) {
      return row;
    }
    if (right != null && shown.endsWith(" " + right)) {
      return shown.substring(0, shown.length() - right.length() - 1);
    }
    int gap = shown.lastIndexOf(RIGHT_GAP);
    return gap < 0 ? row : shown.substring(0, gap);
  }

  /** The prompt that this is, given that it is all that stood left of what was typed. */
  @Nullable Prompt whole(String left) {
    Prompt prompt = leading(left);
    if (prompt != null) {
      return prompt.fills(left) ? prompt : null;
    }
    String text = left.stripTrailing();
    if (continuing && last == Kind.SHELL && !text.isEmpty() && !PromptShapes.isQuestion(text)) {
      return new Prompt(text, Kind.SHELL_CONTINUED);
    }
    boolean due = firstIsDue || (client != null && text.endsWith(">"));
    return due && text.length() <= LONGEST && PromptShapes.mayBeFirstPrompt(text)
        ? new Prompt(text, expected == null ? Kind.SHELL_LIKE : expected)
        : null;
  }

  /** The prompt with which a row starts. */
  @Nullable Prompt leading(String row) {
    int arrowFirst = PromptShapes.arrowFirst(row);
    if (arrowFirst > 0) {
      Prompt known = longestLearned(row);
      return known != null && known.text().length() > arrowFirst
          ? known
          : new Prompt(row.substring(0, arrowFirst), Kind.SHELL);
    }
    if (row.startsWith("(") && row.contains("search)`") && row.contains("':")) {
      return new Prompt(row.substring(0, row.indexOf("':") + 2), last);
    }
    Prompt shaped = firstShaped(row);
    if (shaped != null && shaped.kind() != Kind.SHELL_LIKE) {
      return shaped;
    }
    Prompt glued = afterOutput(row);
    return glued != null ? glued : shaped != null ? shaped : longestLearned(row);
  }

  /** Output that does not end its line leaves the next prompt in the middle of a row. */
  private @Nullable Prompt afterOutput(String row) {
    for (Prompt known : learned) {
      int at = known.text().length() < STABLE_START ? -1 : row.indexOf(known.text());
      if (at > 0) {
        int end = at + Math.max(known.text().length(), PromptShapes.arrowFirst(row.substring(at)));
        return new Prompt(row.substring(0, end), known.kind());
      }
    }
    return null;
  }

  private @Nullable Prompt firstShaped(String row) {
    for (int end = 1; end <= Math.min(row.length(), LONGEST); end++) {
      if (row.charAt(end - 1) != ' ' && (end == row.length() || row.charAt(end) == ' ')) {
        Kind kind = kindOf(row.substring(0, end));
        if (kind != null) {
          return new Prompt(row.substring(0, end), kind);
        }
      }
    }
    return null;
  }

  private @Nullable Kind kindOf(String text) {
    if (continuing && last == Kind.SHELL && isContinuation(text)) {
      return Kind.SHELL_CONTINUED;
    }
    Kind program = PromptShapes.ofProgram(text);
    // Only what follows an SQL prompt continues one; "db-#" could be a shell's too.
    if (program != null && (!program.continues() || program.first() == last)) {
      return program;
    }
    for (Prompt known : learned) {
      if (resembles(known.text(), text)) {
        return known.kind();
      }
    }
    // A client's own prompt can name a user and a host too.
    Kind shell = PromptShapes.ofShell(text);
    return shell != null && expected != null && !text.endsWith("$") ? expected : shell;
  }

  /** bash's {@code >}, or zsh's {@code for dquote>}. */
  private boolean isContinuation(String text) {
    return text.equals(">")
        || (text.endsWith(">")
            && text.chars().allMatch(c -> c == ' ' || c == '>' || Character.isLowerCase(c))
            && learned.stream().noneMatch(known -> known.text().equals(text)));
  }

  /** For a prompt that has no space after it. */
  private @Nullable Prompt longestLearned(String row) {
    Prompt longest = null;
    for (Prompt known : learned) {
      if (row.startsWith(known.text())
          && (longest == null || known.text().length() > longest.text().length())) {
        longest = known;
      }
    }
    return longest;
  }

  private static boolean resembles(String known, String text) {
    char end = known.charAt(known.length() - 1);
    return known.equals(text)
        || (known.length() > STABLE_START
            && !Character.isLetterOrDigit(end)
            && text.charAt(text.length() - 1) == end
            && count(known, end) == count(text, end)
            && withoutDigits(text).regionMatches(0, withoutDigits(known), 0, STABLE_START));
  }

  private static long count(String text, char wanted) {
    return text.chars().filter(c -> c == wanted).count();
  }

  private static String withoutDigits(String text) {
    StringBuilder rest = new StringBuilder();
    text.chars().filter(c -> !Character.isDigit(c)).forEach(c -> rest.append((char) c));
    return rest.toString();
  }
}
