package dev.gatemux.gate.config;

import dev.gatemux.gate.risk.Visible;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file or setting that cannot be used. The message is one line for the user; the exit code, 2.
 */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ConfigException(String message) {
    super(Visible.text(message));
  }

  ConfigException(Path file, int line, @Nullable String key, String problem) {
    this(file + ":" + line + ": " + (key == null ? "" : key + ": ") + problem);
  }

  /** For a file that could not be read or written. */
  static ConfigException of(Path file, IOException cause) {
    return new ConfigException(file + ": " + Reasons.of(cause));
  }
}
