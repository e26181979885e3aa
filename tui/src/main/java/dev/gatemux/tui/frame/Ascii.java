package dev.gatemux.tui.frame;

import java.text.Normalizer;

/** Stand-ins for a terminal that does not read UTF-8. */
final class Ascii {
  /** Each string is a stand-in, then the characters that it stands for. */
  private static final String[] LOOKALIKES = {
    "-─━═╌┄–—",
    "|│┃║╎┆▏▕▌▐",
    "*●•◆★■◉",
    "o○◇□◦°",
    ">→▶▸›❯»➜",
    "<←◀◂‹«",
    "^↑▲▴",
    "v↓▼▾✓✔",
    "x✗✘×✕",
    "!⚠⛔",
    ".…·",
    "'‘’",
    "\"“”",
    " \u00a0"
  };

  private Ascii() {}

  static char of(int codePoint) {
    if (codePoint < 0x80) {
      return (char) codePoint;
    }
    for (String group : LOOKALIKES) {
      if (group.indexOf(codePoint) > 0) {
        return group.charAt(0);
      }
    }
    if (codePoint >= 0x2500 && codePoint <= 0x259f) {
      return codePoint < 0x2580 ? '+' : '#';
    }
    char base = Normalizer.normalize(Character.toString(codePoint), Normalizer.Form.NFD).charAt(0);
    return base < 0x80 && Character.isLetter(base) ? base : '?';
  }
}
