package dev.gatemux.dist;

import dev.gatemux.panes.os.OsText;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arguments and environment as the user gave them. Java's own copies lose bytes not UTF-8. */
final class Inherited {
  /**
   * The launcher changes some variables for Java's sake, and keeps the user's under this prefix.
   */
  private static final String KEPT = "GATEMUX_KEPT_";

  private Inherited() {}

  static List<String> arguments(int count) throws IOException {
    List<String> all = fields("/proc/self/cmdline");
    return all.subList(all.size() - count, all.size());
  }

  static Map<String, String> environment() throws IOException {
    Map<String, String> environment = new HashMap<>();
    for (String field : fields("/proc/self/environ")) {
      String[] pair = field.split("=", 2);
      if (pair.length == 2 && !pair[0].equals("LC_ALL")) {
        environment.put(
            pair[0].startsWith(KEPT) ? pair[0].substring(KEPT.length()) : pair[0], pair[1]);
      }
    }
    return environment;
  }

  private static List<String> fields(String file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      String[] fields = OsText.decode(in.readAllBytes()).split("\0", -1);
      return Arrays.asList(fields).subList(0, fields.length - 1);
    }
  }
}
