package dev.gatemux.tui.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.session.Session;
import dev.gatemux.tui.workspace.Restore;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest {
  @TempDir Path scratch;

  private static long savedFiles(Stage stage) {
    File[] shelves = stage.home.resolve(".local/state/gatemux/sessions").toFile().listFiles();
    return shelves == null || shelves.length == 0
        ? 0
        : shelves[0].list((_, name) -> name.endsWith(".toml")).length;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSessionThatHasJustGoneIsKeptOnlyIfASignalFollows(boolean signalled) throws Exception {
    try (var stage = new Stage(scratch, Profile.PERSONAL)) {
      Restore restore = stage.verbs.restore();
      stage.loop.run(restore::start);
      stage.ok("new-session -d");
      Stage.await(() -> savedFiles(stage) == 1);

      stage.loop.run(
          () -> {
            stage.sessions.all().forEach(Session::close);
            restore.freeze();
          });
      restore.close(new CountDownLatch(signalled ? 0 : 1));

      assertThat(savedFiles(stage)).isEqualTo(signalled ? 1 : 0);
    }
  }

  @Test
  void aFailedSaveIsToldAndTriedAgainByItself() throws Exception {
    try (var stage = new Stage(scratch, Profile.PERSONAL)) {
      Path obstacle = stage.write(".local/state/gatemux/sessions", "");
      stage.ok("new-session -d");
      Person person = stage.attach();
      stage.loop.run(stage.verbs.restore()::start);

      stage.ok("rename-session one");
      Stage.await(() -> person.seen.toString().contains("Sessions cannot be saved"));
      Files.delete(obstacle);

      Stage.await(() -> savedFiles(stage) == 1);
      assertThat(person.seen).hasSize(1);
    }
  }
}
