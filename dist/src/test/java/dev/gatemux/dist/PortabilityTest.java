package dev.gatemux.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps what is particular to one system in the few classes that are meant for it. */
class PortabilityTest {
  private static final Pattern PLATFORM =
      Pattern.compile(".*/(panes/os/(Linux\\w*|MacOs\\w*|Abi)|gate/config/Machine)[.]java");

  /** These look for such paths in what a user or an agent asks for, on any host. */
  private static final Pattern JUDGES =
      Pattern.compile(
          ".*/(gate/(analysis|paths|languages)/.*|gate/agent/(Barred|Disk|Privacy)"
              + "|gate/backup/Losses|gate/preview/Tally|mcp/FileSteps|verbs/CallerFiles)[.]java");

  private static final Pattern PARTICULAR =
      Pattern.compile(
          "\"(/proc|/sys)[/\"]|\"/dev/(pts|ttys|shm)|C[.]UTF-8|libpty[.]|\"os[.]name\"");

  private static final Pattern C_FUNCTION = Pattern.compile("\\bfunction\\(\\s*\"(\\w+)\"");

  /** Add one only if both systems have it. Its constants and structs may still need {@code Abi}. */
  private static final Set<String> ON_BOTH_SYSTEMS =
      Set.of(
          """
          accept bind cfmakeraw chmod close connect dup2 fchmod fcntl flock getpid grantpt ioctl
          isatty kill listen mkfifo newlocale open pipe pthread_sigmask ptsname_r read recvmsg
          sendmsg sendto setsid sigaction signal socket strerror tcflush tcgetattr tcgetpgrp
          tcsetattr unlockpt waitpid write"""
              .split("\\s+"));

  @Test
  void noOtherClassNamesOneSystemsFiles() throws Exception {
    List<String> found = new ArrayList<>();
    for (Path file : commonSources()) {
      if (!JUDGES.matcher(file.toString()).matches()) {
        Files.readAllLines(file).stream()
            .filter(PARTICULAR.asPredicate())
            .forEach(line -> found.add(file.getFileName() + ": " + line.strip()));
      }
    }
    assertThat(found).as("what belongs behind Platform, Abi or Machine").isEmpty();
  }

  @Test
  void allOtherClassesCallOnlyTheCThatBothSystemsHave() throws Exception {
    List<String> called = new ArrayList<>();
    for (Path file : commonSources()) {
      C_FUNCTION.matcher(Files.readString(file)).results().forEach(at -> called.add(at.group(1)));
    }
    assertThat(called).contains("read").isSubsetOf(ON_BOTH_SYSTEMS);
  }

  private static List<Path> commonSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> modules = Files.list(Path.of(".."))) {
      for (Path java : modules.map(module -> module.resolve("src/main/java")).toList()) {
        if (Files.isDirectory(java)) {
          try (Stream<Path> files = Files.walk(java)) {
            files.filter(Files::isRegularFile).forEach(sources::add);
          }
        }
      }
    }
    assertThat(sources.removeIf(file -> PLATFORM.matcher(file.toString()).matches())).isTrue();
    return sources;
  }
}
