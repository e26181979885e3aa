package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.gate.testing.SshServer;
import dev.gatemux.panes.pane.Desk;
import dev.gatemux.panes.pane.Pane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A login from a pane's bash to a private sshd, whose home holds a file named {@code victim}. */
final class Trip implements AutoCloseable {
  private static final String ASK =
      """
      stty -echo
      printf 'Kennwort: '; read -r a
      printf '\\nKennwort 2: '; read -r b
      stty echo
      printf '\\nContinue? [Y/n] '; read -r c
      echo "$a $b $c" > answers
      echo thanks
      """;

  /** Makes a shell write each command that it cannot find to the file {@code ran}. */
  private static final String NOTE_UNKNOWN = "command_not_found_%s() { echo \"$*\" >> ran; }\n";

  final Desk desk;
  final SshServer server;
  final Far far;
  private final String host;
  private MoshLink mosh;
  private boolean burst = true;

  Trip(Path scratch, Far far, String host) throws IOException, InterruptedException {
    Programs.require(far.program);
    this.far = far;
    this.host = host;
    server = new SshServer(scratch.resolve("sshd"));
    desk = new Desk(scratch);
    server.farShell("export LANG=C.UTF-8; " + far.commandLine);
    write("victim");
    write("ask", ASK);
    write(".bashrc", NOTE_UNKNOWN.formatted("handle") + "PS1='far$ '");
    write(".screenrc", "escape ^Gg\nvbell off\nautodetach off\naltscreen on\nmaptimeout 10\n");
    write(".tmuxrc", NOTE_UNKNOWN.formatted("handle") + "PS1='➜  far '");
    write(".zshrc", NOTE_UNKNOWN.formatted("handler") + "PS1='far%% ' RPS1='[right]'; bindkey -e");
    write(
        ".tmux.conf",
        "set -g default-command 'bash --rcfile .tmuxrc'\nset -g destroy-unattached on\nset -s escape-time 10\n");
    write(
        ".config/fish/config.fish",
        "function fish_prompt; echo 'far> '; end; set fish_greeting\n"
            + "function fish_command_not_found; echo $argv >> ran; end");
    Files.createDirectories(server.home().resolve(".local/share/fish/generated_completions"));
  }

  /** The line that logs in to a name. */
  String ssh(String name) {
    return String.join(" ", server.ssh(name));
  }

  Trip connect() throws IOException {
    desk.shell("bash");
    if (far == Far.MOSH) {
      mosh = new MoshLink(server.home());
      desk.keys(mosh.clientLine(host) + "\r");
    } else {
      desk.keys(ssh(host) + "\r");
    }
    desk.awaitPrompt(far.prompt);
    return this;
  }

  /** Sets the link's round trip, and whether keys come in one burst from now on. */
  Trip slow(int millis, boolean burst) {
    this.burst = burst;
    server.roundTrip(Duration.ofMillis(millis));
    if (mosh != null) {
      mosh.roundTrip(Duration.ofMillis(millis));
    }
    return this;
  }

  Desk keys(String keys) {
    return burst ? desk.keys(keys) : desk.type(keys);
  }

  /** Enters a line, and confirms it if the host's floor asks. */
  Desk start(String line) {
    keys(line + "\r");
    desk.await(
        "a verdict", () -> desk.get(Pane::question).isPresent() || !desk.logged(line).isEmpty());
    desk.act(pane -> pane.question().ifPresent(question -> question.answer(Answer.RUN)));
    return desk;
  }

  boolean exists(String file) {
    return Files.exists(server.home().resolve(file));
  }

  String read(String file) throws IOException {
    return Files.readString(server.home().resolve(file));
  }

  void write(String file) throws IOException {
    write(file, "precious");
  }

  void write(String file, String text) throws IOException {
    Files.createDirectories(server.home().resolve(file).getParent());
    Files.writeString(server.home().resolve(file), text);
  }

  @Override
  public void close() throws IOException {
    desk.close();
    server.close();
    if (mosh != null) {
      mosh.close();
    }
    // A far shell writes its history as it ends, into a folder that is about to be deleted.
    desk.await("the far side to end", () -> ProcessHandle.allProcesses().noneMatch(this::isFar));
  }

  private boolean isFar(ProcessHandle process) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
          .startsWith(server.home());
    } catch (IOException goneOrPrivate) {
      return false;
    }
  }
}
