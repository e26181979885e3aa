package dev.gatemux.dist.packaging;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.gatemux.panes.os.Abi;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Lays out {@code target/gatemux}: the launcher, the jars, pty4j's native library, a Java runtime
 * and the start-up caches. It runs in the module's folder, on the program's own class path.
 *
 * <p>Files are removed and made anew, never overwritten, because a running server has them mapped.
 */
public final class Packager {
  private static final String MODULES =
      "java.base,java.desktop,java.logging,java.naming,jdk.net,jdk.unsupported";

  /** Lanterna needs java.desktop for its Color class, and nothing that draws or plays. */
  private static final String UNUSED_RUNTIME_FILES =
      "regex:.*/(keytool|lib(awt_xawt|fontmanager|freetype|javajpeg|jawt|jsound|lcms|mlib_image"
          + "|splashscreen)[.](so|dylib))";

  /** Annotations, pty4j's Java half with what only that needs, and schemas in YAML. */
  private static final List<String> UNUSED_JARS =
      List.of(
          "annotations-",
          "jspecify-",
          "jna-",
          "kotlin-stdlib-",
          "pty4j-",
          "jackson-dataformat-yaml-",
          "snakeyaml-");

  /** A start-up cache records each jar's date. The launcher puts this one back after a copy. */
  private static final FileTime JAR_DATE = FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));

  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final Path HOME = TARGET.resolve("gatemux");
  private static final Path LIB = HOME.resolve("lib");

  private Packager() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path stamp = TARGET.resolve("packaged");
    Files.deleteIfExists(stamp);
    remove(HOME.resolve("bin"));
    remove(LIB);
    remove(HOME.resolve("share"));
    copyTree(Path.of("src/package"), HOME);
    new ShellFiles().writeTo(HOME.resolve("share"));
    copyJars();
    unpackPtyLibrary();
    linkRuntime();
    Path scratch = Files.createTempDirectory("gatemux-build");
    try {
      new Training(HOME, scratch).run();
    } finally {
      remove(scratch);
    }
    Files.createFile(stamp);
  }

  private static void copyJars() throws IOException {
    copyJar(TARGET.resolve("gatemux.jar"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (entry.endsWith(".jar") && !entry.endsWith("/gatemux.jar")) {
        copyJar(Path.of(entry));
      }
    }
  }

  private static void copyJar(Path jar) throws IOException {
    String name = jar.getFileName().toString();
    if (UNUSED_JARS.stream().anyMatch(name::startsWith)) {
      return;
    }
    Path copy = LIB.resolve(name);
    Jars.copy(jar, copy);
    Files.setLastModifiedTime(copy, JAR_DATE);
  }

  /** Left inside its jar, it would be unpacked into /tmp at every start. */
  private static void unpackPtyLibrary() throws IOException {
    String resource =
        "resources/com/pty4j/native/" + Abi.PTY_LIBRARY_FOLDER + "/" + Abi.PTY_LIBRARY;
    try (InputStream in = ClassLoader.getSystemResourceAsStream(resource)) {
      Files.copy(Objects.requireNonNull(in, resource), LIB.resolve(Abi.PTY_LIBRARY));
    }
  }

  private static void linkRuntime() throws IOException {
    Path runtime = HOME.resolve("runtime");
    Path linkedFrom = TARGET.resolve("runtime-source");
    String source = System.getProperty("java.home") + " " + Runtime.version() + " " + MODULES;
    if (Files.isDirectory(runtime.resolve("bin"))
        && Files.exists(linkedFrom)
        && Files.readString(linkedFrom).equals(source)) {
      return;
    }
    remove(runtime);
    String[] options = {
      "--add-modules",
      MODULES,
      "--no-header-files",
      "--no-man-pages",
      "--exclude-files=" + UNUSED_RUNTIME_FILES,
      "--output",
      runtime.toString()
    };
    if (ToolProvider.findFirst("jlink").orElseThrow().run(System.out, System.err, options) != 0) {
      throw new IOException("jlink failed");
    }
    Files.writeString(linkedFrom, source);
  }

  private static void copyTree(Path from, Path to) throws IOException {
    for (Path path : walk(from)) {
      Path copy = to.resolve(from.relativize(path));
      if (Files.isDirectory(path)) {
        Files.createDirectories(copy);
      } else {
        Files.copy(path, copy, COPY_ATTRIBUTES);
      }
    }
  }

  private static void remove(Path tree) throws IOException {
    if (Files.exists(tree)) {
      for (Path path : walk(tree).reversed()) {
        Files.delete(path);
      }
    }
  }

  private static List<Path> walk(Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      return paths.sorted(Comparator.naturalOrder()).toList();
    }
  }
}
