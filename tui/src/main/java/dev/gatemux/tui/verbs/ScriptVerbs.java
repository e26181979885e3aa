package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.format.Format;
import dev.gatemux.tui.verbs.syntax.ScriptReader;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Verbs that run shell commands and other verbs, and that let scripts wait for each other. */
final class ScriptVerbs {
  private static final double MAX_DELAY_SECONDS = 1e6;

  private ScriptVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "run-shell run",
            "[-bC] [-c start-directory] [-d delay] [-t target-pane] [shell-command]",
            "Run a shell command and show its output; -b without waiting",
            ScriptVerbs::runShell),
        new Verb(
            "if-shell if",
            "[-bF] [-t target-pane] shell-command command [command]",
            "Run the first command if a shell command succeeds, or else the second",
            ScriptVerbs::ifShell),
        new Verb(
            "pipe-pane pipep",
            "[-Oo] [-t target-pane] [shell-command]",
            "Copy a pane's output to a shell command; with none, stop",
            PanePipe::open),
        new Verb(
            "source-file source",
            "[-Fnq] path ...",
            "Run a file of commands, and report the lines that fail",
            SourceFile::run),
        new Verb(
            "wait-for wait",
            "[-LSU] channel",
            "Wait for a signal; -S gives it, -L locks and -U unlocks",
            ScriptVerbs::waitFor));
  }

  static List<Command> read(Server server, String text) {
    return server.table().read(ScriptReader.commands(text, server.sessions().variables()::get));
  }

  /** Runs the text's commands as part of a call. */
  static void include(Call call, String text) {
    call.include(call.run().nested(call.run().byPerson()), read(call.server(), text));
  }

  private static void runShell(Call call) {
    Tile tile = call.tileIfAny();
    String written = call.arguments().operand(0, "");
    call.afterOrLater(
        delay(call),
        (later, _) -> {
          if (later.has('C')) {
            // What a format brings in was chosen by nobody.
            String text = later.expand(written, tile);
            later.include(later.run().nested(false), read(later.server(), text));
          } else if (!written.isEmpty()) {
            ShellCommand.of(later, written, tile).run(job -> show(later, job));
          }
        });
  }

  private static CompletableFuture<Boolean> delay(Call call) {
    String written = call.value('d');
    if (written == null) {
      return CompletableFuture.completedFuture(true);
    }
    double seconds = written.matches("\\d+\\.?\\d*|\\.\\d+") ? Double.parseDouble(written) : -1;
    if (seconds < 0 || seconds > MAX_DELAY_SECONDS) {
      throw new VerbException("invalid delay time: " + written);
    }
    var passed = new CompletableFuture<Boolean>();
    Duration delay = Duration.ofMillis(Math.round(seconds * 1000));
    call.server().loop().schedule(delay, () -> passed.complete(true));
    return passed;
  }

  private static CompletableFuture<Integer> show(Call call, Jobs.Job job) {
    CompletableFuture<Jobs.Ending> ended = Jobs.capture(job);
    call.after(
        ended,
        ending -> {
          byte[] output = ending.output();
          call.run().result().write(output);
          if (output.length > 0 && output[output.length - 1] != '\n') {
            call.print("");
          }
          if (ending.status() != 0) {
            call.print("'" + job.command() + "' returned " + ending.status());
            call.run().result().exit(ending.status());
          }
        });
    return ended.thenApply(Jobs.Ending::status);
  }

  private static void ifShell(Call call) {
    Tile tile = call.tileIfAny();
    String condition = call.operands().getFirst();
    if (call.has('F')) {
      branch(call, Format.isTrue(call.expand(condition, tile)));
      return;
    }
    call.afterOrLater(
        delay(call),
        (later, _) -> ShellCommand.of(later, condition, tile).run(job -> test(later, job)));
  }

  private static CompletableFuture<Integer> test(Call call, Jobs.Job job) {
    CompletableFuture<Integer> ended = Jobs.feed(job, _ -> {});
    call.after(ended, status -> branch(call, status == 0));
    return ended;
  }

  private static void branch(Call call, boolean holds) {
    include(call, call.arguments().operand(holds ? 1 : 2, ""));
  }

  private static void waitFor(Call call) {
    Channels channels = call.server().channels();
    String channel = call.operands().getFirst();
    if (call.has('S')) {
      channels.signal(channel);
    } else if (call.has('U')) {
      channels.unlock(channel);
    } else {
      CompletableFuture<Void> turn =
          call.has('L') ? channels.lock(channel) : channels.await(channel);
      call.run().whenAbandoned(() -> turn.cancel(false));
      call.after(turn, _ -> {});
    }
  }
}
