package dev.gatemux.gate.config;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where gatemux keeps things.
 *
 * @param config holds {@code config.toml}, {@code packs/} and {@code workspaces/}
 * @param state holds the audit log and all else that is private to the user
 * @param temporary holds the user's socket folder
 * @param system holds the administrator's {@code policy.toml} and {@code packs/}
 * @param administrator the user id that must own those
 */
public record Folders(
    Path home, Path config, Path state, Path temporary, Path system, int administrator) {

  /** No variable or flag moves it, or a user could switch the system policy off. */
  private static final String SYSTEM = "/etc/gatemux";

  /**
   * The folders that an environment names. As XDG asks, an empty or relative value is ignored.
   *
   * @throws ConfigException if it has no home
   */
  public static Folders of(Map<String, String> environment) {
    String home = environment.getOrDefault("HOME", "");
    if (home.isEmpty()) {
      throw new ConfigException("HOME is not set, so there is nowhere to keep settings or the log");
    }
    Path root = Path.of(home).toAbsolutePath();
    String temporary = environment.getOrDefault("GATEMUX_TMPDIR", "");
    return new Folders(
        root,
        xdg(environment.get("XDG_CONFIG_HOME"), root.resolve(".config")),
        xdg(environment.get("XDG_STATE_HOME"), root.resolve(".local/state")),
        Path.of(temporary.isEmpty() ? "/tmp" : temporary).toAbsolutePath(),
        Path.of(SYSTEM),
        0);
  }

  private static Path xdg(@Nullable String value, Path standard) {
    return (value != null && value.startsWith("/") ? Path.of(value) : standard).resolve("gatemux");
  }

  /** For tests, which may not touch the machine's own policy. */
  public Folders withSystem(Path folder, int owner) {
    return new Folders(home, config, state, temporary, folder, owner);
  }

  public Path configFile() {
    return config.resolve("config.toml");
  }

  public Path packs() {
    return config.resolve("packs");
  }

  public Path workspaces() {
    return config.resolve("workspaces");
  }

  public Path systemPolicy() {
    return system.resolve("policy.toml");
  }

  public Path systemPacks() {
    return system.resolve("packs");
  }

  /** The folder of a user's sockets and FIFOs. Whoever makes it checks that it is private. */
  public Path sockets(int uid) {
    return temporary.resolve("gatemux-" + uid);
  }
}
