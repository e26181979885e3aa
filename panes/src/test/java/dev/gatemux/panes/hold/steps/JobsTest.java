package dev.gatemux.panes.hold.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.pane.Desk;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish", "dash"})
  void returnsOutputAndExitCode(String shell) throws Exception {
    try (Desk desk = new Desk(scratch).shell(shell)) {
      assertThat(desk.end(desk.agent("echo hi")).output()).as(desk.toString()).isEqualTo("hi\n");
      Result result = desk.end(desk.agent("printf 'a!b'\nfalse"));
      assertThat(result.output()).as(desk.toString()).isEqualTo("a!b");
      assertThat(result.exitCode()).as(result + "\n" + desk).hasValue(1);
      assertThat(desk.logged("")).containsExactly("ran echo hi", "ran printf 'a!b'\nfalse");
    }
  }
}
