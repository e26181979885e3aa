package dev.gatemux.ssh;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.analysis.Destinations;
import dev.gatemux.gate.config.Machine;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names hosts as ssh would. The files are looked at again for every question, so an edit counts at
 * once, but an answer is worked out only when they have changed.
 */
public final class SshHosts implements HostNames {
  private static final int MAX_REMEMBERED = 256;
  private static final Set<String> FOLLOW_SSH_CONFIG =
      Set.of("ssh", "autossh", "mosh", "scp", "sftp", "rsync");

  private record Question(SshFiles.Hop hop, List<Glob> wanted) {}

  private record Answer(Route route, List<List<KnownHost>> knownHosts, List<Alias> aliases) {}

  private final Map<Question, Answer> answers = new HashMap<>();
  private final Map<SshConfig.Loaded, List<Route>> everyRoute = new HashMap<>();
  private final SshFiles files;
  private final Supplier<String> hostName;

  /** For the user whose {@code .ssh} lies in this home. Nothing is read yet. */
  public SshHosts(Path home) {
    this(home, Path.of("/etc/ssh"), Machine::hostName);
  }

  SshHosts(Path home, Path system, Supplier<String> hostName) {
    this.files = new SshFiles(home, system);
    this.hostName = hostName;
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

  /** Only the first hop's user is known: the later ones follow another machine's ssh_config. */
  @Override
  public synchronized Optional<String> user(Destination destination) {
    if (destination.argv().isEmpty()) {
      return Optional.empty();
    }
    String program = destination.argv().getFirst();
    List<SshFiles.Hop> hops = files.hops(destination);
    Route route = hops.getFirst().route();
    return hops.size() == 1
            && FOLLOW_SSH_CONFIG.contains(program.substring(program.lastIndexOf('/') + 1))
            && !route.isDoubtful("user")
        ? Optional.of(route.user())
        : Optional.empty();
  }

  /** Makes the first look-up, which is several times slower, before a label has to wait for it. */
  public void readAhead(List<Glob> wanted) {
    destination(List.of("ssh", "localhost"), null).ifPresent(host -> names(host, wanted));
  }

  /** The same names, each with how it is known. */
  public synchronized List<Alias> aliases(Destination destination, List<Glob> wanted) {
    if (answers.size() >= MAX_REMEMBERED) {
      answers.clear();
      everyRoute.clear();
    }
    List<Alias> aliases = new ArrayList<>();
    for (SshFiles.Hop hop : files.hops(destination)) {
      aliases.addAll(answers.compute(new Question(hop, wanted), this::answer).aliases());
    }
    return aliases;
  }

  private Answer answer(Question question, @Nullable Answer earlier) {
    Route route = earlier == null ? question.hop().route() : earlier.route();
    List<List<KnownHost>> knownHosts = files.everyKnownHost(route);
    if (earlier != null && earlier.knownHosts().equals(knownHosts)) {
      return earlier;
    }
    List<Route> others =
        everyRoute.computeIfAbsent(question.hop().config(), SshConfig.Loaded::everyRoute);
    List<KnownHost> known = knownHosts.stream().flatMap(List::stream).toList();
    return new Answer(route, knownHosts, Identity.of(route, others, known, question.wanted()));
  }

  @Override
  public Set<String> ownNames() {
    String name = hostName.get();
    return name.isEmpty() ? Set.of() : Set.of(name);
  }
}
