package dev.gatemux.gate.config;

import dev.gatemux.gate.risk.Visible;

/**
 * A file or setting that cannot be used. The message is one line for the user; the exit code, 2.
 */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ConfigException(String message) {
    super(Visible.text(message));
  }
}
