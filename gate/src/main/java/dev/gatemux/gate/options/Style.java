package dev.gatemux.gate.options;

import java.util.Locale;

/** How a tool spells its options. */
public enum Style {
  /** {@code -abc} bundles and exact {@code --long} names. */
  PLAIN,
  /** As plain, and a long name may be cut short. */
  GNU,
  /** No bundles: {@code -name} and {@code --name} are one. */
  GO,
  WINDOWS,
  POWERSHELL;

  public boolean onWindows() {
    return this == WINDOWS || this == POWERSHELL;
  }

  public boolean isOption(String word) {
    return word.length() > 1
        && (word.charAt(0) == '-' || (this == WINDOWS && word.startsWith("/")));
  }

  /** The one spelling by which a name is compared. */
  public String normal(String name) {
    return switch (this) {
      case PLAIN, GNU -> name;
      case GO -> name.startsWith("--") ? name.substring(1) : name;
      case WINDOWS, POWERSHELL -> "-" + name.substring(1).toLowerCase(Locale.ROOT);
    };
  }
}
