package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Catalogue;
import dev.gatemux.gate.catalogue.Tool;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Target;
import dev.gatemux.gate.shell.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds out what a command's program is: a catalogued tool, a local script, or unknown. */
final class Dispatch {
  private static final Choice SYSTEM_FOLDERS =
      Choice.of("/bin /sbin /usr/bin /usr/sbin /usr/libexec /snap/bin /opt/homebrew/bin");

  /** Scripts that only start the tool of their name, which the catalogue knows better. */
  private static final Choice LAUNCHERS = Choice.of("*bin/* */gradlew */mvnw");

  private static final Choice WINDOWS_PROGRAMS = Choice.of("*.exe *.EXE *.com *.cmd");
  private static final Choice CHAINS_VERBS = Choice.of("tmux byobu tmate gatemux");
  private static final Choice TERRAFORMS = Choice.of("terraform tofu");
  private static final List<String> HARMFUL =
      List.of(
          "rm",
          "unlink",
          "shred",
          "truncate",
          "dd",
          "mkfs",
          "wipefs",
          "find",
          "mv",
          "chmod",
          "chown",
          "reboot",
          "shutdown",
          "poweroff",
          "halt",
          "sh",
          "bash",
          "sudo");
  private static final int MAX_PATH_FOLDERS = 32;

  private Dispatch() {}

  static boolean isKnown(String program) {
    return !tools(program).isEmpty();
  }

  private static List<Tool> tools(String program) {
    String name = program.substring(program.lastIndexOf('\\') + 1);
    // npx and its kin take a version, as in prisma@6.
    name = name.indexOf('@') > 0 ? name.substring(0, name.indexOf('@')) : name;
    boolean suffixed = WINDOWS_PROGRAMS.matches(name);
    name = suffixed ? name.substring(0, name.length() - 4) : name;
    List<Tool> tools = Catalogue.builtIn().tools(name);
    return tools.isEmpty() ? Catalogue.builtIn().tools(Namesakes.usualName(name)) : tools;
  }

  static Content run(Call call) {
    call.ledger().spend(call.words().size());
    Map<String, String> assigned = new HashMap<>();
    for (Arg word : call.words()) {
      int equals = Builtins.assignedName(word.text());
      if (equals < 0) {
        break;
      }
      assigned.putIfAbsent(word.text().substring(0, equals), word.text().substring(equals + 1));
    }
    if (!assigned.isEmpty()) {
      return call.at(call.site().with(assigned))
          .run(call.words().subList(assigned.size(), call.words().size()));
    }
    Site site = call.site();
    String folder = call.scope().folder();
    Map<String, String> environment =
        site.environment().isEmpty()
            ? call.scope().exported()
            : site.with(call.scope().exported()).with(site.environment()).environment();
    call.ledger()
        .add(
            new Invocation(
                Call.texts(call.words()),
                site.machine().host(),
                call.lineSpan(),
                environment,
                site.elevated(),
                folder == null || PathText.hasUnseen(folder) ? null : folder,
                site.text().inFile()));
    return PathText.hasUnseen(call.program())
        ? unseen(call)
        : named(withTerraformOptions(call, environment));
  }

  /**
   * Quoted or expanded, {@code A=1} names a program. The words after it are still judged as the
   * command that was probably meant.
   */
  static void takesNoAssignment(Call call, Arg first) {
    if (Builtins.assignedName(first.text()) >= 0) {
      call.finding("general.unknown-program", first.text());
    }
  }

  /** Terraform and OpenTofu take more options from TF_CLI_ARGS, and from TF_CLI_ARGS_verb. */
  private static Call withTerraformOptions(Call call, Map<String, String> environment) {
    if (environment.isEmpty() || !TERRAFORMS.matches(call.program())) {
      return call;
    }
    List<Arg> words = new ArrayList<>(call.words());
    String verb =
        Call.texts(call.rest()).stream()
            .filter(word -> !word.startsWith("-"))
            .findFirst()
            .orElse("");
    for (String name : List.of("TF_CLI_ARGS", "TF_CLI_ARGS_" + verb)) {
      Stream.of(environment.getOrDefault(name, "").split(" ", -1))
          .filter(option -> option.startsWith("-"))
          .forEach(option -> words.add(call.word(option)));
    }
    return new Call(call.site(), call.scope(), words, call.stdin(), call.span());
  }

