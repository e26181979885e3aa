package dev.gatemux.ssh;

import dev.gatemux.gate.policy.Glob;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out every name of one host from ssh's files. More names can only raise a floor, so a doubt
 * is settled by including the name.
 */
final class Identity {
  /** A hashed name cannot be read, only guessed: for {@code prod-*}, {@code prod-1} and so on. */
  private static final int GUESSED_NUMBERS = 100;

  private final Map<String, Alias> found = new LinkedHashMap<>();
  private final Route route;
  private final List<Route> others;
  private final List<KnownHost> known;

  private Identity(Route route, List<Route> others, List<KnownHost> known) {
    this.route = route;
    this.others = others;
    this.known = known;
  }

  /**
   * The names, the given one first.
   *
   * @param others the routes of every alias in the configuration
   * @param wanted the patterns that will be tried on the result
   */
  static List<Alias> of(Route route, List<Route> others, List<KnownHost> known, List<Glob> wanted) {
    Identity identity = new Identity(route, others, known);
    identity.addConfigured();
    identity.addSameAddress();
    identity.addSameKey(wanted);
    return List.copyOf(identity.found.values());
  }

  private void addConfigured() {
    add(route.name(), "as given");
    String why = route.isDoubtful("hostname") ? "may be its HostName" : "its HostName";
    route.hostNames().forEach(name -> add(name, why + " in ssh_config"));
    route.all("hostkeyalias").forEach(name -> add(name, "its HostKeyAlias in ssh_config"));
    if (!route.first("canonicalizehostname").orElse("no").equalsIgnoreCase("no")) {
      for (String domain : route.all("canonicaldomains")) {
        add(route.hostNames().getFirst() + "." + domain, "by CanonicalDomains in ssh_config");
      }
    }
    proxied(route.all("proxycommand").stream().map(route::expand).toList())
        .ifPresent(name -> add(name, "where its ProxyCommand leads"));
  }

  /** The far end of {@code ssh -W host:port} or {@code nc host port}. A jump host is not it. */
  private static Optional<String> proxied(List<String> words) {
    int forward = words.indexOf("-W");
    if (forward >= 0 && forward + 1 < words.size()) {
      String target = words.get(forward + 1);
      int colon = target.lastIndexOf(':');
      return Optional.of(
          target.startsWith("[") || colon < 0
              ? KnownHost.withoutPort(target)
              : target.substring(0, colon));
    }
    boolean netcat =
        words.stream()
            .map(word -> word.substring(word.lastIndexOf('/') + 1))
            .anyMatch(Set.of("nc", "ncat", "netcat")::contains);
    return netcat && words.size() > 2 ? Optional.of(words.get(words.size() - 2)) : Optional.empty();
  }

  private void addSameAddress() {
    for (Route other : others) {
      boolean otherNetwork =
          !route.proxy().isEmpty()
              && !other.proxy().isEmpty()
              && !route.proxy().equals(other.proxy());
      if (other.port().equals(route.port())
          && !otherNetwork
          && other.hostNames().stream()
              .anyMatch(name -> !isLoopback(name) && route.hostNames().contains(name))) {
        add(other.name(), "ssh_config gives it the same address");
      }
    }
  }

  private void addSameKey(List<Glob> wanted) {
    Set<String> listedAs = new LinkedHashSet<>(route.keyNames());
    listedAs.add(route.name().toLowerCase(Locale.ROOT));
    Set<String> keys = new HashSet<>();
    for (KnownHost line : known) {
      if (line.isOwnKey() && listedAs.stream().anyMatch(line::isFor)) {
        keys.add(line.key());
      }
    }
    String why = "has the same key in known_hosts";
    for (KnownHost line : known) {
      if (!line.isOwnKey() || !keys.contains(line.key())) {
        continue;
      }
      if (!line.isHashed()) {
        line.names().stream()
            .filter(name -> !name.startsWith("!") && !name.isEmpty())
            .forEach(name -> add(KnownHost.withoutPort(name), why));
      } else if (listedAs.stream().noneMatch(line::isFor)) {
        guesses(wanted)
            .filter(name -> line.isFor(name) || line.isFor(route.withPort(name)))
            .findFirst()
            .ifPresent(name -> add(name, why));
      }
      for (Route other : others) {
        if (isListedBy(other, line, listedAs)) {
          add(other.name(), why);
          other.hostNames().forEach(name -> add(name, why));
        }
      }
    }
  }

  /** An alias that shares this very entry was weighed by its address already. */
  private static boolean isListedBy(Route other, KnownHost line, Set<String> listedAs) {
    String alias = other.name().toLowerCase(Locale.ROOT);
    return Stream.concat(other.keyNames().stream(), Stream.of(alias))
        .anyMatch(
            name ->
                !listedAs.contains(name)
                    && !isLoopback(KnownHost.withoutPort(name))
                    && line.isFor(name));
  }

  private static Stream<String> guesses(List<Glob> wanted) {
    return wanted.stream()
        .map(Glob::text)
        .flatMap(
            pattern ->
                Patterns.isLiteral(pattern)
                    ? Stream.of(pattern)
                    : IntStream.range(0, GUESSED_NUMBERS)
                        .boxed()
                        .flatMap(n -> n < 10 ? Stream.of("" + n, "0" + n) : Stream.of("" + n))
                        .map(number -> pattern.replace("*", number).replace("?", number)));
  }

  /** A port of this machine is a tunnel's mouth, which leads to another host from day to day. */
  private static boolean isLoopback(String host) {
    return host.equals("localhost") || host.startsWith("127.") || host.equals("::1");
  }

  private void add(String name, String why) {
    found.putIfAbsent(name.toLowerCase(Locale.ROOT), new Alias(name, why));
  }
}
