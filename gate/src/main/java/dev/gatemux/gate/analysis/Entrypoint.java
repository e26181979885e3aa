package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import java.util.ArrayList;
import java.util.List;

/** {@code docker run --entrypoint PROGRAM IMAGE ARGS}: the command lies on both sides of IMAGE. */
final class Entrypoint {
  private Entrypoint() {}

  static void judge(Call call, Arguments docker) {
    Arg program = docker.value("--entrypoint");
    int run = Call.texts(docker.operands()).indexOf("run");
    List<Arg> fromImage = docker.wordsFrom(run + 1);
    if (program == null || run < 0 || fromImage.isEmpty()) {
      return;
    }
    List<Arg> command = new ArrayList<>(program.is("") ? List.of() : List.of(program));
    command.addAll(fromImage.subList(1, fromImage.size()));
    call.inContainer("a container").runBuilt(command);
  }
}
