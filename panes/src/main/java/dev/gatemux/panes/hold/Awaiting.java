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
  private static final List<String> CHOICES = List.of("y/n", "yes/no");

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
    return CHOICES.stream().anyMatch(text::contains) ? YES_OR_NO : UNKNOWN;
  }
}
