package dev.gatemux.agents.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpotTest {
  private static final byte[] NEW = "new".getBytes(UTF_8);

  private Path root;

  @BeforeEach
  void folder(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
  }

  private Path link(String name, String target) throws IOException {
    return Files.createSymbolicLink(root.resolve(name), Path.of(target));
  }

  @Test
  void resolvesAsTheKernelDoes() throws IOException {
    Files.createDirectories(root.resolve("a/b"));
    link("deep", "a/b");
    Path dangling = link("dangling", "deep/../unborn");

    assertThat(Spot.of(root.resolve("deep/../x"), true).path()).isEqualTo(root.resolve("a/x"));
    assertThat(Spot.of(dangling, true).path()).isEqualTo(root.resolve("a/unborn"));
    assertThat(Spot.of(dangling, false).path()).isEqualTo(dangling);
    assertThat(Spot.of(root.resolve("no/../deep/y"), false).path())
        .isEqualTo(root.resolve("a/b/y"));
    Path loop = link("loop", "loop");
    assertThatIOException().isThrownBy(() -> Spot.of(loop, true)).withMessageContaining("loop");
  }

  @Test
  void followsNoLinkThatAppearsLater() throws IOException {
    Path other = Files.createDirectory(root.resolve("other"));
    Path kept = Files.writeString(other.resolve("f"), "kept");
    Spot below = Spot.of(root.resolve("folder/f"), true);
    Spot deeper = Spot.of(root.resolve("folder/sub/f"), true);
    Spot itself = Spot.of(root.resolve("file"), true);
    link("folder", "other");
    link("file", "other/f");

    assertThatIOException().isThrownBy(() -> below.read(99));
    assertThatIOException().isThrownBy(() -> below.write(NEW));
    assertThatIOException().isThrownBy(() -> deeper.write(NEW));
    assertThatIOException().isThrownBy(below::delete);
    assertThatIOException().isThrownBy(() -> below.moveTo(new Spot(root.resolve("g"))));
    assertThatIOException().isThrownBy(() -> itself.read(99));
    assertThatIOException().isThrownBy(() -> itself.write(NEW));
    assertThat(kept).hasContent("kept");
    assertThat(other.toFile().list()).containsExactly("f");
  }

  @Test
  void aWriteReplacesTheFileAndKeepsItsPermissions() throws IOException {
    Path file = Files.writeString(root.resolve("run.sh"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxrwx---"));
    try (var reader = Files.newInputStream(file)) {
      new Spot(file).write(NEW);
      assertThat(reader).hasContent("old");
    }
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rwxrwx---");
    assertThat(root.toFile().list()).containsExactly("run.sh");
  }

  @Test
  void aNewFileGetsItsFoldersAndTheUsualPermissions() throws IOException {
    Path file = root.resolve("a/b/" + "n".repeat(255));
    new Spot(file).write(NEW);
    assertThat(file).hasContent("new");
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(Files.getPosixFilePermissions(Files.createFile(root.resolve("plain"))));
  }

  @Test
  void opensNoFifoOrDevice() throws Exception {
    Path fifo = root.resolve("fifo");
    new ProcessBuilder(Programs.require("mkfifo").toString(), fifo.toString()).start().waitFor();

    assertThatIOException().isThrownBy(() -> new Spot(fifo).read(9)).withMessageContaining("FIFO");
    assertThatIOException().isThrownBy(() -> Spot.of(fifo.resolve("below"), true));
    assertThatIOException()
        .isThrownBy(() -> new Spot(Path.of("/dev/zero")).read(9))
        .withMessageContaining("device");
  }
}
