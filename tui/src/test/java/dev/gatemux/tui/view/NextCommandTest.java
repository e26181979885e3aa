package dev.gatemux.tui.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NextCommandTest {
  private Stage stage;
  private Seat seat;
  private Path victim;

  @BeforeEach
  void attach(@TempDir Path scratch) throws IOException {
    stage = new Stage(scratch);
    victim = Files.createFile(stage.home().resolve("victim"));
    seat = stage.attach(100, 40, false);
    stage.run("profile", "locked-down");
    seat.sees("Locked Down", Stage.PROMPT);
  }

  @AfterEach
  void close() {
    stage.close();
    assertThat(victim).exists();
  }

  private void refuse() {
    seat.type("rm victim\r");
    seat.sees("Blocked");
  }

  private void runsWhole(String keys, String command) {
    seat.type(keys);
    seat.sees(Stage.PROMPT + " " + command);
    seat.loses("Blocked");
  }

  @Test
  void aCommandReachesTheShellWhateverItStartsWith() {
    for (String command : new String[] {"echo a", "ls", "pwd", "true", "nproc", "uname", "du"}) {
      refuse();
      stage.pause();
      runsWhole(command + "\r", command);
    }
    seat.sees("Linux", stage.home().toString());
  }

  @Test
  void soDoAPasteAndUp() {
    refuse();
    stage.pause();
    runsWhole("\033[200~echo pasted\033[201~", "echo pasted");
    seat.type("\025");
    refuse();
    stage.pause();
    runsWhole("\033[A.bak", "rm victim.bak");
  }

  @Test
  void answersNeverReachTheShell() {
    for (String keys : new String[] {"yes\r", "y\r", "yb\003", "n", "q"}) {
      refuse();
      stage.pause();
      seat.type(keys);
      seat.loses("Blocked");
      String mark = "echo after" + keys.strip().replace("\003", "");
      runsWhole(mark + "\r", mark);
    }
    assertThat(seat.text()).doesNotContain("not found");
  }

  @Test
  void anEarlierChoiceIsNoPartOfTheCommand() {
    refuse();
    stage.pause();
    seat.type("t");
    for (int pauses = 0; pauses < 4; pauses++) {
      stage.pause();
    }
    runsWhole("echo next\r", "echo next");
  }

  @Test
  void aLineBegunTooSoonIsDroppedToItsEnd() {
    refuse();
    seat.type("echo ");
    for (int pauses = 0; pauses < 4; pauses++) {
      stage.pause();
    }
    seat.type("echo half\r");
    seat.loses("Blocked");
    runsWhole("echo next\r", "echo next");
    assertThat(seat.text()).doesNotContain("half");
  }
}
