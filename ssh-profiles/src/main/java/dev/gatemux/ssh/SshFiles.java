package dev.gatemux.ssh;

import dev.gatemux.gate.analysis.Destinations;
import dev.gatemux.gate.passage.Destination;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** ssh's own files on this machine, and what they say about a command line's hosts. */
final class SshFiles {
  /** A host that a command line reaches, and the configuration under which it does. */
  record Hop(String name, List<Directive> options, SshConfig.Loaded config) {
    Route route() {
      return config.route(name, options);
    }
  }

  private final CachedFiles<List<KnownHost>> knownHosts =
      new CachedFiles<>(lines -> lines.flatMap(line -> KnownHost.parse(line).stream()).toList());
  private final SshConfig config;
  private final Path home;
  private final Path system;

  SshFiles(Path home, Path system) {
    this.home = home;
    this.system = system;
    this.config = new SshConfig(home, system);
  }

  /** The hosts on which the command line runs something, up to and including the destination. */
  List<Hop> hops(Destination destination) {
    List<Hop> hops = new ArrayList<>();
    if (!destination.argv().isEmpty()) {
      for (var reached : Destinations.all(destination.argv())) {
        Path own = reached.configFile() == null ? null : resolve(reached.configFile(), destination);
        List<Directive> options = address(reached);
        add("hostname", reached.hostName(), options);
        add("proxyjump", reached.jump(), options);
        if (reached.identityFile() != null) {
          add("identityfile", resolve(reached.identityFile(), destination).toString(), options);
        }
        hops.add(new Hop(reached.host(), options, config.load(own)));
        if (reached.host().equals(destination.name())) {
          return hops;
        }
      }
    }
    return List.of(new Hop(destination.name(), List.of(), config.load(null)));
  }

  /** The user and port that were given with a host, as options. */
  static List<Directive> address(dev.gatemux.gate.analysis.Destination reached) {
    List<Directive> options = new ArrayList<>();
    add("user", reached.user(), options);
    add("port", reached.port(), options);
    return options;
  }

  private static void add(String keyword, @Nullable String value, List<Directive> options) {
    if (value != null) {
      options.add(new Directive(keyword, List.of(value)));
    }
  }

  private Path resolve(String file, Destination destination) {
    Path folder = destination.folder() == null ? home : Path.of(destination.folder());
    return folder.resolve(new Route("", home).path(file).orElse(home));
  }

  /** The lines of every known_hosts file that ssh would consult on this route, file by file. */
  List<List<KnownHost>> knownHosts(Route route) {
    List<Path> own = List.of(userFile("known_hosts"), userFile("known_hosts2"));
    return read(
        Stream.concat(
            route.files("userknownhostsfile", own).stream(),
            route
                .files("globalknownhostsfile", List.of(system.resolve("ssh_known_hosts")))
                .stream()));
  }

  /** The same and the user's usual file, which {@code UserKnownHostsFile=/dev/null} cannot hide. */
  List<List<KnownHost>> everyKnownHost(Route route) {
    List<List<KnownHost>> files = new ArrayList<>(knownHosts(route));
    if (!route.all("userknownhostsfile").isEmpty()) {
      files.addAll(read(Stream.of(userFile("known_hosts"))));
    }
    return files;
  }

  private List<List<KnownHost>> read(Stream<Path> files) {
    return files.flatMap(file -> knownHosts.read(file).stream()).toList();
  }

  Path userFile(String name) {
    return home.resolve(".ssh").resolve(name);
  }
}
