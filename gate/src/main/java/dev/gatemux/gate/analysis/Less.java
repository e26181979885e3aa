package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;

/** less: a word that starts with {@code +} is keys to press, and some keys start a shell. */
final class Less {
  /** What may stand before such a key: counts, and keys that only move. */
  private static final String MOVES = "+0123456789gGfbdujkpF%<> ";

  private Less() {}

  static void judge(Call call, Arguments arguments) {
    for (Arg word : arguments.operands()) {
      if (word.text().startsWith("+")) {
        // A search runs to the end of its line, and more keys may follow.
        word.text().lines().forEach(keys -> press(call, keys));
      }
    }
  }

  private static void press(Call call, String keys) {
    int at = 0;
    while (at < keys.length() && MOVES.indexOf(keys.charAt(at)) >= 0) {
      at++;
    }
    // A pipe names a mark before its command.
    boolean pipes = keys.startsWith("|", at) && at + 2 < keys.length();
    if (pipes || keys.startsWith("!", at) || keys.startsWith("#", at)) {
      call.routine();
      Scripts.text(call, Runs.SHELL, call.word(keys.substring(at + (pipes ? 2 : 1))));
    }
  }
}
