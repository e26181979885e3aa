package dev.gatemux.tui.verbs;

import dev.gatemux.panes.os.OsText;
import dev.gatemux.tui.verbs.format.Format;
import dev.gatemux.tui.verbs.format.Match;
import dev.gatemux.tui.verbs.syntax.Conditions;
import dev.gatemux.tui.verbs.syntax.ScriptReader;
import dev.gatemux.tui.verbs.syntax.ScriptReader.Line;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Runs a file such as a {@code .tmux.conf}. Where tmux gives up on a file for one unknown command,
 * this reports each line that fails and goes on. A file is always a script, whoever asked for it.
 */
final class SourceFile {
  private final Call call;
  private final String name;
  private final Iterator<Line> lines;
  private final Conditions conditions;
  private final Runnable finished;

  private SourceFile(Call call, String name, String text, Runnable finished) {
    this.call = call;
    this.name = name;
    this.finished = finished;
    lines = ScriptReader.lines(text, call.server().sessions().variables()::get).iterator();
    conditions = new Conditions(test -> Format.isTrue(call.expand(test, call.run().current())));
  }

  static void run(Call call) {
    var patterns = new LinkedHashMap<String, String>();
    for (String operand : call.operands()) {
      String given = call.has('F') ? call.expand(operand, call.run().current()) : operand;
      patterns.put(given, CallerFiles.INPUT.contains(given) ? given : call.path(given).toString());
    }
    call.after(
        Jobs.offLoop(() -> expand(patterns, call.has('q'))), files -> next(call, files.iterator()));
  }

  /** Takes each pattern in full, under the name that it was given by. */
  private static List<String> expand(Map<String, String> patterns, boolean quiet)
      throws IOException {
    var files = Stream.<String>builder();
    for (var pattern : patterns.entrySet()) {
      List<String> found = matches(pattern.getValue());
      if (found.isEmpty() && !quiet) {
        throw new VerbException(pattern.getKey() + ": No such file or directory");
      }
      found.forEach(files);
    }
    return files.build().toList();
  }

  /** The last part of a path may be a glob. */
  private static List<String> matches(String pattern) throws IOException {
    Path path = Path.of(pattern);
    Path folder = path.getParent();
    if (folder == null || Files.exists(path)) {
      return List.of(pattern);
    }
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> beside = Files.list(folder)) {
      return beside
          .map(Path::toString)
          .filter(each -> !each.startsWith(folder + "/.") || pattern.startsWith(folder + "/."))
          .filter(each -> Match.glob(pattern, each))
          .sorted()
          .toList();
    }
  }

  private static void next(Call call, Iterator<String> files) {
    if (!files.hasNext()) {
      return;
    }
    String name = files.next();
    if (call.run().isReading(name)) {
      throw new VerbException(name + ": a file cannot source itself");
    }
    call.after(
        CallerFiles.read(call, name),
        bytes -> {
          String text = OsText.decode(bytes);
          if (text.indexOf('\0') >= 0) {
            throw new VerbException(name + ": not UTF-8 text");
          }
          new SourceFile(call, name, text, () -> next(call, files)).resume();
        });
  }

  private void resume() {
    while (lines.hasNext()) {
      CompletableFuture<?> done = start(lines.next());
      if (!done.isDone()) {
        call.after(done, _ -> resume());
        return;
      }
    }
    if (conditions.openedAt() > 0) {
      Report.record(at(conditions.openedAt()), new VerbException("%if has no %endif"));
    }
    finished.run();
  }

  private CompletableFuture<?> start(Line line) {
    Run run = at(line.number());
    CompletableFuture<Void> done;
    try {
      List<Command> commands =
          conditions.admit(line) ? call.server().table().read(line.checked()) : List.of();
      done = run.start(call.has('n') ? List.of() : commands);
    } catch (VerbException e) {
      done = CompletableFuture.failedFuture(e);
    }
    return done.exceptionally(
        failure -> {
          Report.record(run, failure);
          return null;
        });
  }

  private Run at(int line) {
    return call.run().nested(false).from(name, line);
  }
}
