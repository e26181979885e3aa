package dev.gatemux.dist.doctor;

import dev.gatemux.audit.Rows;
import dev.gatemux.audit.Snapshot;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Machine;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.panes.os.PrivateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Proves the hold in the user's own shell and rc files, on a {@link TrialServer}.
 *
 * <p>Two lines are sent that only print a word. The trial's config forbids the first. The hold
 * works if the second word appears without the first, and the log has both rows. Nothing is typed
 * until the expected shell is at its prompt: an rc file may have started another program, such as a
 * tmux with the user's work in it.
 */
public final class HoldCheck {
  private static final String FORBIDDEN = " printf 'doctor-%s\\n' forbidden";
  private static final String ALLOWED = " printf 'doctor-%s\\n' allowed";
  private static final String CONFIG = "never = ['forbidden']\n";
  private static final int BLOCKED = 20;

  private static final Duration PATIENCE = Duration.ofSeconds(12);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
  private static final int LINES_SHOWN = 4;

  /** The shells that have a hook, with the file in which a fault is likeliest. */
  private static final Map<String, String> RC_FILES =
      Map.of("bash", "~/.bashrc", "zsh", "~/.zshrc", "fish", "config.fish");

  private interface Condition {
    boolean holds() throws IOException;
  }

  private record Look(boolean dead, String hold, boolean prompted, String program) {}

  private final Path launcher;
  private final Folders folders;
  private final Map<String, String> environment;
  private final String shell;

  public HoldCheck(Path launcher, Folders folders, Map<String, String> environment) {
    this.launcher = launcher;
    this.folders = folders;
    this.environment = environment;
    String named = environment.getOrDefault("SHELL", "");
    shell = named.isEmpty() ? "bash" : named.substring(named.lastIndexOf('/') + 1);
  }

  public Diagnosis run() {
    String named = environment.getOrDefault("SHELL", "");
    boolean missing =
        named.contains("/")
            && !(Files.isRegularFile(Path.of(named)) && Files.isExecutable(Path.of(named)));
    if (missing || shell.equals("nologin") || shell.equals("false")) {
      return Diagnosis.fault(
          "SHELL is " + named + ", which cannot be run as a shell, so panes get another",
          "install it, or choose another: chsh, or export SHELL=/bin/bash");
    }
    Path sockets = folders.sockets(PrivateFolder.user());
    try (TrialServer server = new TrialServer(launcher, sockets, environment, CONFIG)) {
      List<String> first = new ArrayList<>(List.of("set-option", "-g", "remain-on-exit", "on"));
      // The hooks read the first once the rc files have had their say; other shells, the second.
      for (String name : List.of("GATEMUX_HISTFILE", "HISTFILE")) {
        first.addAll(List.of(";", "set-environment", "-g", name, server.scratch() + "/history"));
      }
      TrialServer.Reply start = server.start(first, environment);
      if (start.exit() != 0) {
        return Diagnosis.fault(
            "a trial server did not start: " + start.text().replace("gatemux: ", ""),
            "put that right; if it names no cause, install gatemux again");
      }
      return prove(server);
    } catch (IOException e) {
      return Diagnosis.fault(
          "the trial broke off: " + Reasons.of(e),
          "check that "
              + sockets
              + " has space"
              + (Machine.MAC_OS ? "" : " and that /proc is mounted")
              + ", then try again");
    }
  }

  private Diagnosis prove(TrialServer server) throws IOException {
    if (!await(() -> isSettled(look(server))) || look(server).dead()) {
      return neverReady(server);
    }
    int refusal = server.run("send-keys", FORBIDDEN, "Enter").exit();
    server.run("send-keys", ALLOWED, "Enter");
    boolean ran = await(() -> screen(server).contains("doctor-allowed"));
    String conflict =
        "look in " + rcFile() + " for what takes over Enter, the prompt's hooks or printf";
    if (refusal != BLOCKED || screen(server).contains("doctor-forbidden")) {
      return fault(server, "a forbidden line was not stopped in " + shell, conflict);
    }
    if (!ran) {
      return fault(server, "a harmless line did not run in " + shell, conflict);
    }
    if (!await(() -> outcomes(server).equals(List.of("blocked", "ran")))) {
      return fault(server, "the trial's log has the wrong rows: " + outcomes(server), conflict);
    }
    String proof = ": a forbidden line was stopped, a harmless one ran, and both were logged";
    return Diagnosis.ok(
        isHooked()
            ? "exact in " + shell + proof
            : "watched in " + shell + proof + ". Only bash, zsh and fish are held exactly");
  }

  private boolean isSettled(Look look) {
    return look.dead()
        || (isHooked()
            ? look.hold().equals("exact")
            : look.prompted() && look.program().equals(shell));
  }

  private Diagnosis neverReady(TrialServer server) throws IOException {
    Look look = look(server);
    String guard = "remove that from " + rcFile() + ", or skip it where $GATEMUX_PANE is set";
    if (look.dead()) {
      return fault(server, shell + " ended before its first prompt", "if it exits, " + guard);
    }
    if (!look.program().equals(shell)) {
      return fault(
          server,
          shell + " never gave a prompt: " + look.program() + " runs in its place",
          guard + ". To use another shell, name it in SHELL");
    }
    return fault(
        server,
        shell + " gave no prompt that its hook holds in " + PATIENCE.toSeconds() + " seconds",
        "look for what waits, starts a shell, or turns off line editing or promptvars;\n"
            + guard
            + (shell.equals("bash") ? ". bash must be 5.1 or later" : ""));
  }

  private static Diagnosis fault(TrialServer server, String found, String fix) throws IOException {
    List<String> lines = screen(server).lines().filter(line -> !line.isBlank()).toList();
    StringBuilder advice = new StringBuilder(fix);
    for (String line : lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size())) {
      advice.append("\n| ").append(line);
    }
    return Diagnosis.fault(found, advice.toString());
  }

  private boolean isHooked() {
    return RC_FILES.containsKey(shell);
  }

  private String rcFile() {
    return RC_FILES.getOrDefault(shell, "its start-up file");
  }

  private static Look look(TrialServer server) throws IOException {
    String format = "#{pane_dead}|#{pane_hold}|#{cursor_x}|#{pane_current_command}";
    TrialServer.Reply reply = server.run("display-message", "-p", format);
    String[] fields = reply.text().split("\\|", 4);
    if (fields.length < 4) {
      throw new IOException(reply.text());
    }
    return new Look(fields[0].equals("1"), fields[1], !fields[2].equals("0"), fields[3]);
  }

  private static String screen(TrialServer server) throws IOException {
    return server.run("capture-pane", "-p", "-J", "-S", "-").text();
  }

  private static List<String> outcomes(TrialServer server) throws IOException {
    List<String> outcomes = new ArrayList<>();
    try (Snapshot log = Snapshot.of(server.log())) {
      Rows.read(log, row -> !row.command().contains("doctor-") || outcomes.add(row.outcome()));
    }
    return outcomes;
  }

  private static boolean await(Condition condition) throws IOException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.holds()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
    return true;
  }
}
