package dev.gatemux.gate.risk;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A built-in entry of Always ask. */
public enum AskKind {
  RECURSIVE_DELETE("recursive deletion of a folder"),
  POWER("restart or shutdown"),
  REMOTE_ACCESS("stopping remote access"),
  BACKUPS("deleting backups or snapshots");

  private final String covers;

  AskKind(String covers) {
    this.covers = covers;
  }

  public String covers() {
    return covers;
  }

  /** The name used in files, such as {@code remote-access}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static Optional<AskKind> named(String word) {
    return Arrays.stream(values()).filter(kind -> kind.word().equals(word)).findFirst();
  }
}
