package dev.gatemux.panes.hold;

import java.util.List;
import java.util.Locale;

/** What a pane would take its next keys for, which decides whether other panes may share them. */
public enum Awaiting {
  /** A line at a prompt that the gate watches. */
  COMMAND,
  /** Nothing yet: its shell is starting. */
  START,
  /** The keys of an editor or another full-screen program. */
  KEYS,
  YES_OR_NO,
  PASSWORD,
  /** It is busy, or asks for something that may be secret. */
  UNKNOWN;

  private static final List<String> SECRETS =
      List.of("password", "passphrase", "passcode", "pin", "token", "secret", "key", "code");
  private static final List<String> CHOICES =
      List.of("y/n", "yes/no", "y or n", "yes or no", "[y,n");

  /** {@code row} is the text left of the cursor, where no line has been begun at a prompt. */
  static Awaiting of(String row, boolean prompt, boolean fullScreen) {
    String text = row.replace('*', ' ').strip().toLowerCase(Locale.ROOT);
    if (text.endsWith(":") && SECRETS.stream().anyMatch(text::contains)) {
      return PASSWORD;
    }
    if (prompt) {
      return COMMAND;
    }
    if (fullScreen) {
      return KEYS;
    }
    return CHOICES.stream().anyMatch(text::contains) || isQuestion(text) ? YES_OR_NO : UNKNOWN;
  }

  /** As rm, cp and mv ask: with no choices shown, and perhaps with the answer begun. */
  private static boolean isQuestion(String text) {
    int mark = text.lastIndexOf('?');
    String answer = text.substring(mark + 1).strip();
    return mark > 0
        && !text.contains("pass")
        && ("yes".startsWith(answer) || "no".startsWith(answer));
  }
}
