package dev.gatemux.tui.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.panes.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes stand for callers, so that the server finds their real ancestry. */
class AgentCallerTest extends AgentStage {
  private final List<ProcessHandle> started = new ArrayList<>();

  private record From(int process, Path folder, Map<String, String> environment, byte[] input)
      implements CommandLine {
    @Override
    public Size terminal() {
      return null;
    }

    @Override
    public Viewer attach(Session session, boolean readOnly) {
      throw new AssertionError("an agent has attached");
    }
  }

  @AfterEach
  void endProcesses() {
    started.forEach(ProcessHandle::destroyForcibly);
  }

  private Result run(int process, String line) {
    var caller = new From(process, project, Map.of(), new byte[0]);
    return Stage.finish(stage.loop.get(() -> stage.verbs.run(Stage.words(line), caller)));
  }

  /** The process whose id a shell has been told to write. */
  private int awaitProcess() throws IOException {
    Path file = project.resolve("pid");
    Stage.await(() -> Files.exists(file) && Files.readString(file).endsWith("\n"));
    int pid = Integer.parseInt(Files.readString(file).strip());
    ProcessHandle.of(pid).ifPresent(started::add);
    Files.delete(file);
    return pid;
  }

  /** Starts an agent at the prompt of a person's pane, and returns a child of it. */
  private int agentInPane(String pane) throws IOException {
    stage.write("project/agent", "sleep 600 & echo $! > project/pid; wait\n");
    stage.ok("send-keys -t " + pane + " 'sh project/agent' Enter");
    return awaitProcess();
  }

