package dev.gatemux.gate.risk;

import java.util.Locale;

/** How much harm a command can do, mildest first. */
public enum Tier {
  SAFE,
  CAUTION,
  DESTRUCTIVE,
  IRREVERSIBLE;

  /** The name used in files, JSON and badges. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean atLeast(Tier other) {
    return compareTo(other) >= 0;
  }

  public Tier max(Tier other) {
    return atLeast(other) ? this : other;
  }

  /** The tier of the same command on a remote host, where it is harder to undo. */
  public Tier raised() {
    return switch (this) {
      case SAFE -> SAFE;
      case CAUTION -> DESTRUCTIVE;
      case DESTRUCTIVE, IRREVERSIBLE -> IRREVERSIBLE;
    };
  }
}
