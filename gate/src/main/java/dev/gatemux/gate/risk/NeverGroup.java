package dev.gatemux.gate.risk;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A built-in group of Never allowed. */
public enum NeverGroup {
  DISKS("erasing, overwriting or reformatting a disk or partition"),
  SYSTEM_ROOTS("deleting the root, a system folder or a home"),
  PROTECTION("switching off malware or system-integrity protection"),
  BOOT_RECOVERY("changing the boot recovery configuration"),
  REGISTRY("deleting system parts of the Windows registry"),
  ACCOUNTS("deleting a local user account"),
  SABOTAGE("commands that exist only to do harm");

  private final String covers;

  NeverGroup(String covers) {
    this.covers = covers;
  }

  public String covers() {
    return covers;
  }

  /** The name used in files and on the command line, such as {@code system-roots}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static Optional<NeverGroup> named(String word) {
    return Arrays.stream(values()).filter(group -> group.word().equals(word)).findFirst();
  }
}
