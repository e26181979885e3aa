package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class OsTextTest {
  @Test
  void textIsPlainUtf8() {
    String text = "é 💀 \uD83D\uDC80";
    assertThat(OsText.encode(text)).isEqualTo(text.getBytes(UTF_8));
    assertThat(OsText.decode(text.getBytes(UTF_8))).isEqualTo(text);
  }

  @Test
  void anyBytesComeBack() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      byte[] bytes = new byte[random.nextInt(12)];
      random.nextBytes(bytes);
      assertThat(OsText.encode(OsText.decode(bytes))).isEqualTo(bytes);
    }
  }
}
