package dev.gatemux.ssh;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What ssh's configuration says about connecting to one name.
 *
 * <p>In ssh the first value given for a keyword wins. Whether a {@code Match exec} block applies
 * cannot be known without running it, so a keyword here has every value that it may have: those of
 * doubtful blocks, up to and including the first certain one.
 */
final class Route {
  private static final String STANDARD_PORT = "22";

  private final String name;
  private final Path home;
  private final Map<String, List<List<String>>> values = new HashMap<>();
  private final Set<String> settled = new HashSet<>();
  private final Set<String> doubtful = new HashSet<>();

  Route(String name, Path home) {
    this.name = name;
    this.home = home;
  }

  /** The name as given. */
  String name() {
    return name;
  }

  void set(Directive directive, boolean certain) {
    String keyword = directive.keyword();
    if (!settled.contains(keyword)) {
      values.computeIfAbsent(keyword, _ -> new ArrayList<>()).add(directive.arguments());
      // Identity files add up.
      if (!keyword.equals("identityfile")) {
        (certain ? settled : doubtful).add(keyword);
      }
    }
  }

  boolean isDoubtful(String keyword) {
    return doubtful.contains(keyword);
  }

  /** Every argument that the keyword may have; {@code none} is none. */
  List<String> all(String keyword) {
    return values.getOrDefault(keyword, List.of()).stream()
        .flatMap(List::stream)
        .filter(value -> !value.equalsIgnoreCase("none"))
        .toList();
  }

  Optional<String> first(String keyword) {
    return all(keyword).stream().findFirst();
  }

  /** Where the connection may go: the name itself, unless a HostName is certain. */
  List<String> hostNames() {
    List<String> names = new ArrayList<>();
    all("hostname").forEach(value -> names.add(expand(value, name).toLowerCase(Locale.ROOT)));
    if (names.isEmpty() || !settled.contains("hostname")) {
      names.add(name.toLowerCase(Locale.ROOT));
    }
    return names;
  }

  String port() {
    return first("port").orElse(STANDARD_PORT);
  }

  String user() {
    return first("user").orElseGet(() -> System.getProperty("user.name"));
  }

  /** The jump hosts or proxy command, as text to compare; empty for a direct connection. */
  String proxy() {
    return String.join(" ", all("proxyjump")) + String.join(" ", all("proxycommand"));
  }

  /** The names under which known_hosts would list this host. */
  List<String> keyNames() {
    List<String> alias = all("hostkeyalias");
    return alias.isEmpty()
        ? hostNames().stream().map(this::withPort).toList()
        : alias.stream().map(each -> each.toLowerCase(Locale.ROOT)).toList();
  }

  String withPort(String host) {
    return port().equals(STANDARD_PORT) ? host : "[" + host + "]:" + port();
  }

  /** The files of a keyword, or the standard ones if it is not set. */
  List<Path> files(String keyword, List<Path> standard) {
    List<Path> files = new ArrayList<>();
    for (String value : all(keyword)) {
      path(expand(value)).ifPresent(files::add);
    }
    if (!settled.contains(keyword) && (files.isEmpty() || isDoubtful(keyword))) {
      files.addAll(standard);
    }
    return files;
  }

  /** A path with its {@code ~} resolved; empty if it could name no file. */
  Optional<Path> path(String text) {
    try {
      return Optional.of(Path.of(text.startsWith("~/") ? home + text.substring(1) : text));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  String expand(String text) {
    return expand(text, hostNames().getFirst());
  }

  private String expand(String text, String host) {
    StringBuilder expanded = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) != '%' || i + 1 == text.length()) {
        expanded.append(text.charAt(i));
        continue;
      }
      char token = text.charAt(++i);
      expanded.append(
          switch (token) {
            case '%' -> "%";
            case 'h' -> host;
            case 'n' -> name;
            case 'k' -> first("hostkeyalias").orElse(name);
            case 'p' -> port();
            case 'r' -> user();
            case 'u' -> System.getProperty("user.name");
            case 'd' -> home.toString();
            default -> "%" + token;
          });
    }
    return expanded.toString().replace("${HOME}", home.toString());
  }
}
