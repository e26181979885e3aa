package dev.gatemux.agents.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
  @TempDir Path folder;

  private TextFile file(byte[] bytes) throws IOException {
    return TextFile.read(Spot.of(Files.write(folder.resolve("f"), bytes), true));
  }

  private TextFile file(String text) throws IOException {
    return file(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "ISO-8859-1,false"})
  void keepsEncodingMarkAndLineEndings(Charset encoding, boolean marked) throws IOException {
    for (String end : new String[] {"\n", "\r\n"}) {
      String mark = marked ? "\uFEFF" : "";
      TextFile file = file((mark + "café\none\ntwo").replace("\n", end).getBytes(encoding));
      byte[] expected = (mark + "café\nüno\n\ntwo").replace("\n", end).getBytes(encoding);

      assertThat(file.text()).startsWith("café");
      assertThat(file.replacing("\none\n", "\nüno\n\n", false).bytes()).isEqualTo(expected);
      assertThat(file.holding("café\nüno\n\ntwo").bytes()).isEqualTo(expected);
    }
  }

  @Test
  void leavesMixedLineEndingsAlone() throws IOException {
    assertThat(file("a\r\nb\nc\r\n").replacing("b\n", "x\ny\n", false).text())
        .isEqualTo("a\r\nx\ny\nc\r\n");
  }

  @Test
  void whateverIsReadAsTextGoesBackByteForByte() throws IOException {
    Random random = new Random(8);
    byte[] pool = HexFormat.of().parseHex("610a0d00c3a9fffeefbbbfd8e2");
    int texts = 0;
    for (int i = 0; i < 2000; i++) {
      byte[] bytes = new byte[random.nextInt(7)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = pool[random.nextInt(pool.length)];
      }
      TextFile file;
      try {
        file = file(bytes);
      } catch (IOException e) {
        assertThat(e).hasMessageContaining("binary");
        continue;
      }
      texts++;
      assertThat(file.bytes()).isEqualTo(bytes);
    }
    assertThat(texts).isGreaterThan(1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"7f454c460200", "89504e470d0a1a0a0102", "610062", "fffe000041000000"})
  void refusesBinaryFiles(String hex) {
    assertThatIOException()
        .isThrownBy(() -> file(HexFormat.of().parseHex(hex)))
        .withMessageContaining("binary");
  }

  @Test
  void refusesAHugeFileUnread() throws IOException {
    Path path = folder.resolve("huge");
    try (var file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(5_000_000_000L);
    }
    assertThatIOException()
        .isThrownBy(() -> TextFile.read(new Spot(path)))
        .withMessageContaining("too large: the limit is 10.0 MB");
  }

  @Test
  void refusesTextThatTheFileCannotHold() throws IOException {
    TextFile latin = file("café".getBytes(ISO_8859_1));
    assertThatIOException().isThrownBy(latin.holding("€")::bytes).withMessageContaining("8859");
    assertThatIOException().isThrownBy(file("").holding("\uD800")::bytes);
    assertThatIOException().isThrownBy(file("").holding("\0")::bytes).withMessageContaining("NUL");
  }

  @Test
  void anEditNeedsOneClearPlace() throws IOException {
    TextFile file = file("aaa b b");
    assertThatIOException()
        .isThrownBy(() -> file.replacing("c", "", false))
        .withMessageContaining("does not hold");
    assertThatIOException()
        .isThrownBy(() -> file.replacing("aa", "", false))
        .withMessageContaining("more than once");
    assertThat(file.replacing("b", "$0\\", true).text()).isEqualTo("aaa $0\\ $0\\");
  }

  @Test
  void anEditCannotFillTheMemory() throws IOException {
    TextFile file = file("a".repeat(100_000));
    assertThatIOException()
        .isThrownBy(() -> file.replacing("a", "b".repeat(100_000), true))
        .withMessageContaining("too large");
  }

  @Test
  void excerptsSayWhereTheyStop() throws IOException {
    TextFile file = file("1\n2\r\n3\n4");
    assertThat(Excerpt.of(file, 1, 9).notes()).isEmpty();
    assertThat(Excerpt.of(file, 2, 2).text()).isEqualTo("2\r\n3\n");
    assertThat(Excerpt.of(file, 2, 2).notes())
        .containsExactly("Lines 2 to 3 of 4. For more, read on with offset 4.");
    assertThat(Excerpt.of(file, 4, Integer.MAX_VALUE).text()).isEqualTo("4");
    assertThatIOException()
        .isThrownBy(() -> Excerpt.of(file, 5, 1))
        .withMessageContaining("only 4 lines");
  }

  @Test
  void longExcerptsEndAtALineOrElseAtACharacter() throws IOException {
    Excerpt lines = Excerpt.of(file(("x".repeat(99) + "\n").repeat(1000)), 1, 5000);
    assertThat(lines.text()).hasSize(80_000);
    assertThat(lines.notes().getFirst()).contains("1 to 800 of 1000");

    Excerpt line = Excerpt.of(file("x" + "😀".repeat(50_000)), 1, 1);
    assertThat(line.text()).hasSize(79_999).endsWith("😀");
    assertThat(line.notes().getFirst()).contains("Line 1 is trimmed");
  }
}
