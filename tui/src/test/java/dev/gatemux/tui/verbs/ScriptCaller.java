package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Session;
import java.nio.file.Path;
import java.util.Map;

/** A command line with no terminal. */
public record ScriptCaller(Path folder, Map<String, String> environment, byte[] input)
    implements CommandLine {
  @Override
  public int process() {
    return 0;
  }

  @Override
  public Size terminal() {
    return null;
  }

  @Override
  public Viewer attach(Session session, boolean readOnly) {
    throw new AssertionError("a script has no terminal");
  }
}
