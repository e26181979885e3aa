package dev.gatemux.tui.verbs;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.pane.PaneSpec;
import dev.gatemux.panes.session.Launch;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Options;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the verbs that start a pane share: {@code -c}, {@code -e}, the command and its clearance.
 */
final class Spawn {
  /** Opens the pane. The world may have changed while a person was being asked. */
  interface Opener {
    Tile open(Launch launch) throws IOException;
  }

  private Spawn() {}

  /** The launch that a verb's flags and operands describe, with formats read against a pane. */
  static Launch described(Call call, @Nullable Tile beside, Path otherwise) {
    var environment = new LinkedHashMap<String, String>();
    // As in tmux, a command is looked for where the script that names it would find it.
    String path = call.run().environment().get("PATH");
    if (path != null) {
      environment.put("PATH", path);
    }
    environment.putAll(assignments(call));

    List<String> command = call.operands().equals(List.of("")) ? List.of() : call.operands();
    return new Launch(folder(call, beside, otherwise), command, environment);
  }

  /** The variables that {@code -e} sets. */
  static Map<String, String> assignments(Call call) {
    var assigned = new LinkedHashMap<String, String>();
    for (String assignment : call.arguments().values('e')) {
      int equals = assignment.indexOf('=');
      if (equals > 0) {
        assigned.put(assignment.substring(0, equals), assignment.substring(equals + 1));
      }
    }
    return assigned;
  }

  /** What {@code -c} names. As in tmux, the home stands in for a folder that is not there. */
  static Path folder(Call call, @Nullable Tile beside, Path otherwise) {
    String written = call.value('c');
    Path folder = written == null ? otherwise : call.path(call.expand(written, beside));
    return Stream.of(folder, call.server().folders().home())
        .filter(Files::isDirectory)
        .findFirst()
        .orElse(Path.of("/"));
  }

  /** Opens a pane once its command is cleared. Under Dry Run it gets a shell instead. */
  static void start(Call call, @Nullable Session session, Launch wanted, Opener opener)
      throws IOException {
    Options options =
        session != null
            ? session.options()
            : call.server().sessions().options(Option.Scope.SESSION);
    String usual = options.text(Option.DEFAULT_COMMAND);
    List<String> command =
        wanted.command().isEmpty() && !usual.isEmpty() ? List.of(usual) : wanted.command();
    if (command.isEmpty()) {
      opener.open(wanted);
      return;
    }
    Map<String, String> variables = call.server().sessions().variablesFor(session);
    variables.putAll(wanted.environment());
    String text = PaneSpec.line(command);
    String shell = command.size() == 1 ? options.text(Option.DEFAULT_SHELL) : "sh";
    Profile floor = session != null ? session.floor() : Profile.PERSONAL;
    Clearance.pass(
        call,
        text,
        Clearance.request(text, shell, wanted.folder(), variables, floor),
        session == null ? null : session.current().active(),
        leave -> {
          if (session != null && session.windows().isEmpty()) {
            throw new VerbException("the session has ended");
          }
          List<String> cleared = leave.run() ? command : List.of();
          opener
              .open(new Launch(wanted.folder(), cleared, wanted.environment()))
              .onExit(leave.exited());
        });
  }
}
