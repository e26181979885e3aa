package dev.gatemux.tui.verbs;

import dev.gatemux.agents.run.AgentRun;
import dev.gatemux.agents.run.Runs;
import dev.gatemux.agents.run.launch.Flags;
import dev.gatemux.agents.run.launch.Wiring;
import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.ConfigFile;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import dev.gatemux.panes.layout.Axis;
import dev.gatemux.panes.layout.Split;
import dev.gatemux.panes.session.Launch;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Opens a window with an agent and its work pane. The work pane comes first, so that a person who
 * starts from a bare terminal is attached by the time the gate asks about the agent's own command.
 */
final class AgentStart {
  private static final Split BESIDE = new Split(Axis.HORIZONTAL, Split.HALF, true, false);

  private final Call call;
  private final Runs runs;
  private final Path project;

  private AgentStart(Call call) {
    this.call = call;
    runs = call.server().agents().runs(call.server());
    project = call.run().viewer() != null ? call.tile().pane().folder() : call.run().folder();
  }

  static void from(Call call) {
    try {
      new AgentStart(call).prepare(Flags.read(call.operands()));
    } catch (IllegalArgumentException e) {
      throw new VerbException(AgentVerbs.BAD_INPUT, Visible.text("agent: " + e.getMessage()));
    }
  }

  private void prepare(Flags flags) {
    Folders folders = call.server().folders();
    Path socket = call.server().sessions().socket();
    Map<String, String> inherited = call.server().sessions().variables();
    inherited.putAll(call.run().environment());
    String launcher = System.getProperty("gatemux.launcher", "gatemux");
    call.after(
        Jobs.offLoop(
            () -> new Wiring(launcher, socket, folders).start(line(flags, folders), inherited)),
        start ->
            call.after(runs.prepare(start.name(), flags.mode(), project), run -> open(run, start)));
  }

  private static String line(Flags flags, Folders folders) {
    List<String> words = flags.command();
    if (!words.isEmpty()) {
      // A shell runs the line, so assignments may come before the agent's name.
      return words.size() == 1 ? words.getFirst() : Quoting.each(words, Dialect.BASH);
    }
    String unset =
        "No agent is configured. Put a line such as agent = \"claude\" at the top of "
            + folders.configFile()
            + ", or name one: gatemux agent claude";
    try {
      return new ConfigFile(folders)
          .agent()
          .orElseThrow(() -> new VerbException(AgentVerbs.BAD_INPUT, unset));
    } catch (ConfigException e) {
      throw new VerbException(AgentVerbs.BAD_INPUT, String.valueOf(e.getMessage()));
    }
  }

  private void open(AgentRun run, Wiring.Start start) throws IOException {
    Launch shell = runs.workPane(run, call.run().environment());
    Tile work = window(shell).active();
    work.window().rename(run.name());
    Map<String, String> variables = runs.variables(run, call.run().environment());
    variables.putAll(start.variables());
    variables.put("GATEMUX_WORK_PANE", "%" + work.id());
    var agent = new Launch(project, List.of(start.line()), variables);
    Spawn.start(call, work.window().session(), agent, cleared -> beside(run, work, cleared));
  }

  /** In the session that the caller is in, or else in a new one, as {@code gatemux} alone makes. */
  private Window window(Launch shell) throws IOException {
    Viewer own = call.run().viewer();
    Tile inside = call.server().sessions().inside(call.run().environment());
    if (own == null && inside == null && ClientVerbs.terminal(call) == null) {
      own = call.server().clients().toAsk(null);
    }
    if (own != null || inside != null) {
      Session session = own != null ? own.session() : call.session();
      Window window = session.openWindow(session.freeIndex(), shell);
      session.select(window);
      return window;
    }
    CommandLine.Size size = SessionVerbs.size(call, true);
    Session session =
        call.server().sessions().create(null, project, Profile.PERSONAL, size.cols(), size.rows());
    ClientVerbs.updateEnvironment(call, session);
    Window window = session.openWindow(session.freeIndex(), shell);
    if (ClientVerbs.terminal(call) != null) {
      ClientVerbs.show(call, session, false, false);
    } else {
      call.print("Opened in the session " + session.name() + "; gatemux attach shows it");
    }
    return window;
  }

  private Tile beside(AgentRun run, Tile work, Launch cleared) throws IOException {
    if (cleared.command().isEmpty()) {
      // Dry Run has kept the agent back, and said so.
      return work;
    }
    if (work.ended() || !work.window().hasRoom(work, BESIDE)) {
      throw new VerbException("no space for the agent's pane");
    }
    Tile home = work.window().split(work, BESIDE, cleared);
    // An agent that cannot start has something to say about it.
    home.options().set(Option.REMAIN_ON_EXIT, "failed");
    home.window().select(home);
    call.run().focus(home);
    runs.launched(run, home, work);
    return home;
  }
}
