package dev.gatemux.tui.verbs;

import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.config.Workspace;
import dev.gatemux.gate.config.WorkspaceReader;
import dev.gatemux.gate.config.WorkspaceWriter;
import dev.gatemux.gate.place.OwnFiles;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import dev.gatemux.tui.workspace.Opening;
import dev.gatemux.tui.workspace.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code workspace open}, {@code save} and {@code list}. Files are touched off the event loop. */
final class WorkspaceVerbs {
  private static final int BAD_INPUT = 2;
  private static final String SUFFIX = ".toml";

  private interface FileWork<T> {
    T run() throws IOException;
  }

  private WorkspaceVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "workspace",
            "[open|save|list] [argument ...]",
            "Open a workspace file as a session, save the session as one, or list them",
            WorkspaceVerbs::dispatch));
  }

  private static void dispatch(Call call) {
    List<String> words = call.operands();
    Verb verb =
        switch (words.isEmpty() ? "list" : words.getFirst()) {
          case "open" -> part("[-d] [-s session-name] name-or-path", WorkspaceVerbs::open);
          case "save" -> part("[-f] [-t target-session] [name-or-path]", WorkspaceVerbs::save);
          case "list", "ls" -> part("", WorkspaceVerbs::list);
          case String other ->
              throw new VerbException(
                  BAD_INPUT, "workspace " + Visible.text(other) + ": choose open, save or list");
        };
    List<String> rest = new ArrayList<>(words.stream().skip(1).toList());
    if (rest.size() > 1 && !rest.getFirst().startsWith("-")) {
      Collections.rotate(rest, -1); // Flags may follow the name.
    }
    var command = new Command(verb, Arguments.read(verb.name(), verb.usage(), rest));
    call.after(new Call(call.run(), command).start(), _ -> {});
  }

  private static Verb part(String usage, Verb.Action action) {
    return new Verb("workspace", usage, "", action);
  }

  private static void open(Call call) {
    String given = call.operands().getFirst();
    Path file = file(call, given);
    var reader = new WorkspaceReader(call.server().folders().home(), Opening::checkLayout, false);
    Path base = isPath(given) ? requireNonNull(file.getParent(), given) : call.run().folder();
    call.after(
        offLoop(file, () -> reader.read(file, base)),
        workspace -> {
          String usual = workspace.name().isEmpty() ? nameOf(file) : workspace.name();
          open(call, workspace, SessionVerbs.validName(call.value('s', usual)));
        });
  }

  private static void open(Call call, Workspace workspace, String name) throws IOException {
    Session existing = call.server().sessions().named(name);
    if (existing != null) {
      if (workspace.floor().stricterThan(existing.floor()) || !goTo(call, existing)) {
        throw new VerbException("duplicate session: " + name + "; give another name with -s");
      }
      call.run().warn("Session " + name + " is already open");
      return;
    }
    Opening opening = build(call, workspace, name);
    call.server().agents().declineWaiting();
    call.server().runbooks().setAside("a workspace opened");
    boolean seen = goTo(call, opening.session());
    Map<Tile, CompletableFuture<Fate>> fates = opening.start();
    if (!seen) {
      fates.forEach((tile, fate) -> report(call, tile, fate));
    }
  }

  /** One pane's refusal must not hide another's. */
  private static void report(Call call, Tile tile, CompletableFuture<Fate> fate) {
    Verb verb = part("", each -> TextVerbs.report(each, tile, fate));
    CompletableFuture<Void> told =
        new Call(call.run(), new Command(verb, call.arguments())).start();
    call.after(
        told.whenComplete((_, failure) -> note(call, failure)).exceptionally(_ -> null), _ -> {});
  }

  private static void note(Call call, @Nullable Throwable failure) {
    if (failure != null) {
      Report.record(call.run(), failure);
    }
  }

  /** Makes the session, at the size of the client that will show it. */
  static Opening build(Call call, Workspace workspace, String name) throws IOException {
    Viewer viewer = call.has('d') ? null : viewer(call);
    CommandLine.Size size =
        viewer == null
            ? SessionVerbs.size(call, !call.has('d'))
            : new CommandLine.Size(viewer.windowCols(), viewer.windowRows());
    Sessions sessions = call.server().sessions();
    Session session =
        sessions.create(name, workspace.folder(), workspace.floor(), size.cols(), size.rows());
    ClientVerbs.updateEnvironment(call, session);
    return Opening.of(workspace, session);
  }

  /** Shows a session to the caller, unless it has no screen or gave {@code -d}. Says which. */
  static boolean goTo(Call call, Session session) {
    call.run().focus(session.current().active());
    if (call.has('d')) {
      return false;
    }
    Viewer viewer = viewer(call);
    if (viewer != null) {
      call.server().clients().switchTo(viewer, session);
    } else if (inside(call) == null && ClientVerbs.terminal(call) != null) {
      ClientVerbs.show(call, session, false, false);
    }
    return session.viewers() > 0;
  }

  /** The caller's own client, or the one that shows the pane which it runs in. */
  private static @Nullable Viewer viewer(Call call) {
    Tile inside = inside(call);
    return call.run().viewer() != null || inside == null
        ? call.run().viewer()
        : call.server().clients().of(inside.window().session()).stream().findFirst().orElse(null);
  }

  private static @Nullable Tile inside(Call call) {
    return call.run().caller() instanceof CommandLine line
        ? call.server().sessions().inside(line.environment())
        : null;
  }

  private static void save(Call call) {
    Session session = call.session();
    String given = call.operands().isEmpty() ? session.name() : call.operands().getFirst();
    Path file = file(call, given);
    Workspace workspace = Snapshot.toSave(session, inside(call));
    Folders folders = call.server().folders();
    boolean replace = call.has('f');
    FileWork<Path> write =
        () -> {
          if (!replace && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new VerbException(Visible.text(file + " exists; add -f to replace it"));
          }
          if (!isPath(given)) {
            OwnFiles.folder(folders.workspaces());
          }
          WorkspaceWriter.save(workspace, folders.home(), file, replace);
          return file;
        };
    call.after(offLoop(file, write), _ -> tellSaved(call, workspace, file));
  }

  private static void tellSaved(Call call, Workspace workspace, Path file) {
    String saved = "Saved " + Visible.text(file.toString());
    if (call.run().viewer() == null) {
      call.print(saved);
    } else {
      call.run().warn(saved);
    }
    workspace.windows().stream()
        .flatMap(window -> window.panes().stream())
        .map(pane -> pane.start().type())
        .filter(line -> !line.isEmpty())
        .forEach(
            line -> call.run().warn("Saved without its secret, not to run: " + Visible.text(line)));
  }

  private static void list(Call call) {
    Path folder = call.server().folders().workspaces();
    call.after(
        offLoop(folder, () -> names(folder)),
        names -> {
          names.forEach(name -> call.print(Visible.text(name)));
          if (names.isEmpty()) {
            call.run().warn("No workspaces in " + folder + "; `workspace save NAME` makes one");
          }
        });
  }

  private static List<String> names(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(SUFFIX))
          .map(WorkspaceVerbs::nameOf)
          .filter(name -> !name.startsWith("."))
          .sorted()
          .toList();
    }
  }

  private static boolean isPath(String given) {
    return given.contains("/") || given.endsWith(SUFFIX);
  }

  private static Path file(Call call, String given) {
    Path file =
        isPath(given)
            ? call.path(given)
            : call.server().folders().workspaces().resolve(given + SUFFIX);
    if (given.isEmpty() || file.getParent() == null) {
      throw new VerbException(BAD_INPUT, "workspace: expected a name or the path of a file");
    }
    return file;
  }

  private static String nameOf(Path file) {
    String name = file.getFileName().toString();
    return name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name;
  }

  private static <T> CompletableFuture<T> offLoop(Path file, FileWork<T> work) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return work.run();
          } catch (ConfigException e) {
            throw new VerbException(BAD_INPUT, String.valueOf(e.getMessage()));
          } catch (IOException e) {
            throw new VerbException(Visible.text(file + ": " + Reasons.of(e)));
          }
        },
        task -> Thread.ofPlatform().daemon().start(task));
  }
}
