package dev.gatemux.tui.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A shell command that a verb would run outside any pane. The gate is the only way to its job. */
final class ShellCommand {
  private final Call call;
  private final String written;
  private final @Nullable Tile tile;
  private final Jobs.Job job;

  private ShellCommand(Call call, String written, @Nullable Tile tile, Jobs.Job job) {
    this.call = call;
    this.written = written;
    this.tile = tile;
    this.job = job;
  }

  /** With its formats read against a pane. */
  static ShellCommand of(Call call, String written, @Nullable Tile tile) {
    return expanded(call, written, call.expand(written, tile), tile);
  }

  static ShellCommand expanded(Call call, String written, String text, @Nullable Tile tile) {
    // Java would start it with a ? for each such byte, which is a glob that the gate never saw.
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw new VerbException("the shell command is not UTF-8 text");
    }
    Session session = tile == null ? null : tile.window().session();
    Map<String, String> variables = call.server().sessions().variablesFor(session);
    Path folder = Spawn.folder(call, tile, call.run().folder());
    return new ShellCommand(call, written, tile, new Jobs.Job(text, folder, variables));
  }

  /** Once it is cleared, and unless Dry Run is on; {@code start} gives the exit code to log. */
  void run(Function<Jobs.Job, CompletableFuture<Integer>> start) {
    Clearance.pass(call, written, request(job.command()), tile, onceCleared(start));
  }

  /**
   * Runs it on a text. That may be a secret, so the gate and its log get it only if it would run.
   */
  void feed(String text) {
    Function<Jobs.Job, CompletableFuture<Integer>> start =
        cleared -> Jobs.feed(cleared, input -> input.write(text.getBytes(UTF_8)));
    call.after(
        runsItsInput(),
        runs -> {
          if (runs) {
            String line = piped("printf %s " + Quoting.quote(text, Dialect.BASH));
            Clearance.submit(call, null, written, request(line), tile, onceCleared(start));
          } else {
            run(start);
          }
        });
  }

  /** As {@link #run}, for a command that will be fed whatever a pane prints. */
  void runOnPaneOutput(Function<Jobs.Job, CompletableFuture<Integer>> start) {
    call.after(
        runsItsInput(),
        runs -> {
          String doubt = runs ? "it would run whatever the pane prints" : null;
          Clearance.pass(
              call, written, request(job.command()).withDoubt(doubt), tile, onceCleared(start));
        });
  }

  /** Whether the gate finds more in it when it is fed output that the gate cannot foresee. */
  private CompletableFuture<Boolean> runsItsInput() {
    Gate gate = call.server().gate();
    return gate.decideLater(request(piped("uname")))
        .thenCombine(
            gate.decideLater(request(job.command())),
            (fed, alone) ->
                fed.assessment().findings().size() > alone.assessment().findings().size());
  }

  private String piped(String source) {
    return source + " | (" + job.command() + ")";
  }

  private Call.Then<Clearance.Leave> onceCleared(
      Function<Jobs.Job, CompletableFuture<Integer>> start) {
    return leave -> {
      if (leave.run()) {
        var _ = start.apply(job).thenAccept(leave.exited()::accept);
      }
    };
  }

  /** Judges it for a binding that is being made, and goes on if it is not refused. */
  void approveFor(Binding binding, Call.Then<Clearance.Leave> then) {
    Clearance.approve(call, binding, written, request(job.command()), tile, then);
  }

  private Request request(String line) {
    Profile floor = tile == null ? Profile.PERSONAL : tile.window().session().floor();
    return Clearance.request(line, Jobs.SHELL, job.folder(), job.variables(), floor);
  }
}