  /** {@code $SUDO rm x}: the first word may well be empty or a wrapper. */
  private static Content unseen(Call call) {
    Arg program = call.words().getFirst();
    if (program.typed().replace("\"", "").equals("$SHELL")) {
      List<Arg> words = new ArrayList<>(call.words());
      words.set(0, program.with("sh"));
      return call.runBuilt(words);
    }
    call.finding(program.content().fetched() ? "downloads.run" : "general.unseen-command");
    if (!call.rest().isEmpty() && isKnown(PathText.name(call.rest().getFirst().text()))) {
      return call.sureIf(Unset.emptied(program.text(), call.scope()).isEmpty()).run(call.rest());
    }
    Guess.byWords(call.guessed());
    return Content.UNKNOWN;
  }

  private static Content named(Call call) {
    Arg program = call.words().getFirst();
    List<Tool> tools = tools(call.program());
    if (tools.isEmpty() && program.typed().contains("\\")) {
      tools = tools(program.typed());
    }
    if (tools.isEmpty() && program.text().startsWith("=") && isZsh(call)) {
      tools = tools(program.text().substring(1));
    }
    if (tools.isEmpty() && program.glob() && Glob.isPattern(call.program())) {
      byPattern(call, program);
    }
    boolean script = false;
    if (program.text().contains("/")) {
      script =
          !SYSTEM_FOLDERS.matches(PathText.parent(program.text()))
              && Scripts.execute(call, program);
    } else if (tools.isEmpty()) {
      script = onPath(call);
    }
    if (script && (tools.isEmpty() || !LAUNCHERS.matches(program.text()))) {
      call.finding("shell.script", program.text());
    }
    if (CHAINS_VERBS.matches(call.program()) && Call.texts(call.rest()).contains(";")) {
      return eachVerb(call);
    }
    if (!tools.isEmpty()) {
      return ToolCall.judge(call, tools);
    }
    if (script) {
      Guess.byWords(call.guessed());
    } else {
      Guess.unknownProgram(call);
    }
    return Outputs.mixed(call.stdin(), Content.UNKNOWN);
  }

  /**
   * {@code /bin/r? x} runs the first file that matches. Where none is seen, it may still be one of
   * the programs that do most harm.
   */
  private static void byPattern(Call call, Arg pattern) {
    Target target = call.target(pattern);
    List<String> files = Reading.matches(call, target).stream().sorted().toList();
    if (!Glob.isPattern(files.getFirst())) {
      runAs(call, files);
    } else if (pattern.text().contains("/")
        && call.program().chars().anyMatch(Character::isLetter)) {
      HARMFUL.stream()
          .filter(name -> Glob.matches(call.program(), name))
          .forEach(name -> runAs(call, List.of(name)));
    }
  }

  private static void runAs(Call call, List<String> front) {
    call.guessed()
        .runBuilt(Stream.concat(front.stream().map(call::word), call.rest().stream()).toList());
  }

  /** {@code tmux new \; split-window} is two commands. */
  private static Content eachVerb(Call call) {
    List<Arg> words = call.words();
    for (int start = 1, end = 1; end <= words.size(); end++) {
      if (end == words.size() || words.get(end).is(";")) {
        List<Arg> one = new ArrayList<>(words.subList(start, end));
        one.addFirst(words.getFirst());
        call.runBuilt(one);
        start = end + 1;
      }
    }
    return Content.UNKNOWN;
  }

  private static boolean isZsh(Call call) {
    return call.site().text().dialect() == Dialect.ZSH;
  }

  /** Looks for the user's own script of this name; the system's folders hold none. */
  private static boolean onPath(Call call) {
    List<Arg> path = call.scope().value("PATH");
    if (path == null || !call.site().isLocal() || call.site().text().inFile()) {
      return false;
    }
    List<String> candidates =
        Stream.of(path.getFirst().text().split(":", -1))
            .filter(folder -> folder.startsWith("/") && !SYSTEM_FOLDERS.matches(folder))
            .limit(MAX_PATH_FOLDERS)
            .map(folder -> folder + "/" + call.program())
            .toList();
    return call.files()
        .firstFile(candidates)
        .map(file -> Scripts.execute(call, call.word(file)))
        .orElse(false);
  }
}
