package dev.gatemux.gate.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls that macOS needs are POSIX, so both ways are tried on any system. */
class MachineTest {
  @Test
  void theUserIsWhoeverOwnsANewFile(@TempDir Path folder) throws Exception {
    assertThat(Files.getAttribute(folder, "unix:uid"))
        .isEqualTo(Machine.user())
        .isEqualTo(Machine.Posix.USER);
    assertThat(Files.getOwner(folder)).isEqualTo(Machine.owner()).isEqualTo(Machine.Posix.owner());
  }

  @Test
  void theNameIsTheOneThatUnameGives() throws Exception {
    Process uname = new ProcessBuilder(Programs.require("uname").toString(), "-n").start();
    assertThat(uname.inputReader().readLine())
        .isEqualTo(Machine.hostName())
        .isEqualTo(Machine.Posix.hostName());
  }
}
