package dev.gatemux.gate.backup;

import dev.gatemux.gate.backup.Script.Dump;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.preview.GitCall;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The dump commands of PostgreSQL, MySQL, Kubernetes and a far git. A dump has to reach the very
 * server that the line does, so there is none if anything else on the line could choose another.
 */
final class Dumps {
  private static final Set<String> AS_ANOTHER = Set.of("sudo", "doas", "env");
  private static final Set<String> BYSTANDERS = Set.of("ssh", "echo", "printf", "cat", "time");

  /** Options of {@code kubectl delete} that {@code get} does not take. */
  private static final String ONLY_FOR_DELETE =
      "--(all|force|now|wait|cascade|grace-period|timeout|interactive|output)(=.*)?|-i|-o.*";

  private static final Set<String> TAKE_A_VALUE =
      Set.of("--grace-period", "--timeout", "--output", "-o");

  private final Invocation command;

  /** What stands before the program: its sudo, and its variables. */
  private final List<String> before;

  private Dumps(Invocation command, List<String> before) {
    this.command = command;
    this.before = before;
  }

  static List<Dump> of(Invocation command, Assessment assessment, boolean gitToo) {
    List<String> argv = command.argv();
    List<String> before = new ArrayList<>();
    for (Invocation other : assessment.invocations()) {
      int start = other.argv().size() - argv.size();
      boolean wraps = start > 0 && other.argv().subList(start, other.argv().size()).equals(argv);
      if (wraps && AS_ANOTHER.contains(other.program())) {
        before.addAll(before.isEmpty() ? other.argv().subList(0, start) : List.of());
      } else if (!other.equals(command) && !BYSTANDERS.contains(other.program())) {
        return List.of();
      }
    }
    if (!command.environment().isEmpty()) {
      before.add("env");
      command.environment().forEach((name, value) -> before.add(name + "=" + value));
    }
    if (!before.stream().allMatch(word -> GitCall.word(word).known())) {
      return List.of();
    }
    Dumps dumps = new Dumps(command, before);
    boolean tables = Losses.changesTables(assessment, Tier.DESTRUCTIVE);
    return switch (command.program()) {
      case "psql", "dropdb" -> tables ? dumps.postgres() : List.of();
      case "mysql", "mariadb" -> tables ? dumps.mysql() : List.of();
      case "kubectl", "oc" -> dumps.kubernetes();
      case "git" -> gitToo ? dumps.git() : List.of();
      default -> List.of();
    };
  }

  private List<Dump> postgres() {
    Arguments arguments = Losses.arguments(command, "psql");
    List<String> server = options(arguments, "--host", "--port", "--username");
    List<Arg> names = new ArrayList<>(arguments.values("--dbname"));
    names.addAll(arguments.operands());
    if (names.size() > 1) {
      server.add("--username=" + names.get(1).text());
    }
    String dropped = droppedDatabase();
    boolean whole = command.program().equals("dropdb") || !dropped.isEmpty();
    String named = names.isEmpty() ? "" : names.getFirst().text();
    // A URI names the server too, so it cannot be swapped for another database's name.
    if (whole && (named.contains("=") || named.contains("://"))) {
      return List.of();
    }
    String name = dropped.isEmpty() ? named : dropped;
    List<String> database = name.isEmpty() ? List.of() : List.of("--dbname=" + name);
    List<String> how = whole ? List.of("--create") : List.of("--clean", "--if-exists");
    List<String> into = whole ? List.of("--dbname=postgres") : database;
    List<String> strictly = whole ? List.of() : List.of("--single-transaction", "--file=-");
    return dump(
        "the PostgreSQL database",
        List.of(List.of("pg_dump"), server, how, database),
        List.of(List.of("psql", "-qX", "--set=ON_ERROR_STOP=1"), strictly, server, into));
  }

  private List<Dump> mysql() {
    Arguments arguments = Losses.arguments(command);
    List<String> server =
        new ArrayList<>(
            command.argv().stream()
                .filter(
                    word -> word.matches("--(defaults-|login-path|ssl|protocol|password).*|-p.*"))
                .toList());
    server.addAll(options(arguments, "--host", "--port", "--user", "--socket"));
    List<Arg> names = new ArrayList<>(arguments.values("--database"));
    names.addAll(arguments.operands());
    String dropped = droppedDatabase();
    String name = !dropped.isEmpty() || names.isEmpty() ? dropped : names.getFirst().text();
    String dumper = command.program().equals("mysql") ? "mysqldump" : "mariadb-dump";
    List<String> what = List.of("--single-transaction", "--routines", "--databases", name);
    return name.isEmpty()
        ? List.of()
        : dump(
            "the MySQL database " + name,
            List.of(List.of(dumper), server, what),
            List.of(List.of(command.program()), server));
  }

