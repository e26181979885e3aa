package dev.gatemux.gate.policy;

import dev.gatemux.gate.risk.Tier;
import java.util.Optional;

/** How strictly tiers are treated, laxest first. */
public enum Profile {
  PERSONAL("Personal", Verdict.RUN, Verdict.RUN, Verdict.CONFIRM),
  WORK("Work", Verdict.RUN, Verdict.CONFIRM, Verdict.BLOCK),
  PRODUCTION("Production", Verdict.CONFIRM, Verdict.CONFIRM, Verdict.BLOCK),
  LOCKED_DOWN("Locked Down", Verdict.CONFIRM, Verdict.BLOCK, Verdict.BLOCK);

  private final String title;
  private final Verdict caution;
  private final Verdict destructive;
  private final Verdict irreversible;

  Profile(String title, Verdict caution, Verdict destructive, Verdict irreversible) {
    this.title = title;
    this.caution = caution;
    this.destructive = destructive;
    this.irreversible = irreversible;
  }

  public static Optional<Profile> named(String word) {
    return Words.find(values(), word);
  }

  /** The name on screen, such as {@code Locked Down}. */
  public String title() {
    return title;
  }

  /** The name in files and flags, such as {@code locked-down}. */
  public String word() {
    return Words.of(this);
  }

  /** What it does, in a few words. */
  public String meaning() {
    return switch (this) {
      case PERSONAL -> "asks only before lasting, system-wide harm";
      case WORK -> "asks before data is lost, refuses system-wide harm";
      case PRODUCTION -> "asks before any change, refuses system-wide harm";
      case LOCKED_DOWN -> "asks before any change, refuses to lose data";
    };
  }

  public Verdict verdict(Tier tier) {
    return switch (tier) {
      case SAFE -> Verdict.RUN;
      case CAUTION -> caution;
      case DESTRUCTIVE -> destructive;
      case IRREVERSIBLE -> irreversible;
    };
  }

  public boolean stricterThan(Profile other) {
    return compareTo(other) > 0;
  }

  public Profile max(Profile other) {
    return other.stricterThan(this) ? other : this;
  }
}
