package dev.gatemux.dist;

import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * Takes the runtime's own logging. Without a finder in the first jar, the runtime would open every
 * other to look for one, when a process is first started.
 */
public final class SilentLoggers extends System.LoggerFinder {
  public SilentLoggers() {}

  @Override
  public System.Logger getLogger(String name, Module module) {
    return new Silent(name);
  }

  private record Silent(String getName) implements System.Logger {
    @Override
    public boolean isLoggable(Level level) {
      return false;
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String text, Throwable thrown) {}

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String format, Object... values) {}
  }
}
