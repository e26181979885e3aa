package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Style;
import dev.gatemux.gate.options.Syntax;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.risk.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What no agent may do, in any mode. Of gatemux's own verbs it may use only those that are listed
 * as showing something harmless, so a new verb is barred until it is listed.
 */
final class Barred {
  private static final String MAY_NOT = "An agent may not ";

  private static final Choice LAUNCHERS = Choice.of("gatemux */gatemux *gatemux.jar dev.gatemux.*");
  private static final Choice SHOWING =
      Choice.of(
          "check rules doctor help ls list-sessions lsw list-windows lsp list-panes lsc"
              + " list-clients lsk list-keys lscm list-commands has has-session show show-options"
              + " showw show-window-options");
  private static final Choice SHOWING_ALONE = Choice.of("profile dry-run undo approvals review");
  private static final Choice WITH_LISTS = Choice.of("host pack never undo workspace review");
  private static final Choice LISTING = Choice.of("list check export");
  private static final Choice HELP = Choice.of("-h --help -V --version");
  private static final Choice PEEKING_FORMAT = Choice.of("*#{C* *buffer_sample*");
  private static final Choice STARTS_AGENT = Choice.of("agent mcp hook");
  private static final Choice LOOSENS = Choice.of("auto profile dry-run approvals pack host never");
  private static final Choice USES_COPIES = Choice.of("review undo audit");
  private static final Choice TYPES_KEYS =
      Choice.of("send send-keys send-prefix pasteb paste-buffer");
  private static final Choice TELLING_VERBS =
      Choice.of("send-keys paste-buffer split-window new-window run-shell capture-pane dry-run");
  private static final Syntax MULTIPLEXER = Syntax.of(Style.GNU, "-L= -S= -f= -c= -T=", true);

  private static final Choice AGENTS =
      Choice.of("claude claude-code codex gemini gemini-cli cursor-agent aider opencode");
  private static final Choice TERMINALS =
      Choice.of("/dev/pts/* /dev/tty[0-9]* /dev/ttys[0-9][0-9][0-9] /proc/[0-9$…]*/fd/*");
  private static final Choice KILLS = Choice.of("kill pkill killall");
  private static final Choice REMOVES_TREE = Choice.of("--r* -[rR]* -[!-]*[rR]*");

  private final Footprint step;
  private final Policy policy;

  Barred(Footprint step, Policy policy) {
    this.step = step;
    this.policy = policy;
  }

  /** A sentence without its full stop, or null if the step is not barred. */
  @Nullable String why() {
    for (Command command : step.commands) {
      String deed = isLaunchers(command) ? null : deed(command);
      if (deed != null) {
        return MAY_NOT + deed;
      }
    }
    if (new OwnFiles(step, policy).changed()) {
      return MAY_NOT + "change gatemux's config, policy, log, checkpoints or sockets";
    }
    List<String> touched = new ArrayList<>(step.assessment.particulars().devices());
    step.assessment
        .effects()
        .forEach(effect -> touched.add(step.disk.real(effect.target().path())));
    return touched.stream().anyMatch(TERMINALS::matches)
        ? MAY_NOT + "read or write another terminal"
        : null;
  }

  /** The classifier reads gatemux's launcher as it does any script, but its verbs say enough. */
  private boolean isLaunchers(Command command) {
    return command.invocation().inScript()
        && step.commands.stream()
            .anyMatch(
                outer ->
                    !outer.invocation().inScript()
                        && outer.invocation().span().equals(command.invocation().span())
                        && outer.program().equals("gatemux"));
  }

  private @Nullable String deed(Command command) {
    String program = command.program();
    List<String> words = command.words();
    if (command.invocation().elevated() && removesTree(command)) {
      return "delete recursively as root";
    }
    // Amazon's tool of the same name starts with a verb.
    boolean copilot =
        program.equals("copilot") && (words.isEmpty() || words.getFirst().startsWith("-"));
    if ((AGENTS.matches(program) || copilot) && !(words.size() == 1 && isHelp(words.getFirst()))) {
      return "start or set up another agent";
    }
    if (KILLS.matches(program) && words.stream().anyMatch(Barred::isServer)) {
      return "end gatemux";
    }
    if (program.equals("tmux") && typesIntoUsersTmux(command)) {
      return "type into the user's tmux, where gatemux may be running; tmux -L NAME is its own";
    }
    List<String> ours = gatemuxWords(command);
    return ours == null ? null : verbs(ours);
  }

  private static boolean isHelp(String word) {
    return HELP.matches(word) || word.equals("-v");
  }

  private boolean removesTree(Command command) {
    return (command.program().equals("rm")
            && command.words().stream()
                .takeWhile(word -> !word.equals("--"))
                .anyMatch(REMOVES_TREE::matches))
        || step.assessment.effects().stream()
            .anyMatch(
                effect ->
                    effect instanceof Effect.Deletes deletes
                        && deletes.recursive()
                        && effect.span().equals(command.invocation().span())
                        && !command.invocation().inScript());
  }

