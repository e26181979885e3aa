package dev.gatemux.tui.verbs;

import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Every verb, found by name, alias or a prefix that only one has. */
final class Table {
  private static final String ONLY_IN_TMUX =
      "choose-client clear-prompt-history clock-mode customize-mode display-menu menu display-popup popup"
          + " find-window findw link-window linkw unlink-window unlinkw lock-client lock-server lock lock-session"
          + " server-access set-hook show-hooks show-messages showmsgs show-prompt-history suspend-client suspendc";

  static final Table ALL = new Table();

  private final List<Verb> verbs = new ArrayList<>();

  private Table() {
    verbs.addAll(SessionVerbs.all());
    verbs.addAll(ClientVerbs.all());
    verbs.addAll(WindowVerbs.all());
    verbs.addAll(PaneVerbs.all());
    verbs.addAll(LayoutVerbs.all());
    verbs.addAll(ListVerbs.all());
    verbs.addAll(TextVerbs.all());
    verbs.addAll(CopyVerbs.all());
    verbs.addAll(BufferVerbs.all());
    verbs.addAll(OptionVerbs.all());
    verbs.addAll(EnvironmentVerbs.all());
    verbs.addAll(ScriptVerbs.all());
    verbs.addAll(KeyVerbs.all());
    verbs.addAll(GateVerbs.all());
    verbs.addAll(AgentVerbs.all());
    verbs.addAll(ReviewVerbs.all());
    verbs.addAll(WorkspaceVerbs.all());
    verbs.addAll(RestoreVerbs.all());
    verbs.addAll(RunbookVerbs.all());
    verbs.sort(Comparator.comparing(Verb::name));
  }

  List<Verb> verbs() {
    return List.copyOf(verbs);
  }

  Verb find(String typed) {
    var candidates = new ArrayList<Verb>();
    for (Verb verb : verbs) {
      if (verb.name().equals(typed) || (!typed.isEmpty() && verb.alias().equals(typed))) {
        return verb;
      }
      if (verb.name().startsWith(typed)) {
        candidates.add(verb);
      }
    }
    if (candidates.size() > 1) {
      String names = String.join(", ", candidates.stream().map(Verb::name).toList());
      throw new VerbException("ambiguous command: " + typed + ", could be: " + names);
    }
    if (candidates.isEmpty()) {
      boolean known = List.of(ONLY_IN_TMUX.split(" ")).contains(typed);
      throw new VerbException((known ? "unsupported" : "unknown") + " command: " + typed);
    }
    return candidates.getFirst();
  }

  /** Checks every command, so that a mistake in one stops the rest from starting. */
  List<Command> read(List<List<String>> commands) {
    return commands.stream().map(this::command).toList();
  }

  private Command command(List<String> words) {
    var full = new ArrayList<>(words);
    switch (words.getFirst()) {
      case "split-pane", "splitp" -> full.set(0, "split-window");
      case "choose-window", "choose-session" -> {
        full.set(0, "choose-tree");
        full.add(1, words.getFirst().equals("choose-window") ? "-w" : "-s");
      }
      case "a" -> full.set(0, "attach-session");
      case "agent" -> {
        // It reads its own flags, which are long ones.
        if (full.size() > 1 && !full.get(1).equals("--")) {
          full.add(1, "--");
        }
      }
      default -> {}
    }
    Verb verb = find(full.removeFirst());
    return new Command(verb, Arguments.read(verb.name(), verb.usage(), full));
  }
}
