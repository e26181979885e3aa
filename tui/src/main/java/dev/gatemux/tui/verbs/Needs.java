package dev.gatemux.tui.verbs;

import dev.gatemux.tui.verbs.syntax.Words;
import java.util.List;

/**
 * What a client must do before it sends its arguments. The client lives for one verb, so this
 * avoids loading the table; a test holds the two together.
 *
 * @param server start a server if none runs
 * @param terminal hand over the terminal, if there is one: the verb may attach
 * @param input send standard input
 */
public record Needs(boolean server, boolean terminal, boolean input) {
  /** For the arguments after the global flags. None at all mean {@code new-session}. */
  public static Needs of(List<String> argv) {
    boolean server = argv.isEmpty();
    boolean terminal = argv.isEmpty();
    boolean input = false;
    for (List<String> words : Words.chain(argv)) {
      String verb = words.getFirst();
      boolean opens =
          verb.equals("new") || is(verb, "new-s", "new-session") || is(verb, "rest", "restore");
      opens |= is(verb, "runb", "runbook");
      boolean workspace = is(verb, "wo", "workspace");
      boolean attaches = is(verb, "a", "attach-session");
      boolean agent = is(verb, "ag", "agent") && words.indexOf("stop") != 1;
      terminal |= opens || workspace || attaches || agent;
      server |= opens || workspace || attaches || agent || is(verb, "st", "start-server");
      server |= is(verb, "ap", "approvals") && words.contains("clear");
      server |= is(verb, "list-k", "list-keys") || verb.equals("lsk");
      server |= is(verb, "list-co", "list-commands") || verb.equals("lscm");
      boolean reads =
          verb.equals("loadb") || is(verb, "lo", "load-buffer") || is(verb, "so", "source-file");
      input |= reads && (words.contains("-") || words.contains("/dev/stdin"));
    }
    return new Needs(server, terminal, input);
  }

  private static boolean is(String typed, String shortest, String name) {
    return typed.startsWith(shortest) && name.startsWith(typed);
  }
}