  private static boolean isServer(String word) {
    return word.contains("gatemux") || word.equals(Long.toString(ProcessHandle.current().pid()));
  }

  private static boolean typesIntoUsersTmux(Command command) {
    Arguments tmux = command.read(MULTIPLEXER);
    return !tmux.has("-L")
        && !tmux.has("-S")
        && !tmux.operands().isEmpty()
        && TYPES_KEYS.matches(tmux.operands().getFirst().text());
  }

  /** What gatemux would be given, if the command starts it by any name; else null. */
  private @Nullable List<String> gatemuxWords(Command command) {
    List<String> words = command.words();
    String first = command.invocation().argv().getFirst();
    if (LAUNCHERS.matches(first) || LAUNCHERS.matches(behind(command, first))) {
      return words;
    }
    if (PathText.hasUnseen(command.program())) {
      return words.stream().anyMatch(TELLING_VERBS::matches) ? words : null;
    }
    if (ShellReads.NAMES_ONLY.matches(command.program()) || Sweep.searches(command.program())) {
      return null;
    }
    // java, or a wrapper that the catalogue does not know.
    for (int i = 0; i < words.size() - 1; i++) {
      List<String> rest = words.subList(i + 1, words.size());
      boolean telling =
          command.program().equals("java")
              ? !rest.getFirst().startsWith("dev.gatemux.")
              : TELLING_VERBS.matches(rest.getFirst()) || STARTS_AGENT.matches(rest.getFirst());
      if (telling && LAUNCHERS.matches(words.get(i))) {
        return rest;
      }
    }
    return null;
  }

  /** The file that a program's name leads to, through the line's own links too. */
  private String behind(Command command, String program) {
    if (program.contains("/")) {
      String path = PathText.resolve(null, command.path(program));
      return step.renames.stream()
          .filter(rename -> rename.to().equals(path))
          .map(Footprint.Rename::from)
          .findFirst()
          .orElseGet(() -> step.disk.real(path));
    }
    String folders = step.place.variables().values().get("PATH");
    for (String folder : Objects.requireNonNullElse(folders, "").split(":", -1)) {
      String path = folder + "/" + program;
      if (command.isLocal() && step.disk.at(path) != null) {
        return step.disk.real(path);
      }
    }
    return program;
  }

  /** Verbs may be chained by a semicolon, alone or at the end of a word. */
  private static @Nullable String verbs(List<String> words) {
    int start = 0;
    while (start < words.size() && words.get(start).startsWith("-")) {
      String option = words.get(start);
      if (HELP.matches(option)) {
        return null;
      }
      boolean takesValue = option.endsWith("L") || option.endsWith("S") || option.endsWith("f");
      start += takesValue && option.length() <= "-2L".length() ? 2 : 1;
    }
    if (start >= words.size()) {
      return "open a gatemux session";
    }
    boolean oneVerb = start == 0 && words.getFirst().equals("check");
    for (int end = start; end < words.size() && !oneVerb; end++) {
      if (words.get(end).endsWith(";") || end == words.size() - 1) {
        List<String> one = new ArrayList<>(words.subList(start, end + 1));
        String last = one.removeLast();
        last = last.endsWith(";") ? last.substring(0, last.length() - 1) : last;
        one.addAll(last.isEmpty() ? List.of() : List.of(last));
        if (!one.isEmpty() && !onlyShows(one.getFirst(), one.subList(1, one.size()))) {
          return deed(one.getFirst());
        }
        start = end + 1;
      }
    }
    return null;
  }

  private static boolean onlyShows(String verb, List<String> rest) {
    if (rest.stream().anyMatch(PEEKING_FORMAT::matches)) {
      return false;
    }
    String first = rest.isEmpty() ? "" : rest.getFirst();
    return SHOWING.matches(verb)
        || (SHOWING_ALONE.matches(verb) && rest.isEmpty())
        || (WITH_LISTS.matches(verb) && LISTING.matches(first))
        || (first.equals("--help") && rest.size() == 1)
        || (verb.equals("audit") && !first.equals("export"))
        || (verb.equals("runbook") && first.equals("--check"))
        || ((verb.equals("display") || verb.equals("display-message")) && first.equals("-p"));
  }

  private static String deed(String verb) {
    if (STARTS_AGENT.matches(verb)) {
      return "start or stop an agent's session";
    }
    if (LOOSENS.matches(verb)) {
      return "change its mode, the profile, Dry Run, approvals or the rules";
    }
    return USES_COPIES.matches(verb)
        ? "use `gatemux " + verb + "` on the copies and records that gatemux keeps for the user"
        : "use `gatemux " + verb + "`, which acts outside its own pane";
  }
}
