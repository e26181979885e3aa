package dev.gatemux.ssh;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads ssh_config as ssh does, but executes nothing: {@code ssh -G} would run {@code Match exec}
 * commands for a line that nobody has approved. A line that makes no sense is passed over, and the
 * rest still counts.
 */
final class SshConfig {
  /** ssh's own limit. */
  private static final int MAX_INCLUDE_DEPTH = 16;

  private static final int MAX_INCLUDED_FILES = 2000;

  /** Whether a block applies, least first. */
  private enum Applies {
    NO,
    MAYBE,
    YES;

    static Applies when(boolean condition) {
      return condition ? YES : NO;
    }

    Applies and(Applies other) {
      return compareTo(other) < 0 ? this : other;
    }

    Applies not() {
      return this == MAYBE ? MAYBE : when(this == NO);
    }
  }

  /** A directive, and for an Include the lines of each file that it names. */
  private record Line(Directive directive, List<List<Line>> included) {}

  /** The configuration with every Include read. Two are equal if they say the same. */
  record Loaded(Path home, List<List<Line>> files) {
    /** What holds for a name, after the options that the command line gives. */
    Route route(String name, List<Directive> options) {
      Route route = new Route(name, home);
      options.forEach(option -> route.set(option, true));
      files.forEach(lines -> apply(lines, Applies.YES, route));
      return route;
    }

    /**
     * The route of every name that a Host line spells out. A fleet's file has thousands of Host
     * blocks, so each name is tried only on its own and on those with wildcards.
     */
    List<Route> everyRoute() {
      List<List<Line>> blocks = new ArrayList<>();
      files.forEach(lines -> split(lines, blocks));
      Map<String, List<Integer>> own = new LinkedHashMap<>();
      List<Integer> shared = new ArrayList<>();
      for (int i = 0; i < blocks.size(); i++) {
        Set<String> aliases = new LinkedHashSet<>();
        addAliases(blocks.get(i), aliases);
        for (String alias : aliases) {
          own.computeIfAbsent(alias, _ -> new ArrayList<>()).add(i);
        }
        Directive head = blocks.get(i).getFirst().directive();
        if (!head.keyword().equals("host")
            || !head.arguments().stream().allMatch(Patterns::isLiteral)) {
          shared.add(i);
        }
      }
      List<Route> routes = new ArrayList<>();
      own.forEach(
          (alias, indexes) -> {
            Set<Integer> inOrder = new TreeSet<>(shared);
            inOrder.addAll(indexes);
            Route route = new Route(alias, home);
            inOrder.forEach(index -> apply(blocks.get(index), Applies.YES, route));
            routes.add(route);
          });
      return routes;
    }
  }

  private final CachedFiles<List<Directive>> files =
      new CachedFiles<>(lines -> lines.flatMap(line -> Directive.parse(line).stream()).toList());
  private final Path home;
  private final Path system;

  SshConfig(Path home, Path system) {
    this.home = home;
    this.system = system;
  }

  /** With a file of the command's own ({@code -F}), ssh reads no other. */
  Loaded load(@Nullable Path own) {
    Path user = home.resolve(".ssh");
    Set<Path> open = new HashSet<>();
    AtomicInteger budget = new AtomicInteger(MAX_INCLUDED_FILES);
    return new Loaded(
        home,
        own != null
            ? List.of(read(own, user, open, budget))
            : List.of(
                read(user.resolve("config"), user, open, budget),
                read(system.resolve("ssh_config"), system, open, budget)));
  }

  private List<Line> read(Path file, Path base, Set<Path> open, AtomicInteger budget) {
    List<Line> lines = new ArrayList<>();
    if (open.size() > MAX_INCLUDE_DEPTH || budget.decrementAndGet() < 0 || !open.add(file)) {
      return lines;
    }
    for (Directive directive : files.read(file).orElse(List.of())) {
      List<List<Line>> included = new ArrayList<>();
      if (directive.keyword().equals("include")) {
        for (String pattern : directive.arguments()) {
          expand(pattern, base).forEach(each -> included.add(read(each, base, open, budget)));
        }
      }
      lines.add(new Line(directive, included));
    }
    open.remove(file);
    return lines;
  }

  private List<Path> expand(String pattern, Path base) {
    Route anywhere = new Route("", home);
    Path whole = anywhere.path(anywhere.expand(pattern)).map(base::resolve).orElse(base);
    List<Path> found = List.of(Path.of("/"));
    for (Path part : whole.toAbsolutePath()) {
      found = found.stream().flatMap(folder -> entries(folder, part.toString())).toList();
    }
    return found;
  }

