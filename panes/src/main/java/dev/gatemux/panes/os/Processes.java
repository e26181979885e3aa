package dev.gatemux.panes.os;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the kernel shows of processes. What is gone or private is null, or an empty list. */
public interface Processes {
  /**
   * One process's place among the others.
   *
   * @param name the start of its program's file name
   * @param ended whether it only waits to be reaped
   * @param terminal the device number of its controlling terminal
   * @param inFront the group that has that terminal
   * @param oneThread whether it is known to have no second thread
   */
  record Status(
      int pid,
      String name,
      boolean ended,
      int parent,
      int group,
      int session,
      int terminal,
      int inFront,
      boolean oneThread) {}

  @Nullable Status status(int pid);

  /** A huge family may be cut short, but not below {@code enough} children or threads. */
  List<Integer> children(Status parent, int enough);

  List<String> arguments(int pid);

  /** Each {@code NAME=value} that it had when it last called exec. */
  List<String> environment(int pid);

  /** Whether some of this user's own programs show no environment at all. */
  boolean withholdsEnvironments();

  @Nullable String folder(int pid);

  /** The path of its standard input. For a pipe or a socket it is some text that is no path. */
  @Nullable String input(int pid);

  /** Whether it sees the same files as this process does, rather than a container's. */
  boolean sharesFiles(int pid);

  /** All of them, the runtime's included, with no byte lost: see {@link OsText}. */
  List<String> ownArguments() throws IOException;

  List<String> ownEnvironment() throws IOException;
}
