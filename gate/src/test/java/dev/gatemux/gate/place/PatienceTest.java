package dev.gatemux.gate.place;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatienceTest {
  @Test
  void aReadThatNeverEndsGivesTheFallback() {
    Semaphore mount = new Semaphore(0);
    String answer =
        new Patience(Duration.ofMillis(20))
            .read(
                () -> {
                  mount.acquireUninterruptibly();
                  return "read";
                },
                "unknown");
    mount.release();
    assertThat(answer).isEqualTo("unknown");
  }

  @Test
  void aPipeOrABadNameIsNotRead(@TempDir Path scratch) throws IOException, InterruptedException {
    String pipe = scratch.resolve("pipe").toString();
    assertThat(new ProcessBuilder("mkfifo", pipe).start().waitFor()).isZero();
    assertThat(LocalFiles.SHARED.text(pipe, 10)).isEmpty();
    assertThat(LocalFiles.SHARED.kind("/a\0b")).isEqualTo(FileView.Kind.UNKNOWN);
  }
}
