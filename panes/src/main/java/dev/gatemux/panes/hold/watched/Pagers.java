package dev.gatemux.panes.hold.watched;

/** The keys that pagers and vi have in common. */
final class Pagers {
  private Pagers() {}

  /** A search or an ex command. As a shell's line it would be a path with no folder. */
  static boolean isCommand(String text) {
    if (text.length() < 2 || "/?&:".indexOf(text.charAt(0)) < 0) {
      return false;
    }
    String word = text.split(" ", 2)[0];
    return text.charAt(0) == ':' ? " >;".indexOf(text.charAt(1)) < 0 : word.indexOf('/', 1) < 0;
  }

  /** What follows a key that quits, if the first of several words holds one. */
  static String afterQuitKey(String keys) {
    int word = keys.indexOf(' ', keys.length() - keys.stripLeading().length());
    for (int at = 0; at < word; at++) {
      if (keys.startsWith("ZZ", at) || keys.startsWith("ZQ", at)) {
        return keys.substring(at + 2);
      }
      if (Character.toLowerCase(keys.charAt(at)) == 'q') {
        return keys.substring(at + 1);
      }
    }
    return keys;
  }
}
