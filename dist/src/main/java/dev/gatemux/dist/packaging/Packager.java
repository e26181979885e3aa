package dev.gatemux.dist.packaging;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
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
  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final Path HOME = TARGET.resolve("gatemux");
  private static final Path LIB = HOME.resolve("lib");

  private Packager() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path stamp = TARGET.resolve("packaged");
    Files.deleteIfExists(stamp);
    remove(HOME.resolve("bin"));
    remove(LIB);
    copyTree(Path.of("src/package"), HOME);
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
    Files.copy(TARGET.resolve("gatemux.jar"), LIB.resolve("gatemux.jar"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (entry.endsWith(".jar") && !entry.endsWith("/gatemux.jar")) {
        Files.copy(Path.of(entry), LIB.resolve(Path.of(entry).getFileName()));
      }
    }
  }

  /** Left inside its jar, it would be unpacked into /tmp at every start. */
  private static void unpackPtyLibrary() throws IOException {
    String pty = "linux/" + System.getProperty("os.arch").replace("amd64", "x86-64") + "/libpty.so";
    String resource = "resources/com/pty4j/native/" + pty;
    Path file = LIB.resolve("native").resolve(pty);
    Files.createDirectories(file.getParent());
    try (InputStream in = ClassLoader.getSystemResourceAsStream(resource)) {
      Files.copy(Objects.requireNonNull(in, resource), file);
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
