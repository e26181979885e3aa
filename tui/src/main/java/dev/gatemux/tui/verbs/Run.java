package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One caller's commands, run in order until one fails.
 *
 * <p>A command that need not wait finishes before {@link #start} returns, so the keys typed after a
 * split reach the new pane.
 */
final class Run {
  private static final int MAX_DEPTH = 50;

  private final Server server;
  private final Caller caller;
  private final Result result;
  private final boolean byPerson;
  private final @Nullable Binding binding;
  private final int depth;
  private @Nullable Tile current;
  private @Nullable Viewer viewer;
  private String source = "";
  private List<String> files = List.of();
  private boolean inBackground;

  /**
   * {@code byPerson} says that these very commands were chosen by a key press, not by a script that
   * left them for one. Only such commands may loosen the gate without a further question.
   */
  Run(Server server, Caller caller, boolean byPerson, @Nullable Binding binding) {
    this(server, caller, new Result(), byPerson, binding, 0);
  }

  private Run(
      Server server,
      Caller caller,
      Result result,
      boolean byPerson,
      @Nullable Binding binding,
      int depth) {
    this.server = server;
    this.caller = caller;
    this.result = result;
    this.byPerson = byPerson;
    this.binding = binding;
    this.depth = depth;
    viewer = caller instanceof Viewer attached ? attached : null;
  }

  /** A run inside this one, with the same output and current pane. */
  Run nested(boolean byPerson) {
    if (depth >= MAX_DEPTH) {
      throw new VerbException("too many nested commands");
    }
    var inner = new Run(server, caller, result, byPerson, binding, depth + 1);
    inner.current = current;
    inner.viewer = viewer;
    inner.source = source;
    inner.files = files;
    return inner;
  }

  /** A run that goes on after the caller has had its result. */
  Run background() {
    var later = new Run(server, caller, new Result(), byPerson, binding, depth + 1);
    later.current = current;
    later.viewer = viewer != null ? viewer : server.clients().nearest(current());
    later.inBackground = true;
    later.source = source;
    later.files = files;
    return later;
  }

  boolean inBackground() {
    return inBackground;
  }

  /** Completes on the server's thread; with a {@link VerbException} if a command is refused. */
  CompletableFuture<Void> start(List<Command> commands) {
    var done = new CompletableFuture<Void>();
    next(commands.iterator(), done);
    return done;
  }

  private void next(Iterator<Command> commands, CompletableFuture<Void> done) {
    while (commands.hasNext() && !result.abandoned().isDone()) {
      CompletableFuture<Void> call = new Call(this, commands.next()).start();
      if (!call.isDone() || call.isCompletedExceptionally()) {
        var _ =
            call.whenComplete(
                (_, failure) -> {
                  if (failure == null) {
                    next(commands, done);
                  } else {
                    done.completeExceptionally(failure);
                  }
                });
        return;
      }
    }
    done.complete(null);
  }

  /** Names the file and line that the commands come from. */
  Run from(String file, int line) {
    source = file + ":" + line + ": ";
    files = Stream.concat(files.stream(), Stream.of(file)).toList();
    return this;
  }

  /** Whether these commands come from a file, directly or through others. */
  boolean isReading(String file) {
    return files.contains(file);
  }

  /** Withdraws something that waits, should the caller go away first. */
  void whenAbandoned(Runnable withdraw) {
    var _ = result.abandoned().thenRun(withdraw);
  }

  void warn(String text) {
    result.warn(source + text);
  }

  Server server() {
    return server;
  }

  Caller caller() {
    return caller;
  }

  Result result() {
    return result;
  }

  boolean byPerson() {
    return byPerson;
  }

  /** The key binding that these commands came from. */
  @Nullable Binding binding() {
    return binding;
  }

  /** The caller's own client, if it is attached or has just attached. */
  @Nullable Viewer viewer() {
    return viewer != null && server.clients().has(viewer) ? viewer : null;
  }

  void attached(Viewer viewer) {
    this.viewer = viewer;
  }

  /** The pane that a command with no target means. */
  @Nullable Tile current() {
    if (current != null && !current.ended()) {
      return current;
    }
    Viewer own = viewer();
    if (own != null) {
      return own.session().current().active();
    }
    Tile inside = server.sessions().inside(environment());
    return inside != null ? inside : server.sessions().latest();
  }

  /** Makes the commands that follow in the chain mean this pane. */
  void focus(Tile tile) {
    current = tile;
  }

  /** The caller's own variables; an attached client counts as having none. */
  Map<String, String> environment() {
    return caller instanceof CommandLine line ? line.environment() : Map.of();
  }

  /** What relative paths start from, and where new panes open. */
  Path folder() {
    Viewer own = viewer();
    if (own != null) {
      return own.session().folder();
    }
    return caller instanceof CommandLine line ? line.folder() : server.folders().home();
  }
}
