package dev.gatemux.panes.os;

/** The kernel's set of watched descriptors. Each is reported for as long as it is ready. */
public interface Poller extends AutoCloseable {
  int READ = 1;
  int WRITE = 4;

  /** Changes what a descriptor is watched for. {@code tag} comes back with its events. */
  void change(int number, int tag, int before, int after);

  /** Sleeps until something is ready, for ever if {@code millis} is -1, and counts the events. */
  int await(int millis);

  int number(int event);

  int tag(int event);

  /** {@link #READ}, {@link #WRITE} or both. A descriptor that has failed or ended is ready. */
  int ready(int event);

  @Override
  void close();
}