  private static Stream<Path> entries(Path folder, String pattern) {
    if (Patterns.isLiteral(pattern) && !pattern.contains("[")) {
      return Stream.of(folder.resolve(pattern).normalize());
    }
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> matching = Files.newDirectoryStream(folder, pattern)) {
      for (Path entry : matching) {
        if (pattern.startsWith(".") || !entry.getFileName().toString().startsWith(".")) {
          entries.add(entry);
        }
      }
    } catch (IOException | IllegalArgumentException | DirectoryIteratorException nothing) {
      // As for ssh, a pattern that finds nothing includes nothing.
    }
    return entries.stream().sorted();
  }

  private static void apply(List<Line> lines, Applies outer, Route route) {
    Applies block = outer;
    for (Line line : lines) {
      List<String> arguments = line.directive().arguments();
      switch (line.directive().keyword()) {
        case "host" -> block = outer.and(host(arguments, route.name()));
        case "match" -> block = outer.and(match(arguments, route));
        default -> {
          if (block != Applies.NO) {
            route.set(line.directive(), block == Applies.YES);
            for (List<Line> file : line.included()) {
              apply(file, block, route);
            }
          }
        }
      }
    }
  }

  /** A Host line minds letter case and a host profile does not, so such a match is a doubt. */
  private static Applies host(List<String> patterns, String name) {
    if (!Patterns.match(patterns, name)) {
      List<String> wanted = patterns.stream().filter(pattern -> !pattern.startsWith("!")).toList();
      boolean ruledOutByCase = Patterns.match(wanted, name) && hasCapitals(name + patterns);
      return ruledOutByCase ? Applies.MAYBE : Applies.NO;
    }
    return patterns.contains(name) || patterns.contains("*") || !hasCapitals(name + patterns)
        ? Applies.YES
        : Applies.MAYBE;
  }

  private static boolean hasCapitals(String text) {
    return text.chars().anyMatch(Character::isUpperCase);
  }

  private static Applies match(List<String> criteria, Route route) {
    Applies all = Applies.YES;
    for (Iterator<String> words = criteria.iterator(); words.hasNext(); ) {
      String word = words.next();
      int equals = word.indexOf('=');
      boolean negated = word.startsWith("!");
      String criterion =
          word.substring(negated ? 1 : 0, equals < 0 ? word.length() : equals)
              .toLowerCase(Locale.ROOT);
      boolean bare = Set.of("all", "canonical", "final").contains(criterion);
      String argument =
          equals >= 0 ? word.substring(equals + 1) : !bare && words.hasNext() ? words.next() : "";
      Applies holds = holds(criterion, Patterns.split(argument), route);
      all = all.and(negated ? holds.not() : holds);
    }
    return all;
  }

  private static Applies holds(String criterion, List<String> patterns, Route route) {
    return switch (criterion) {
      case "all" -> Applies.YES;
      case "originalhost" -> Applies.when(Patterns.match(patterns, route.name()));
      case "host" -> {
        List<String> names = route.hostNames();
        long matching = names.stream().filter(name -> Patterns.match(patterns, name)).count();
        yield matching == 0 || matching == names.size()
            ? Applies.when(matching > 0)
            : Applies.MAYBE;
      }
      case "user" ->
          route.first("user").isEmpty() || route.isDoubtful("user")
              ? Applies.MAYBE
              : Applies.when(Patterns.match(patterns, route.user()));
      default -> Applies.MAYBE;
    };
  }

  /** Cuts a file at each Host and Match line. What it includes above the first is cut likewise. */
  private static void split(List<Line> lines, List<List<Line>> blocks) {
    List<Line> block = null;
    for (Line line : lines) {
      String keyword = line.directive().keyword();
      if (keyword.equals("host") || keyword.equals("match")) {
        block = new ArrayList<>();
        blocks.add(block);
      }
      if (block != null) {
        block.add(line);
      } else if (keyword.equals("include")) {
        line.included().forEach(file -> split(file, blocks));
      } else {
        blocks.add(List.of(line));
      }
    }
  }

  private static void addAliases(List<Line> lines, Set<String> aliases) {
    for (Line line : lines) {
      if (line.directive().keyword().equals("host")) {
        line.directive().arguments().stream().filter(Patterns::isLiteral).forEach(aliases::add);
      }
      line.included().forEach(file -> addAliases(file, aliases));
    }
  }
}
