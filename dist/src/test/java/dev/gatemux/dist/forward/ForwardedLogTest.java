package dev.gatemux.dist.forward;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gatemux.gate.config.Forward;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.os.PrivateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ForwardedLogTest {
  private static final String HEADING = "authpriv.info gatemux uid=" + PrivateFolder.user() + " ";

  private final List<String> complaints = new CopyOnWriteArrayList<>();
  @TempDir Path scratch;
  private Path socket;
  private ForwardedLog log;

  @BeforeEach
  void open() {
    socket = scratch.resolve("socket");
    List<Forward> services = List.of(new Forward(Forward.Service.SYSLOG, socket));
    log = new ForwardedLog(scratch.resolve("state"), services, complaints::add);
  }

  @AfterEach
  void close() throws IOException {
    log.close();
  }

  private void write(String text) throws IOException {
    log.append(Row.change(Instant.EPOCH, text, Outcome.RAN, Author.TYPED, Profile.WORK), false);
  }

  private List<String> file() throws IOException {
    return Files.readAllLines(scratch.resolve("state/audit.jsonl"));
  }

  private List<String> expected() throws IOException {
    return file().stream().map(line -> HEADING + line).toList();
  }

  @Test
  void rsyslogGetsEveryRecordAsTheFileHasIt() throws IOException {
    try (Rsyslog rsyslog = new Rsyslog(socket)) {
      write("TOKEN=hunter2 echo 'é 日本'\n<0>forged: line");
      log.appendExit(1, Instant.EPOCH, 3);
      assertThat(rsyslog.awaitText("\"exit\":3")).isEqualTo(expected()).hasSize(2);
      assertThat(expected().getFirst()).doesNotContain("hunter2");
      assertThat(complaints).isEmpty();
    }
  }

  @Test
  void aLongRecordArrivesWholeInParts() throws IOException {
    try (Rsyslog rsyslog = new Rsyslog(socket)) {
      write("日本 ".repeat(50_000));
      String joined =
          rsyslog.awaitText("\"}]").stream()
              .map(part -> part.substring(part.indexOf('[') + 1, part.length() - 1))
              .collect(Collectors.joining());
      assertThat(joined).isEqualTo(file().getFirst());
    }
  }

  @Test
  void recordsWaitInOrderForAServiceThatIsDown() throws IOException {
    write("first");
    write("second");
    await().until(() -> !complaints.isEmpty());
    try (Rsyslog rsyslog = new Rsyslog(socket)) {
      assertThat(rsyslog.awaitText("second")).isEqualTo(expected());
    }
    assertThat(complaints).singleElement().asString().contains(socket.toString());
  }

  @Test
  @Timeout(60)
  void aStoppedServiceHoldsUpNoRow() throws Exception {
    try (Rsyslog rsyslog = new Rsyslog(socket)) {
      rsyslog.signal("STOP");
      for (int i = 1; i <= 2000; i++) {
        write("row " + i);
      }
      rsyslog.signal("CONT");
      assertThat(rsyslog.awaitText("row 2000")).isEqualTo(expected());
    }
  }

  @Test
  void theServiceHearsOfALogThatCannotBeWritten() throws IOException {
    Files.createDirectories(scratch.resolve("state/audit.jsonl"));
    try (Rsyslog rsyslog = new Rsyslog(socket)) {
      assertThatThrownBy(() -> write("row")).isInstanceOf(IOException.class);
      assertThat(rsyslog.awaitText("cannot be written")).hasSize(1);
    }
  }

  @Test
  void journaldGetsItsNativeFields() {
    assertThat(new Messages(Forward.Service.JOURNALD).of("{}\n".getBytes(UTF_8)).getFirst())
        .asString(UTF_8)
        .isEqualTo(
            "PRIORITY=6\nSYSLOG_FACILITY=10\nSYSLOG_IDENTIFIER=gatemux\nMESSAGE=uid=%d {}\n",
            PrivateFolder.user());
  }
}