  @Test
  void aWorkPaneGetsOnlyTheHarmlessVerbs() throws IOException {
    attend();
    done(mcp(Mode.DEFAULT).run("true", LONG, null));
    int shell = Integer.parseInt(stage.ok("display -pt %1 '#{pane_pid}'"));
    int persons = Integer.parseInt(stage.ok("display -pt %0 '#{pane_pid}'"));

    for (String line :
        List.of(
            "send-keys -t %0 y",
            "send -t %0 y",
            "capture-pane -pt %0",
            "attach",
            "a",
            "new -d",
            "split-window",
            "list-panes -a",
            "ls -F '#{pane_title}'",
            "show-buffer",
            "bind x display",
            "run-shell true",
            "auto full",
            "auto off",
            "agent --plan true",
            "approvals clear",
            "share-pane -t %0",
            "dry-run off",
            "profile personal",
            "ls ';' kill-pane -t %0")) {
      Result result = run(shell, line);
      assertThat(result.exit()).as(line).isEqualTo(20);
      assertThat(result.errors()).as(line).contains("an agent may not use", "tester");
    }
    awaitRow("agent blocked gatemux list-panes -a");
    assertThat(run(shell, "profile").text()).isEqualTo("personal\n");
    assertThat(run(persons, "capture-pane -pt %1").exit()).isZero();

    stage.ok("share-pane -ut %1");
    assertThat(run(shell, "list-panes").exit()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(env -i sleep 600 & echo $! > pid)", "(setsid sleep 600 & echo $! > pid)"})
  void anOrphanOfTheWorkPaneIsStillTheAgents(String line) throws IOException {
    attend();
    done(mcp(Mode.BYPASS_PERMISSIONS).run(line, LONG, null));
    assertThat(run(awaitProcess(), "send-keys -t %0 y").exit()).isEqualTo(20);
  }

  @Test
  void aWorkPaneCannotStartASession() throws IOException {
    attend();
    AgentLink link = mcp(Mode.PLAN);
    done(link.run("true", LONG, null));
    int shell = Integer.parseInt(stage.ok("display -pt %1 '#{pane_pid}'"));

    assertThatThrownBy(() -> link(shell, Opening.Kind.MCP, "", Mode.AUTO, LONG))
        .hasMessageContaining("cannot start a session");
    assertThat(link(shell, Opening.Kind.HOOK, "s", Mode.AUTO, LONG).welcome())
        .isEqualTo(link.welcome());
  }

  @Test
  void anAgentInAPersonsPaneIsKnownWhileItRunsAndIsAskedAboutThere() throws IOException {
    attend();
    stage.ok("split-window -d");
    int child = agentInPane("%1");
    int shell = Integer.parseInt(stage.ok("display -pt %1 '#{pane_pid}'"));
    var first = link(child, Opening.Kind.HOOK, "one", Mode.DEFAULT, LONG).judge("mkdir made");

    assertThat(awaitQuestion().id()).isEqualTo(1);
    assertThat(run(child, "send-keys -t %1 y").exit()).isEqualTo(20);
    assertThat(run(shell, "list-panes").exit()).isZero();

    link(child, Opening.Kind.HOOK, "two", Mode.DEFAULT, LONG).close();
    assertThat(done(first).result()).isEqualTo(Reply.Ruling.Result.DECLINED);

    started.getLast().destroy();
    Stage.await(() -> runs().isEmpty());
  }

  @Test
  void anAgentCannotStartALaxerSessionBesideItsOwn() throws IOException {
    attend();
    int child = agentInPane("%0");
    link(child, Opening.Kind.MCP, "", Mode.DEFAULT, LONG);

    assertThatThrownBy(() -> link(child, Opening.Kind.MCP, "", Mode.BYPASS_PERMISSIONS, LONG))
        .hasMessageContaining("cannot start a session");
    assertThat(stage.run("share-pane -t %0").errors()).contains("a shell of your own");
  }

  @Test
  void aLaunchedAgentsLinksJoinItsRunAndCannotRaiseItsMode() throws IOException {
    attend();
    stage.write(
        ".config/gatemux/config.toml", "agent = 'sleep 600 & echo $! > project/pid; wait'\n");
    stage.ok("agent --plan");
    int child = awaitProcess();
    assertThat(stage.format("#{window_panes} #{pane_index}")).isEqualTo("2 0");

    AgentLink link = link(child, Opening.Kind.MCP, "", Mode.BYPASS_PERMISSIONS, LONG);
    AgentLink hook = link(child, Opening.Kind.HOOK, "s", Mode.BYPASS_PERMISSIONS, LONG);

    assertThat(link.welcome().mode()).isEqualTo(Mode.PLAN);
    assertThat(hook.welcome()).isEqualTo(link.welcome());
    assertThat(done(link.run("true", LONG, null)).pane()).isEqualTo("%1");
    assertThat(done(hook.judge("mkdir made")).result()).isEqualTo(Reply.Ruling.Result.BLOCKED);
    link.close();
    assertThat(runs()).hasSize(1);

    started.getLast().destroy();
    Stage.await(() -> runs().isEmpty());
  }

  @Test
  void startingAnAgentExplainsWhatIsWrong() {
    assertThat(stage.run("agent").errors()).contains("No agent is configured", "config.toml");
    assertThat(stage.run("agent --permission-mode wild true").errors()).contains("acceptEdits");
    assertThat(stage.run("agent --permission-mode").errors()).contains("needs a mode");
    assertThat(stage.run("agent --plan --dangerously-skip-permissions true").errors())
        .contains("choose one mode");
    assertThat(stage.run("agent --yolo").exit()).isEqualTo(2);
    stage.write(".config/gatemux/config.toml", "agent = 3\n");
    assertThat(stage.run("agent").errors()).contains("config.toml", "agent");
    assertThat(tiles()).isEmpty();
  }

  @Test
  void underDryRunNoAgentStarts() {
    attend();
    stage.ok("dry-run on");
    assertThat(stage.run("agent touch made").errors()).contains("Dry run");
    assertThat(stage.run("agent A=1 touch 'a b'").errors())
        .contains("Dry run", ": A=1 touch 'a b'");
    assertThat(runs()).isEmpty();
  }
}
