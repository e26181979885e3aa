package dev.gatemux.panes.hold.watched;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A private PostgreSQL server that listens only on a socket in a folder of its own. */
final class Postgres implements AutoCloseable {
  /** The server refuses to run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path programs = programs();
  private final Path folder = Files.createTempDirectory("postgres");

  Postgres() throws IOException {
    if (ROOT) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
    }
    run("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "--no-sync", "--no-locale");
    run("pg_ctl", "-D", "data", "-l", "log", "-o", "-F -h '' -k " + folder, "start");
  }

  String clientLine() {
    return programs.resolve("psql") + " -X -P pager=off -U postgres -h " + folder;
  }

  /** Debian keeps the server's programs off the PATH. */
  private static Path programs() throws IOException {
    Programs.require("psql");
    Path versions = Path.of("/usr/lib/postgresql");
    try (Stream<Path> found = Files.isDirectory(versions) ? Files.list(versions) : Stream.empty()) {
      return found
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.exists(bin.resolve("initdb")))
          .findFirst()
          .orElseGet(() -> Programs.require("initdb").getParent());
    }
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> argv = new ArrayList<>(ROOT ? List.of("setpriv", "--reuid=nobody") : List.of());
    argv.add(programs.resolve(program).toString());
    argv.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(argv).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(output);
    }
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl", "-D", "data", "-m", "immediate", "stop");
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
  }
}
