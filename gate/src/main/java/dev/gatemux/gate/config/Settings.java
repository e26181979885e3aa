package dev.gatemux.gate.config;

import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import java.util.List;
import java.util.function.Predicate;

/**
 * What the user's config, the system policy and the packs say together.
 *
 * @param dryRun whether Dry Run is on at start
 * @param prefix a key, by its tmux name
 * @param forwards the log services that the system policy names, and those that the user adds
 */
public record Settings(
    Profile profile,
    boolean dryRun,
    int scrollback,
    String prefix,
    Policy policy,
    List<Forward> forwards) {

  /** What holds when there are no files. */
  public static Settings defaults() {
    return new Settings(Profile.PERSONAL, false, 10_000, "C-b", Policy.of(), List.of());
  }

  /**
   * Reads the files.
   *
   * @param isKeyName whether a {@code prefix} names a key
   * @throws ConfigException naming the file, line and key, if any of them cannot be used
   */
  public static Settings load(Folders folders, Predicate<String> isKeyName) {
    return new SettingsFiles(folders, isKeyName).read();
  }

  /** The user's profile, or a pack's floor where that is stricter. */
  public Profile effectiveProfile() {
    return profile.max(policy.floor());
  }

  public Settings withProfile(Profile profile) {
    return new Settings(profile, dryRun, scrollback, prefix, policy, forwards);
  }

  public Settings withDryRun(boolean dryRun) {
    return new Settings(profile, dryRun, scrollback, prefix, policy, forwards);
  }

  public Settings withPolicy(Policy policy) {
    return new Settings(profile, dryRun, scrollback, prefix, policy, forwards);
  }
}
