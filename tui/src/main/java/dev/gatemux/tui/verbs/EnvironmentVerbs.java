package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Environment;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.List;
import java.util.Optional;

/** Verbs that set and show the variables of new panes. */
final class EnvironmentVerbs {
  private EnvironmentVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "set-environment setenv",
            "[-Fgru] [-t target-session] name [value]",
            "Set a variable for new panes; -u forgets it, -r keeps it from them",
            EnvironmentVerbs::set),
        new Verb(
            "show-environment showenv",
            "[-gs] [-t target-session] [name]",
            "Print the variables for new panes; -s as shell commands",
            EnvironmentVerbs::show));
  }

  private static Environment environment(Call call) {
    if (call.has('g')) {
      return call.server().sessions().environment();
    }
    String complaint = call.has('t') ? "no such session: " + call.value('t') : "no current session";
    return Targets.found(call.tileIfAny(), complaint).window().session().environment();
  }

  private static void set(Call call) {
    String name = call.operands().getFirst();
    if (name.isEmpty() || name.contains("=")) {
      throw new VerbException(name.isEmpty() ? "empty variable name" : "variable name contains =");
    }
    Environment environment = environment(call);
    boolean removes = call.has('u') || call.has('r');
    if (removes == (call.operands().size() == 2)) {
      throw new VerbException(
          removes
              ? "can't specify a value with " + (call.has('u') ? "-u" : "-r")
              : "no value specified");
    }
    if (call.has('u')) {
      environment.unset(name);
    } else if (call.has('r')) {
      environment.hide(name);
    } else {
      String value = call.operands().get(1);
      environment.set(name, call.has('F') ? call.expand(value, call.tileIfAny()) : value);
    }
  }

  private static void show(Call call) {
    var entries = environment(call).entries();
    for (String name : call.operands().isEmpty() ? entries.keySet() : call.operands()) {
      Optional<String> value = Targets.found(entries.get(name), "unknown variable: " + name);
      call.print(
          call.has('s')
              ? value.map(text -> export(name, text)).orElse("unset " + name + ";")
              : value.map(text -> name + "=" + text).orElse("-" + name));
    }
  }

  private static String export(String name, String value) {
    return name + "=\"" + value.replaceAll("[$`\"\\\\]", "\\\\$0") + "\"; export " + name + ";";
  }
}
