package dev.gatemux.gate.catalogue;

/** What a tool does to the paths that a selector picks. */
public record PathEffect(Action action, Selector paths) {
  public enum Action {
    READS,
    WRITES,
    OVERWRITES,
    FILTERS,
    ERASES,
    CHANGES_MODE,
    CHANGES_MODE_TREE,
    MOVES,
    MIRRORS,
    UPLOADS,
    DELETES,
    DELETES_TREE
  }
}