  /** The name after {@code DROP DATABASE} in the command's words; empty if there is none. */
  private String droppedDatabase() {
    String drop = "(?is).*\\bdrop\\s+database\\s+(?:if\\s+exists\\s+)?[\"`]?([\\w-]+).*";
    String words = String.join(" ", command.argv());
    return words.matches(drop) ? words.replaceFirst(drop, "$1") : "";
  }

  private List<Dump> kubernetes() {
    Arguments arguments = Losses.arguments(command);
    List<Arg> operands = arguments.operands();
    if (operands.isEmpty()
        || !operands.getFirst().is("delete")
        // What a namespace or a definition takes with it is more than one get can list.
        || operands.stream()
            .anyMatch(w -> w.text().matches("(ns|namespaces?|crds?|custom\\w+)(/.*)?"))
        || command.argv().contains("-")) {
      return List.of();
    }
    List<String> get = new ArrayList<>();
    for (int at = 0; at < command.argv().size(); at++) {
      String word = command.argv().get(at);
      if (TAKE_A_VALUE.contains(word)) {
        at++;
      } else if (!word.matches(ONLY_FOR_DELETE)) {
        get.add(at == arguments.positions().getFirst() ? "get" : word);
      }
    }
    List<String> cluster = options(arguments, "--context", "--kubeconfig", "--cluster", "--server");
    return dump(
        "the Kubernetes objects",
        List.of(get, List.of("-o", "yaml")),
        List.of(List.of(command.argv().getFirst()), cluster, List.of("apply", "-f", "-")));
  }

  private List<Dump> git() {
    GitCall call = GitCall.of(command, "/");
    if (!GitWork.covers(call) || !call.isKnown() || !before.isEmpty()) {
      return List.of();
    }
    String git = Script.words(command.argv().subList(0, call.arguments().positions().getFirst()));
    String top = git + " -C \"$(" + git + " rev-parse --show-toplevel)\"";
    String apply = top + " apply --allow-empty";
    String patch =
        " --binary --no-color --no-ext-diff --no-textconv --src-prefix=a/ --dst-prefix=b/";
    List<String> operands = call.operands();
    return switch (call.verb()) {
      case "reset" -> {
        String target = Script.word(operands.isEmpty() ? "HEAD" : operands.getFirst());
        yield List.of(new Dump("the changes", top + " diff" + patch + " " + target + " --", apply));
      }
      case "checkout", "restore", "switch" -> {
        boolean byPath = call.verb().equals("restore") || call.beforeDashes() == 0;
        String what =
            byPath && !call.has("-S", "--staged") ? " -- " + Script.words(operands) : " HEAD";
        yield List.of(new Dump("the uncommitted changes", git + " diff" + patch + what, apply));
      }
      case "branch" ->
          operands.stream()
              .map(Script::word)
              .map(
                  b ->
                      new Dump(
                          "branch " + b, git + " fast-export " + b, git + " fast-import --quiet"))
              .toList();
      case "stash" ->
          operands.contains("drop")
              ? List.of(
                  new Dump(
                      "the stash",
                      git
                          + " stash show -u"
                          + patch
                          + " "
                          + Script.words(operands.subList(1, operands.size())),
                      apply))
              : List.of();
      case "clean" -> {
        String list = git + " ls-files -oz" + (call.has("-x", "-X") ? "" : " --exclude-standard");
        String save = list + " >\"$w/names\"; tar -cf - --null -T \"$w/names\"";
        yield git.equals("git")
            ? List.of(new Dump("the untracked files", save, "tar -xpkf -"))
            : List.of();
      }
      default -> List.of();
    };
  }

  private static List<String> options(Arguments arguments, String... names) {
    List<String> given = new ArrayList<>();
    for (String name : names) {
      arguments.values(name).forEach(value -> given.add(name + "=" + value.text()));
    }
    return given;
  }

  private List<Dump> dump(String what, List<List<String>> save, List<List<String>> restore) {
    boolean seen = save.stream().flatMap(List::stream).allMatch(word -> GitCall.word(word).known());
    return seen ? List.of(new Dump(what, line(save), line(restore))) : List.of();
  }

  private String line(List<List<String>> parts) {
    List<String> words = new ArrayList<>(before);
    parts.forEach(words::addAll);
    return Script.words(words);
  }
}
