package dev.gatemux.dist.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.os.PrivateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a released gatemux has stored still opens. Each folder was written by that release. */
class ReleasedFilesIT extends EndToEnd {
  private static final String HOME_THEN = "/tmp/r1/home";

  @ParameterizedTest
  @ValueSource(strings = "0.1.0")
  void opensAndGoesOn(String release) throws IOException {
    unpack(Path.of("src/test/resources/released", release));

    assertThat(user.ok("host", "list")).contains("prod-*");
    assertThat(user.ok("pack", "list")).contains("team");
    assertThat(user.run("check", "--", "echo drop schema billing").exit()).isEqualTo(20);
    user.ok("audit", "verify", user.root.resolve("transcript").toString());

    assertThat(user.runWithInput("y\n", "undo", "restore", "last").exit()).isZero();
    assertThat(user.home.resolve("work/data/a")).hasContent("kept");
    user.ok("audit", "verify");
    assertThat(user.audit())
        .extracting(row -> row.get("command").asText())
        .containsSubsequence("echo hello", "rm -r data")
        .last()
        .asString()
        .contains("undo restore");

    user.open("restore").awaitText("old");
    user.ok("workspace", "open", "desk");
    assertThat(user.ok("list-panes", "-aF", "#S").lines())
        .containsExactlyInAnyOrder("old", "old", "desk", "desk");
  }

  /** A backup names its files, and saved sessions their socket, so both are told of the move. */
  private void unpack(Path release) throws IOException {
    Path socket = user.root.resolve("run/gatemux-" + PrivateFolder.user() + "/default");
    String shelf = "default-" + HexFormat.of().toHexDigits(socket.toString().hashCode());
    List<Path> files;
    try (Stream<Path> all = Files.walk(release)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    for (Path file : files) {
      String name = release.relativize(file).toString().replaceAll("default-\\w+", shelf);
      String text = Files.readString(file);
      Files.createDirectories(user.root.resolve(name).getParent());
      Files.writeString(
          user.root.resolve(name),
          name.contains("/backups/") ? text.replace(HOME_THEN, user.home.toString()) : text);
    }
    Files.createDirectories(user.home.resolve("work"));
  }
}
