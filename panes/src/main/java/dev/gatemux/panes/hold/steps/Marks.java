package dev.gatemux.panes.hold.steps;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * The two lines that a shell with no hook prints around a job's output. They are visible text,
 * since a far tmux or mosh passes on nothing else, and the echo of the line never looks like them.
 */
record Marks(String id) {
  Marks() {
    this(token());
  }

  static String token() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  /** The leading space keeps it out of many histories. */
  String around(String line, boolean fish) {
    String status = fish ? "$status" : "$?";
    return " printf '[%s]\\n' "
        + id
        + "; "
        + line
        + "; printf '\\n[%s exit %s]\\n' "
        + id
        + " "
        + status;
  }

  String start() {
    return "[" + id + "]";
  }

  /** What follows the output's last character. */
  String end() {
    return "\n[" + id + " exit ";
  }

  Pattern report() {
    return Pattern.compile("\\[" + id + " exit (\\d{1,3})]");
  }
}
