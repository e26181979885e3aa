package dev.gatemux.gate.policy;

import dev.gatemux.gate.risk.Visible;

/** A floor, a tint and a label for the hosts whose names match a glob. */
public record HostProfile(Glob pattern, Profile floor, Tint tint, String label) {
  public static final int MAX_LABEL = 24;

  /** What {@code host add-template} adds. */
  public static HostProfile template() {
    return new HostProfile(new Glob("prod-*"), Profile.PRODUCTION, Tint.RED, "PROD");
  }

  /**
   * Reads a host pattern, less any {@code user@}.
   *
   * @throws IllegalArgumentException for what could never match a host
   */
  public static Glob pattern(String text) {
    Glob glob = new Glob(withoutUser(text));
    for (int i = 0; i < glob.text().length(); i++) {
      char c = glob.text().charAt(i);
      if (c <= ' ' || "{},|()$\\\"'+".indexOf(c) >= 0 || glob.text().startsWith("!")) {
        throw new IllegalArgumentException(
            "\"" + text + "\" is not a host glob: give one name, with *, ? or [a-z] in it");
      }
    }
    return glob;
  }

  /**
   * Reads a floor.
   *
   * @throws IllegalArgumentException for anything but the three profiles that raise the gate
   */
  public static Profile floor(String word) {
    return Profile.named(word)
        .filter(profile -> profile != Profile.PERSONAL)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "\"" + word + "\" is not a floor; use work, production or locked-down"));
  }

  /**
   * Reads a label.
   *
   * @throws IllegalArgumentException for one that a pill could not show
   */
  public static String label(String text) {
    String label = Words.asSeen(text);
    if (label.isEmpty() || label.length() > MAX_LABEL || !Visible.text(label).equals(label)) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a label; use 1 to " + MAX_LABEL + " visible characters");
    }
    return label;
  }

  /** The label of a profile that was given none: {@code PROD} for {@code prod-*}. */
  public static String labelFor(Glob pattern) {
    StringBuilder label = new StringBuilder();
    for (int i = 0; i < pattern.text().length(); i++) {
      char c = pattern.text().charAt(i);
      if (Character.isLetterOrDigit(c) && label.length() < MAX_LABEL) {
        label.append(Character.toUpperCase(c));
      } else if (!label.isEmpty()) {
        break;
      }
    }
    return label.isEmpty() ? "GUARDED" : label.toString();
  }

  /** Such as {@code prod-* (floor production, red, PROD)}. */
  public String title() {
    return "%s (floor %s, %s, %s)".formatted(pattern, floor.word(), tint.name(), label);
  }

  public boolean matches(String host) {
    return matches(pattern, host);
  }

  /** A domain does not hide a host: {@code db1} also matches {@code db1.example.com}. */
  static boolean matches(Glob pattern, String host) {
    String name = withoutUser(host);
    if (name.endsWith(".")) {
      name = name.substring(0, name.length() - 1);
    }
    int dot = name.indexOf('.');
    return pattern.matches(name)
        || (dot > 0
            && !Character.isDigit(name.charAt(name.length() - 1))
            && pattern.matches(name.substring(0, dot)));
  }

  private static String withoutUser(String host) {
    return host.substring(host.lastIndexOf('@') + 1);
  }
}
