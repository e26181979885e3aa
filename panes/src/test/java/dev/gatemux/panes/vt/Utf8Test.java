package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8Test {
  @Test
  void everyCharacterIsWrittenAndReadAsTheJdkDoes() {
    assertThat(
            IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(each -> Character.getType(each) != Character.SURROGATE && !agrees(each)))
        .isEmpty();
  }

  private static boolean agrees(int codePoint) {
    byte[] expected = Character.toString(codePoint).getBytes(UTF_8);
    byte[] written = new byte[Utf8.MAX_SIZE];
    int size = Utf8.encode(codePoint, written, 0);
    int word = Utf8.word(expected, 0, expected.length);
    return Arrays.equals(written, 0, size, expected, 0, expected.length)
        && Utf8.presentSize(word) == size
        && Utf8.decode(word) == codePoint;
  }

  @ParameterizedTest
  @ValueSource(ints = {0xbf000000, 0xc09b0000, 0xe0809b00, 0xeda08000, 0xf4908080, 0xff808080})
  void strayOverlongAndOutOfRangeBytesSpellNothing(int word) {
    assertThat(Utf8.decode(word)).isEqualTo(Utf8.REPLACEMENT);
  }
}
