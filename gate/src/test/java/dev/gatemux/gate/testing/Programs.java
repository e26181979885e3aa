package dev.gatemux.gate.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** Finds the real programs that tests need. */
public final class Programs {
  private Programs() {}

  /** The program's path. Where it is absent the test skips, or fails if skips are forbidden. */
  public static Path require(String name) {
    return Arrays.stream((System.getenv("PATH") + ":/usr/sbin:/usr/local/sbin").split(":"))
        .map(folder -> Path.of(folder, name))
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst()
        .orElseGet(() -> missing(name));
  }

  /** The same, for what an installer puts at a known place. */
  public static Path requireAt(Path installed) {
    return Files.exists(installed) ? installed : missing(installed.toString());
  }

  /** The same for a file that a package installs, such as a shell's plug-in. */
  public static Path requireFile(String file) {
    return Files.isRegularFile(Path.of(file)) ? Path.of(file) : missing(file);
  }

  private static Path missing(String what) {
    String message = what + " is not installed";
    return Boolean.getBoolean("gatemux.forbidSkips")
        ? Assertions.fail(message)
        : Assumptions.abort(message);
  }
}
