package dev.gatemux.dist.cli;

import dev.gatemux.gate.config.ConfigFile;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.ssh.Alias;
import dev.gatemux.ssh.SshHosts;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatemux host}. It edits the config; a running server sees the edit by itself. */
@Command(
    name = "gatemux host",
    description = "Host profiles: a floor, a ring and a label for the hosts that match a glob.",
    footer = {
      "",
      "Example:",
      "  gatemux host add 'db-*' --floor locked-down --tint purple --label DB"
    })
final class HostCommand extends CommandGroup {

  HostCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() {
    return list();
  }

  @Command(
      name = "add",
      description = "Adds a profile, in place of one with the same pattern.",
      footer = {
        "",
        "Example:",
        "  gatemux host add 'db-*' --floor locked-down --tint purple --label DB"
      })
  int add(
      @Parameters(paramLabel = "PATTERN", description = "a glob, such as 'prod-*'") String pattern,
      @Option(
              names = "--floor",
              paramLabel = "F",
              defaultValue = "production",
              description = "work, production (the default) or locked-down")
          String floor,
      @Option(
              names = "--tint",
              paramLabel = "T",
              defaultValue = "red",
              description = "a colour's name (red by default) or #rrggbb")
          String tint,
      @Option(names = "--label", paramLabel = "L", description = "by default, from the pattern")
          @Nullable String label) {
    Glob glob = HostProfile.pattern(pattern);
    return put(
        new HostProfile(
            glob,
            HostProfile.floor(floor),
            Tint.parse(tint),
            label == null ? HostProfile.labelFor(glob) : HostProfile.label(label)));
  }

  @Command(
      name = "add-template",
      description = "Adds prod-*: Production, red, PROD.",
      footer = {"", "Example:", "  gatemux host add-template"})
  int addTemplate() {
    console.settings();
    HostProfile template = HostProfile.template();
    if (config().addTemplate()) {
      return saved(template);
    }
    config().hosts().stream()
        .filter(own -> own.pattern().equals(template.pattern()))
        .forEach(own -> console.line("Already there: " + own.title()));
    return 0;
  }

  private int put(HostProfile host) {
    console.settings();
    if (config().putHost(host)) {
      return saved(host);
    }
    console.line("Already there: " + host.title());
    return 0;
  }

  private int saved(HostProfile host) {
    console.changed("host add " + host.title());
    console.line("Saved: " + host.title());
    return 0;
  }

  @Command(
      name = "list",
      description = "Lists the profiles of the config, packs and system policy.",
      footer = {"", "Example:", "  gatemux host list"})
  int list() {
    List<Pack> packs = console.settings().policy().packs();
    if (packs.stream().allMatch(pack -> pack.hosts().isEmpty())) {
      console.line("No host profiles. Add one with gatemux host add or gatemux host add-template.");
      return 0;
    }
    String row = "%-24s %-12s %-8s %-10s %s";
    console.line(row.formatted("PATTERN", "FLOOR", "TINT", "LABEL", "FROM"));
    for (Pack pack : packs) {
      for (HostProfile host : pack.hosts()) {
        console.line(
            row.formatted(
                host.pattern(),
                host.floor().word(),
                host.tint().name(),
                host.label(),
                pack.file()));
      }
    }
    return 0;
  }

  @Command(
      name = "remove",
      description = "Removes a profile from the config.",
      footer = {"", "Example:", "  gatemux host remove 'db-*'"})
  int remove(@Parameters(paramLabel = "PATTERN", description = "as list shows it") String pattern) {
    Glob glob = HostProfile.pattern(pattern);
    if (config().removeHost(glob)) {
      console.changed("host remove " + glob);
      console.line("Removed " + glob + ". A running server drops it after a key press there.");
      return 0;
    }
    console.complain(
        console.settings().policy().packs().stream()
            .filter(pack -> pack.hosts().stream().anyMatch(host -> host.pattern().equals(glob)))
            .map(pack -> glob + " is not in your config but in " + pack.file())
            .findFirst()
            .orElse("no host profile has the pattern " + glob + "; see gatemux host list"));
    return Cli.NOT_FOUND;
  }

  @Command(
      name = "check",
      description = "Shows what a name resolves to, and which profile matches.",
      footer = {"", "Example:", "  gatemux host check prod-1"})
  int check(
      @Parameters(paramLabel = "HOST", description = "a name, address or ssh:// address")
          String host,
      @Option(names = "-F", paramLabel = "FILE", description = "an ssh_config, as for ssh")
          @Nullable String sshConfig) {
    Policy policy = console.settings().policy();
    SshHosts hosts = new SshHosts(console.folders().home());
    List<String> argv =
        sshConfig == null
            ? List.of("ssh", "--", host)
            : List.of("ssh", "-F", sshConfig, "--", host);
    Destination destination =
        hosts
            .destination(argv, console.folder().toString())
            .orElseThrow(() -> new IllegalArgumentException("\"" + host + "\" is not a host"));
    List<Alias> aliases = hosts.aliases(destination, policy.hostPatterns());
    console.line("Names:");
    aliases.forEach(alias -> console.line("  %-24s %s".formatted(alias.name(), alias.why())));
    HostProfile strictest =
        policy.hostProfile(aliases.stream().map(Alias::name).toList()).orElse(null);
    if (strictest == null) {
      console.line("No host profile matches.");
      return 0;
    }
    console.line("Matches:");
    for (Pack pack : policy.packs()) {
      for (HostProfile profile : pack.hosts()) {
        aliases.stream()
            .filter(alias -> profile.matches(alias.name()))
            .findFirst()
            .map(alias -> "  " + profile.title() + " by " + alias.name() + ", from " + pack.file())
            .ifPresent(console::line);
      }
    }
    console.line("In force: " + strictest.title());
    return 0;
  }

  private ConfigFile config() {
    return new ConfigFile(console.folders());
  }
}
