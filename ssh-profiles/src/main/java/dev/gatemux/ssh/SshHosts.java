package dev.gatemux.ssh;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.analysis.Destinations;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Names hosts as ssh would. The files are looked at again for every question, so an edit counts at
 * once, but an answer is worked out only when they have changed.
 */
public final class SshHosts implements HostNames {
  private static final int MAX_REMEMBERED = 256;

  /** Everything that an answer depends on, apart from the question. */
  private record Basis(
      SshConfig.Loaded config, List<List<KnownHost>> knownHosts, List<Glob> wanted) {}

  private record Question(Destination destination, String hop) {}

  private record Remembered(Basis basis, List<Alias> aliases) {}

  private final Map<Question, Remembered> answers = new ConcurrentHashMap<>();
  private final SshFiles files;
  private final Path hostNameFile;

  /** For the user whose {@code .ssh} lies in this home. Nothing is read yet. */
  public SshHosts(Path home) {
    this(home, Path.of("/etc/ssh"), Path.of("/proc/sys/kernel/hostname"));
  }

  SshHosts(Path home, Path system, Path hostNameFile) {
    this.files = new SshFiles(home, system);
    this.hostNameFile = hostNameFile;
  }

  @Override
  public Optional<Destination> destination(List<String> argv, @Nullable String folder) {
    List<String> line = asTyped(argv);
    return line.isEmpty() || carriesAnother(line)
        ? Optional.empty()
        : Destinations.of(line).map(found -> new Destination(found.host(), line, folder));
  }

  /** The ssh that ProxyJump starts has a {@code -W} of its own, and so runs nothing on its host. */
  private static boolean carriesAnother(List<String> argv) {
    if (argv.stream().noneMatch(word -> word.startsWith("-") && word.contains("W"))) {
      return false;
    }
    Assessment does =
        new Classifier()
            .assess(Quoting.join(argv, Dialect.BASH), Language.BASH, Surroundings.UNKNOWN);
    return does.logins().isEmpty()
        && does.invocations().stream().allMatch(call -> call.host() == null);
  }

  /** mosh-client carries mosh's own arguments as one word: {@code -# user@host -p 60001 |}. */
  private static List<String> asTyped(List<String> argv) {
    if (argv.size() < 2
        || !argv.getFirst().endsWith("mosh-client")
        || !argv.get(1).startsWith("-#")) {
      return List.copyOf(argv);
    }
    String original = argv.get(1).substring(2).strip();
    return MoshArguments.split(
        original.endsWith("|") ? original.substring(0, original.length() - 1) : original);
  }

  @Override
  public Set<String> names(Destination destination, List<Glob> wanted) {
    Set<String> names = new LinkedHashSet<>();
    aliases(destination, wanted).forEach(alias -> names.add(alias.name()));
    return names;
  }

  /** The same names, each with how it is known. */
  public List<Alias> aliases(Destination destination, List<Glob> wanted) {
    List<Alias> aliases = new ArrayList<>();
    for (SshFiles.Hop hop : files.hops(destination)) {
      Basis basis = new Basis(hop.config(), files.everyKnownHost(hop.route()), wanted);
      Question question = new Question(destination, hop.route().name());
      Remembered answer = answers.get(question);
      if (answer == null || !answer.basis().equals(basis)) {
        if (answers.size() >= MAX_REMEMBERED) {
          answers.clear();
        }
        answer = new Remembered(basis, identify(hop.route(), basis));
        answers.put(question, answer);
      }
      aliases.addAll(answer.aliases());
    }
    return aliases;
  }

  private static List<Alias> identify(Route route, Basis basis) {
    List<Route> others =
        basis.config().aliases().stream()
            .map(alias -> basis.config().route(alias, List.of()))
            .toList();
    List<KnownHost> known = basis.knownHosts().stream().flatMap(List::stream).toList();
    return Identity.of(route, others, known, basis.wanted());
  }

  /** Read from the kernel: Java's own way asks DNS, which can take seconds. */
  @Override
  public Set<String> ownNames() {
    try {
      return Set.of(Files.readString(hostNameFile).strip());
    } catch (IOException e) {
      return Set.of();
    }
  }
}
