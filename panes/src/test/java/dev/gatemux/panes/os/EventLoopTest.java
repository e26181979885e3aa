package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLoopTest {
  @TempDir Path folder;

  @Test
  void timersRunInOrderAndACancelledOneNever() throws Exception {
    List<String> ran = new CopyOnWriteArrayList<>();
    try (var running = new RunningLoop()) {
      running.run(
          () -> {
            running.loop().schedule(Duration.ZERO, () -> ran.add("first"));
            running.loop().schedule(Duration.ofMillis(5), () -> ran.add("cancelled")).cancel();
            running.loop().schedule(Duration.ofMillis(20), () -> ran.add("last"));
          });
      await().until(() -> ran.contains("last"));
    }
    assertThat(ran).containsExactly("first", "last");
  }

  @Test
  void aCallbackThatThrowsIsReportedAndTheLoopGoesOn() throws Exception {
    try (var running = new RunningLoop()) {
      running
          .loop()
          .execute(
              () -> {
                throw new IllegalStateException("broken");
              });
      assertThat(running.get(() -> "alive")).isEqualTo("alive");
      assertThat(running.takeFaults().getFirst()).hasMessage("broken");
    }
  }

  @Test
  void anOutboxDeliversMoreThanTheSocketHoldsWholeAndInOrder() throws Exception {
    byte[] sent = new byte[3_000_000];
    new Random(1).nextBytes(sent);
    Path path = folder.resolve("s");
    try (var running = new RunningLoop();
        Descriptor listener = UnixSockets.listen(path);
        Descriptor near = UnixSockets.connect(path);
        Descriptor far = UnixSockets.accept(listener)) {
      running.run(
          () -> {
            Outbox outbox = new Outbox(far);
            var watch = new EventLoop.Watch[1];
            watch[0] =
                running.loop().watch(far, () -> {}, () -> watch[0].wantWrite(outbox.flush()));
            outbox.send(sent, 0, 1_000_000);
            watch[0].wantWrite(outbox.send(sent, 1_000_000, 2_000_000));
          });
      var received = new ByteArrayOutputStream();
      byte[] chunk = new byte[5000];
      while (received.size() < sent.length) {
        received.write(chunk, 0, near.read(chunk, 0, chunk.length));
      }
      assertThat(received.toByteArray()).isEqualTo(sent);
    }
  }

  @Test
  void aPrivateSocketCarriesADescriptor() throws Exception {
    Path path = folder.resolve("s");
    Path file = Files.writeString(folder.resolve("file"), "content");
    try (Descriptor listener = UnixSockets.listen(path);
        Descriptor near = UnixSockets.connect(path);
        Descriptor far = UnixSockets.accept(listener);
        Descriptor opened = Descriptor.open(file, Descriptor.READ_ONLY)) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
          .isEqualTo("rw-------");
      assertThat(UnixSockets.peer(far).pid()).isEqualTo(ProcessHandle.current().pid());
      UnixSockets.send(near, new byte[] {7}, opened);
      List<Descriptor> passed = new ArrayList<>();
      byte[] bytes = new byte[20];
      assertThat(UnixSockets.receive(far, bytes, passed::add)).isEqualTo(1);
      try (Descriptor copy = passed.getFirst()) {
        assertThat(new String(bytes, 0, copy.read(bytes, 0, 20), UTF_8)).isEqualTo("content");
      }
    }
    assertThat(UnixSockets.connect(path)).as("a stale socket").isNull();
  }

  @Test
  void aFailureNamesItsCause() {
    assertThatThrownBy(() -> Descriptor.open(folder.resolve("absent"), Descriptor.READ_ONLY))
        .hasMessageEndingWith("absent: No such file or directory");
  }
}
