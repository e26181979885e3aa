package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.os.MacOsProcesses.Start;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The answers are laid out as Apple's headers and kernel say. None was recorded on a Mac. */
class MacOsProcessesTest {
  @Test
  void readsArgumentsAndVariablesAfterThePaddedPath() {
    assertThat(start(2, "/bin/zsh\0\0\0\0\0\0\0\0zsh\0-i\0HOME=/u\0A=b c\0\0\0ptr_munge=\0"))
        .isEqualTo(new Start(List.of("zsh", "-i"), List.of("HOME=/u", "A=b c")));
  }

  @Test
  void aPathMayNeedNoPadding() {
    assertThat(start(1, "/bin/sh\0sh\0A=1\0")).isEqualTo(new Start(List.of("sh"), List.of("A=1")));
  }

  @Test
  void emptyArgumentsAndBytesThatAreNotUtf8Survive() {
    List<String> arguments = start(4, "/bin/sh\0sh\0\0caf\u00e9\0\0A=1\0").arguments();
    assertThat(arguments.stream().map(word -> new String(OsText.encode(word), ISO_8859_1)))
        .containsExactly("sh", "", "caf\u00e9", "");
  }

  @Test
  void aWithheldEnvironmentIsEmpty() {
    assertThat(start(2, "/bin/sleep\0\0\0\0\0\0sleep\0" + "600\0"))
        .isEqualTo(new Start(List.of("sleep", "600"), List.of()));
  }

  @Test
  void anAnswerCutAnywhereGivesWhatIsThere() {
    ByteBuffer whole = answer(2, "/bin/sh\0\0\0sh\0-i\0A=1\0");
    for (int size = 0; size <= whole.capacity(); size++) {
      Start start = Start.of(whole.limit(size));
      assertThat("sh -i").startsWith(String.join(" ", start.arguments()));
      assertThat("A=1").startsWith(String.join(" ", start.environment()));
    }
  }

  @Test
  void readsAStatus() {
    ByteBuffer process = ByteBuffer.allocate(648).order(ByteOrder.LITTLE_ENDIAN);
    process.put(36, (byte) 2).putInt(40, 501).put(243, "cursor-agent".getBytes(ISO_8859_1));
    process.putInt(560, 400).putInt(564, 500).putInt(572, 0x10000003).putInt(576, 600);
    assertThat(MacOsProcesses.statusIn(process, 300))
        .isEqualTo(
            new Processes.Status(
                501, "cursor-agent", false, 400, 500, 300, 0x10000003, 600, false));
    assertThat(MacOsProcesses.statusIn(process.put(36, (byte) 5), 300).ended()).isTrue();
    assertThat(MacOsProcesses.statusIn(process.limit(0), 300)).isNull();
  }

  private static Start start(int count, String bytes) {
    return Start.of(answer(count, bytes));
  }

  private static ByteBuffer answer(int count, String bytes) {
    return ByteBuffer.allocate(Integer.BYTES + bytes.length())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(0, count)
        .put(Integer.BYTES, bytes.getBytes(ISO_8859_1));
  }
}
