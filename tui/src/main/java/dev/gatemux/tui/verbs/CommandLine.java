package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Session;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client that was started with a verb, and waits for its result. */
public non-sealed interface CommandLine extends Caller {
  /** A whole terminal's size. */
  record Size(int cols, int rows) {}

  /** The id of the calling process, as the kernel gives it; 0 if that is not known. */
  int process();

  Path folder();

  Map<String, String> environment();

  /** All of standard input, where {@link Needs#input} asked for it. */
  byte[] input();

  /** The client's terminal, or null if it has none. */
  @Nullable Size terminal();

  /** Takes over the {@link #terminal}. The client then stays until its Viewer is detached. */
  Viewer attach(Session session, boolean readOnly);
}
