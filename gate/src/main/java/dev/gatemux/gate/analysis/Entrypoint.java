package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.paths.SystemPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The command of {@code docker run} or {@code flatpak run} where options change it: an entry point
 * goes before it, and a mounted system folder makes its paths this machine's.
 */
final class Entrypoint {
  private Entrypoint() {}

  static void judge(Call call, Arguments docker) {
    Arg program = docker.value("--entrypoint");
    int run = Call.texts(docker.operands()).indexOf("run");
    List<Arg> fromImage = docker.wordsFrom(run + 1);
    if (run < 0 || fromImage.isEmpty()) {
      return;
    }
    List<Arg> command = new ArrayList<>();
    if (program != null && !program.is("")) {
      command.add(program);
    }
    int image = docker.words().size() - fromImage.size();
    command.addAll(call.words().subList(image + 1, call.words().size()));
    List<Arg> outside = command;
    for (Arg mount : docker.values("-v")) {
      outside = throughMount(call, mount, outside);
    }
    if (program != null || !outside.equals(command)) {
      call.inContainer("a container").runBuilt(outside);
    }
  }

  private static List<Arg> throughMount(Call call, Arg mount, List<Arg> command) {
    String[] parts = mount.text().split(":", -1);
    if (parts.length < 2
        || parts[1].length() < 2
        || (parts.length > 2 && parts[2].startsWith("ro"))
        || !SystemPaths.isRoot(parts[0], false, call.ledger().home())) {
      return command;
    }
    return command.stream().map(word -> moved(word, parts[1], parts[0])).toList();
  }

  /** The word may be a whole line for {@code sh -c}. */
  private static Arg moved(Arg word, String inside, String outside) {
    String text =
        Stream.of(word.text().split(" ", -1))
            .map(
                path ->
                    (path + "/").startsWith(inside + "/")
                        ? outside + path.substring(inside.length())
                        : path)
            .collect(Collectors.joining(" "));
    return word.is(text) ? word : word.with(text);
  }
}
