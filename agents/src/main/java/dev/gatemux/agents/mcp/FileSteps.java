package dev.gatemux.agents.mcp;

import dev.gatemux.agents.files.Spot;
import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.policy.ToolUse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes file steps through the gate. A step is drawn up from the disk as it is, judged, and done
 * only if the disk is still so. Otherwise it is drawn up and judged anew, which asks again.
 */
record FileSteps(AgentLink link, Path project, Path home) {
  private static final int MOST_ATTEMPTS = 5;
  private static final int LONGEST_PATH = 4096;

  /** Work on the disk. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws IOException;
  }

  /** What is done at a spot without changing it. */
  @FunctionalInterface
  interface Look {
    Result at(Spot spot) throws IOException;
  }

  /**
   * A path of the agent's.
   *
   * @param name what the gate is given. It leads to the spot, and keeps the agent's links, whose
   *     names may say more than the spot's own
   */
  record Place(Spot spot, String name) {}

  /**
   * One attempt at a step.
   *
   * @param basis all on the disk that the step and its diff rest on
   */
  record Step(ToolUse use, Object basis, String diff, List<String> notes, Work<Result> act) {
    Step noting(String note) {
      return new Step(
          use, basis, diff, Stream.concat(Stream.of(note), notes.stream()).toList(), act);
    }
  }

  Place behind(String given) throws IOException {
    return place(given, true);
  }

  Place at(String given) throws IOException {
    return place(given, false);
  }

  private Place place(String given, boolean followLast) throws IOException {
    if (given.length() > LONGEST_PATH) {
      throw new IOException("the path is longer than " + LONGEST_PATH + " characters");
    }
    boolean fromHome = given.equals("~") || given.startsWith("~/");
    Path path = fromHome ? Path.of(home + given.substring(1)) : project.resolve(given);
    Spot spot = Spot.of(path, followLast);
    Path tidy = path.normalize();
    // These mean something else in the server's process, and a tidied ".." may skip a link.
    boolean misleads =
        tidy.startsWith("/proc")
            || tidy.startsWith("/dev")
            || (!tidy.equals(path) && !Spot.of(tidy, followLast).equals(spot));
    Path named = misleads ? spot.path() : tidy;
    boolean inside = named.startsWith(project) && !Path.of(given).isAbsolute();
    String name = inside ? project.relativize(named).toString() : named.toString();
    return new Place(spot, name.isEmpty() ? "." : name.startsWith("~") ? "./" + name : name);
  }

  /** Throws the gate's explanation if the step is not released. */
  Result take(Call call, Work<Step> drawUp) throws IOException {
    Step step = drawUp.run();
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      Step judged = step;
      var pending = call.send(() -> link.step(judged.use, judged.diff, judged.notes));
      Reply.Ruling ruling = call.await(pending);
      if (!ruling.released()) {
        throw new IOException(ruling.explanation());
      }
      int exit = 1;
      try {
        // Calls that waited for a person have given up their turn, and may come back together.
        synchronized (this) {
          call.check();
          step = drawUp.run();
          if (step.basis.equals(judged.basis)) {
            Result result = step.act.run();
            exit = 0;
            return result;
          }
        }
      } finally {
        pending.exited(exit);
      }
      step = step.noting("Asked again: the file changed after it was shown");
    }
    throw new IOException("nothing was done: the file kept changing while the step was judged");
  }

  Result look(Call call, String tool, ToolUse.Kind kind, String path, Look look)
      throws IOException {
    return take(
        call,
        () -> {
          Place place = behind(path);
          ToolUse use = ToolUse.of(tool, kind, place.name);
          return new Step(use, place, "", List.of(), () -> look.at(place.spot));
        });
  }

  List<Privacy.Level> privacy(List<Path> files, Call call) throws IOException {
    return call.ask(() -> link.readable(files.stream().map(Path::toString).toList())).levels();
  }
}
