package dev.gatemux.dist.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefixTest {
  private static final FileTime BUILT = FileTime.fromMillis(1_000_000_000_000L);

  @TempDir Path scratch;
  private Path root;
  private Prefix prefix;

  @BeforeEach
  void choosePrefix() {
    root = scratch.resolve("my tools");
    prefix = new Prefix(root);
  }

  /** A packaged program whose every file holds its version, built under a strict umask. */
  private Path release(String version, String page) throws IOException {
    for (String name : List.of("bin/gatemux", "lib/gatemux.jar", "share/doc/gatemux/" + page)) {
      Path file = scratch.resolve(version).resolve(name);
      Files.createDirectories(file.getParent());
      Files.setLastModifiedTime(Files.writeString(file, version), BUILT);
      String mode = name.startsWith("bin") ? "rwx------" : "rw-------";
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    }
    return scratch.resolve(version);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(p -> !Files.isDirectory(p)).map(p -> "" + root.relativize(p)).toList();
    }
  }

  @Test
  void theCopyKeepsItsDatesAndAnyoneCanRunIt() throws IOException {
    prefix.install(release("1", "a"));
    assertThat(Files.getLastModifiedTime(root.resolve("lib/gatemux/lib/gatemux.jar")))
        .isEqualTo(BUILT);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(prefix.launcher())))
        .isEqualTo("rwxr-xr-x");
  }

  @Test
  void anUpgradeLeavesNothingOfTheOldVersion() throws IOException {
    prefix.install(release("1", "old"));
    prefix.install(release("2", "new"));
    assertThat(files()).hasSize(5).allSatisfy(f -> assertThat(root.resolve(f)).hasContent("2"));
  }

  @Test
  void aCopyCanBeInstalledOverItself() throws IOException {
    prefix.install(release("1", "a"));
    prefix.install(prefix.program());
    assertThat(files()).hasSize(5).allSatisfy(f -> assertThat(root.resolve(f)).hasContent("1"));
  }

  @Test
  void aBinThatIsALinkStillLeadsToTheProgram() throws IOException {
    Path elsewhere = Files.createDirectories(scratch.resolve("dotfiles/deep/bin"));
    Files.createSymbolicLink(Files.createDirectories(root).resolve("bin"), elsewhere);
    prefix.install(release("1", "a"));
    assertThat(prefix.launcher()).hasContent("1");
  }

  @Test
  void someoneElsesFileIsNeitherReplacedNorRemoved() throws IOException {
    Path release = release("1", "a");
    prefix.install(release);
    Files.delete(prefix.launcher());
    Files.writeString(prefix.launcher(), "mine");

    assertThatIOException().isThrownBy(() -> prefix.install(release)).withMessageContaining("move");
    prefix.uninstall();
    assertThat(files()).containsExactly("bin/gatemux");
    assertThat(prefix.launcher()).hasContent("mine");
  }

  @Test
  void aFolderOfTheSameNameIsLeftAlone() throws IOException {
    Files.writeString(Files.createDirectories(prefix.program()).resolve("notes"), "mine");
    Path release = release("1", "a");
    assertThatIOException().isThrownBy(() -> prefix.install(release));
    assertThat(files()).containsExactly("lib/gatemux/notes");
  }
}
