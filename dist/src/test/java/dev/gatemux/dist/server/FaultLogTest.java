package dev.gatemux.dist.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaultLogTest {
  @Test
  void secretsInAFaultAndItsCauseAreMasked(@TempDir Path scratch) {
    Path state = scratch.resolve("state");
    Exception cause = new IOException("can't run [mysql, -u, root] as: mysql -phunter2 shop");
    new FaultLog(state).accept(new IllegalStateException("for \"TOKEN=hunter2 make\"", cause));
    assertThat(state.resolve("server.log"))
        .content()
        .contains("TOKEN=*** make", "mysql -p*** shop", "at " + getClass().getName())
        .doesNotContain("hunter2");
  }

  @Test
  void aFaultThatRecursCrowdsOutNoOther(@TempDir Path state) {
    FaultLog log = new FaultLog(state);
    for (int frame = 0; frame < 1000; frame++) {
      log.accept(new IllegalStateException("frame " + frame));
    }
    log.accept(new IllegalStateException("another"));
    assertThat(state.resolve("server.log"))
        .content()
        .containsOnlyOnce("frame ")
        .contains("another");
  }
}
