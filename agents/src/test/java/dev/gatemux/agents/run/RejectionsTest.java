package dev.gatemux.agents.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectionsTest {
  @Test
  void aWriteCutShortAtAnyByteSpoilsNoLaterOne(@TempDir Path folder) throws IOException {
    Rejections rejections = new Rejections(folder);
    rejections.add(folder, "first");
    Path file = folder.resolve("rejections").toFile().listFiles()[0].toPath();
    String whole = Files.readString(file);
    for (int length = 0; length < whole.length(); length++) {
      Files.writeString(file, whole.substring(0, length));
      rejections.add(folder, "second");
      assertThat(rejections.of(folder)).contains("second");
    }
  }
}
