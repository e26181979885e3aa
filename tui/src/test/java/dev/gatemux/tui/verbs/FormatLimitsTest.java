package dev.gatemux.tui.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.policy.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatLimitsTest {
  @Test
  void aFormatThatMultipliesItselfGivesUp(@TempDir Path scratch) throws IOException {
    try (Stage stage = new Stage(scratch, Profile.PERSONAL)) {
      stage.ok("new -d ';' set -g @a '$$$$'");
      stage.ok("set -g @self '#{E:@self}#{E:@self}#{p9999:@a}'");
      for (String format :
          List.of(
              "#{" + "q;".repeat(40) + "q:@a}",
              "#{" + ("s/./" + "x".repeat(900) + "/;").repeat(4) + "q:@a}",
              "#{s/./#{p9999:@a}/;s/./#{p9999:@a}/;s/./#{p9999:@a}/:@a}",
              "#{E:@self}")) {
        assertThat(stage.format(format).length()).as(format).isLessThan(9 << 20);
      }
      assertThat(stage.format("#{q;q:@a}")).isEqualTo("\\\\\\$".repeat(4));
    }
  }
}
