package dev.gatemux.dist;

import dev.gatemux.panes.os.Platform;
import java.io.IOException;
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
    List<String> all = Platform.CURRENT.processes().ownArguments();
    return all.subList(all.size() - count, all.size());
  }

  static Map<String, String> environment() throws IOException {
    Map<String, String> environment = new HashMap<>();
    for (String field : Platform.CURRENT.processes().ownEnvironment()) {
      String[] pair = field.split("=", 2);
      if (pair.length == 2 && !pair[0].equals("LC_ALL")) {
        environment.put(
            pair[0].startsWith(KEPT) ? pair[0].substring(KEPT.length()) : pair[0], pair[1]);
      }
    }
    return environment;
  }
}
