package dev.gatemux.audit;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** A process that appends rows, and prints each command once its row is written. */
final class BusyWriter {
  private BusyWriter() {}

  /** Takes the folder, a name and a count. */
  public static void main(String[] args) throws IOException {
    try (AuditLog log = new AuditLog(Path.of(args[0]), 20_000, AuditLog::write)) {
      for (int i = 0; i < Integer.parseInt(args[2]); i++) {
        String command = args[1] + "-" + i;
        log.appendExit(log.append(AuditLogTest.row(command), false), Instant.EPOCH, i);
        System.out.println(command);
      }
    }
  }

  static Process start(Path folder, String name, int count) throws IOException {
    return start(BusyWriter.class, folder.toString(), name, String.valueOf(count));
  }

  static Process start(Class<?> main, String... args) throws IOException {
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    java.command().addAll(List.of(args));
    return java.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
