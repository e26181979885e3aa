package dev.gatemux.tui.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.verbs.format.Format;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One command while it runs: its arguments, its targets and its output. */
final class Call {
  /** What a verb does with something that it waited for. */
  interface Then<T> {
    void accept(T value) throws IOException;
  }

  private final Run run;
  private final Command command;
  private final CompletableFuture<Void> done = new CompletableFuture<>();
  private int unfinished = 1;

  Call(Run run, Command command) {
    this.run = run;
    this.command = command;
  }

  CompletableFuture<Void> start() {
    step(this, command.verb().action()::run);
    return done;
  }

  /** Goes on, on the server's thread, when the future completes. The command lasts until then. */
  <T> void after(CompletableFuture<T> future, Then<T> then) {
    after(future, server().loop(), then);
  }

  private <T> void after(CompletableFuture<T> future, Executor executor, Then<T> then) {
    unfinished++;
    var _ =
        future.whenCompleteAsync(
            (value, failure) -> {
              if (failure == null) {
                step(value, then);
              } else {
                fail(failure);
              }
            },
            executor);
  }

  /**
   * For a future that the server's thread completes. It goes on at once, before the next key can
   * change what the command means. With {@code -b} the command ends now, and a new call takes over.
   */
  <T> void afterOrLater(CompletableFuture<T> future, BiConsumer<Call, T> then) {
    if (!has('b') || run.inBackground()) {
      after(future, Runnable::run, value -> then.accept(this, value));
      return;
    }
    Verb rest =
        new Verb(
            command.verb().name(),
            command.verb().usage(),
            "",
            later -> later.after(future, Runnable::run, value -> then.accept(later, value)));
    var _ = Report.of(run.background(), () -> List.of(new Command(rest, arguments())));
  }

  /**
   * Runs commands as part of this one. As in tmux their failure is theirs alone, unless the gate
   * refused.
   */
  void include(Run inner, List<Command> commands) {
    CompletableFuture<Void> finished =
        inner
            .start(commands)
            .exceptionallyCompose(
                failure -> {
                  if (unwrap(failure) instanceof VerbException refusal && refusal.exit() == 1) {
                    Report.record(inner, refusal);
                    return CompletableFuture.completedFuture(null);
                  }
                  return CompletableFuture.failedFuture(failure);
                });
    if (!finished.isDone() || finished.isCompletedExceptionally()) {
      after(finished, _ -> {});
    }
  }

  private <T> void step(T value, Then<T> then) {
    try {
      then.accept(value);
      if (--unfinished == 0) {
        done.complete(null);
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
  }

  private void fail(Throwable failure) {
    done.completeExceptionally(
        switch (unwrap(failure)) {
          case NoSuchFileException e ->
              new VerbException(e.getFile() + ": No such file or directory");
          case AccessDeniedException e -> new VerbException(e.getFile() + ": Permission denied");
          case FileSystemException e when e.getReason() == null ->
              new VerbException(e.getFile() + ": cannot be used");
          case IOException e -> new VerbException(String.valueOf(e.getMessage()));
          case InvalidPathException e -> new VerbException("not a path: " + e.getInput());
          case Throwable other -> other;
        });
  }

  static Throwable unwrap(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  Run run() {
    return run;
  }

  Server server() {
    return run.server();
  }

  Arguments arguments() {
    return command.arguments();
  }

  boolean has(char flag) {
    return arguments().has(flag);
  }

  @Nullable String value(char flag) {
    return arguments().value(flag);
  }

  String value(char flag, String otherwise) {
    return arguments().value(flag, otherwise);
  }

  List<String> operands() {
    return arguments().operands();
  }

  /** The pane that {@code -t} names; for a window or a session, its active one. */
  Tile tile() {
    return tile('t');
  }

  Tile tile(char flag) {
    return targets().find(value(flag, ""), command.verb().targetKind(flag));
  }

  /** As {@link #tile()}, for verbs that can do without. */
  @Nullable Tile tileIfAny() {
    try {
      return tile();
    } catch (VerbException none) {
      return null;
    }
  }

  Window window() {
    return tile().window();
  }

  Session session() {
    return window().session();
  }

  Targets targets() {
    return new Targets(server().sessions(), run.current());
  }

  /** The client that a flag names; without it the caller's own, or else the likeliest. */
  Viewer viewer(char flag) {
    String name = value(flag);
    Viewer viewer = name != null ? server().clients().named(name) : viewerIfAny();
    if (viewer == null) {
      throw new VerbException(name != null ? "can't find client: " + name : "no current client");
    }
    return viewer;
  }

  @Nullable Viewer viewerIfAny() {
    Viewer own = run.viewer();
    return own != null ? own : server().clients().nearest(run.current());
  }

  FormatVariables facts(@Nullable Tile tile) {
    Viewer own = run.viewer();
    return new FormatVariables(
        server(), tile, own != null ? own : server().clients().nearest(tile));
  }

  String expand(String format, @Nullable Tile tile) {
    return Format.expand(format, facts(tile), server().sessions().clock());
  }

  /** A path as the caller means it. */
  Path path(String text) {
    boolean home = text.equals("~") || text.startsWith("~/");
    return home
        ? Path.of(server().folders().home() + text.substring(1))
        : run.folder().resolve(text).normalize();
  }

  void print(String line) {
    run.result().write((line + "\n").getBytes(UTF_8));
  }

  /** Prints what was made, if {@code -P} asks for it. */
  void printNew(Tile tile, String format) {
    if (has('P')) {
      print(expand(value('F', format), tile));
    }
  }
}
