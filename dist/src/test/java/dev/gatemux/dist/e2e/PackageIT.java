package dev.gatemux.dist.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.dist.e2e.Sandbox.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the packaged folder holds, and how its launcher meets a newcomer. */
class PackageIT extends EndToEnd {
  private static final Path HOME = Sandbox.LAUNCHER.getParent().getParent();

  @Test
  void theNoticesNameEveryLibraryThatIsShippedAndNoOther() throws IOException {
    Path folder = HOME.resolve("share/doc/gatemux");
    String notices = Files.readString(folder.resolve("NOTICES.md"));
    List<String> named = found("`lib/([a-z0-9-]+-)\\*\\.jar`", notices);
    List<String> jars;
    try (Stream<Path> files = Files.list(HOME.resolve("lib"))) {
      jars =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".jar") && !name.startsWith("gatemux"))
              .toList();
    }
    assertThat(jars).allMatch(jar -> named.stream().anyMatch(jar::startsWith), "in NOTICES.md");
    assertThat(named).allMatch(name -> jars.stream().anyMatch(jar -> jar.startsWith(name)));
    assertThat(found("([\\w.-]+\\.txt)", notices))
        .isNotEmpty()
        .allSatisfy(text -> assertThat(folder.resolve(text)).isNotEmptyFile());
    assertThat(HOME.resolve("runtime/legal/java.base/LICENSE")).isNotEmptyFile();
  }

  @Test
  void helpAndSuggestionsAreTheSameWithAndWithoutAServer() {
    for (int round = 0; round < 2; round++) {
      assertThat(user.ok("splitw", "--help")).contains("gatemux split-window -h");
      assertThat(user.run("chekc", "--", "ls"))
          .isEqualTo(new Ran(1, "", "unknown command: chekc\nDid you mean check?\n"));
      assertThat(user.run("kill-pane", "-Q").err()).contains("unknown flag -Q", "Usage:");
      assertThat(user.run("--verison").err()).contains("Did you mean --version?");
      assertThat(user.servers()).hasSize(round);
      user.ok("new-session", "-d");
    }
  }

  private static List<String> found(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
