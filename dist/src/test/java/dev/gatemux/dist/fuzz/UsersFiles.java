package dev.gatemux.dist.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.ConfigFile;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.PackFolder;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.config.WorkspaceReader;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.TextEntry;
import dev.gatemux.ssh.SshHosts;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.workspace.Opening;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Targets for the files that users write, which are put in a scratch home. */
final class UsersFiles {
  private UsersFiles() {}

  /** As a pack, a workspace and a config. A config that loads can be edited, and loses nothing. */
  static boolean toml(byte[] input, Path home) throws IOException {
    Folders folders =
        Folders.of(Map.of("HOME", home.toString())).withSystem(home.resolve("etc"), 0);
    Files.createDirectories(folders.config());
    Path file = Files.write(folders.configFile(), input);
    var workspaces = new WorkspaceReader(home, Opening::checkLayout, true);
    var packs = new PackFolder(folders);
    boolean other =
        accepts(() -> workspaces.read(file, home), file)
            || accepts(
                () -> packs.examine(file.toString(), home, Settings.defaults().policy()), file);
    if (!accepts(() -> Settings.load(folders, Key::isName), file)) {
      return other;
    }
    ConfigFile config = new ConfigFile(folders);
    List<HostProfile> hosts = config.hosts();
    List<String> never = config.entries(ConfigFile.Listed.NEVER);
    if (config.add(ConfigFile.Listed.NEVER, "one more")) {
      assertThat(config.remove(ConfigFile.Listed.NEVER, "one more")).isTrue();
    }
    config.setDryRun(true);
    assertThat(config.entries(ConfigFile.Listed.NEVER)).isEqualTo(never);
    assertThat(config.hosts()).isEqualTo(hosts);
    if (!never.isEmpty()) {
      config.remove(ConfigFile.Listed.NEVER, never.getFirst());
      String gone = TextEntry.of(never.getFirst(), file).plain();
      assertThat(config.entries(ConfigFile.Listed.NEVER))
          .isEqualTo(
              never.stream().filter(it -> !TextEntry.of(it, file).plain().equals(gone)).toList());
    }
    config.putHost(HostProfile.template());
    assertThat(config.hosts()).contains(HostProfile.template());
    hosts.forEach(host -> config.removeHost(host.pattern()));
    assertThat(config.hosts()).isSubsetOf(HostProfile.template());
    assertThat(Settings.load(folders, Key::isName).dryRun()).isTrue();
    return true;
  }

  private static boolean accepts(Runnable reading, Path file) {
    try {
      reading.run();
      return true;
    } catch (ConfigException refused) {
      assertThat(refused).hasMessageStartingWith(file + ":");
      return false;
    }
  }

  /** The same text is the known_hosts file too. With no slash, an Include stays in the folder. */
  static boolean sshConfig(byte[] input, Path home) throws IOException {
    Path folder = Files.createDirectories(home.resolve(".ssh"));
    String text = new String(input, UTF_8).replace('/', '_');
    Path config = Files.writeString(folder.resolve("config"), text);
    Files.writeString(folder.resolve("known_hosts"), text);
    SshHosts hosts = new SshHosts(home);
    for (String name : List.of("shop", "prod-1", "10.0.0.1")) {
      Destination to = new Destination(name, List.of("ssh", "-F", config.toString(), name), null);
      assertThat(hosts.names(to, List.of(new Glob("prod-*")))).contains(name);
      var _ = hosts.user(to);
    }
    return true;
  }
}
