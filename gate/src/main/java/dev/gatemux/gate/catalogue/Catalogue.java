package dev.gatemux.gate.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.options.Glob;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * All the families, each loaded when a line first names one of its tools.
 *
 * <p>A generated index says which family holds which name. It has one line for each pair, so that
 * two people's additions merge. Names are looked up without regard to case, as macOS and Windows
 * do.
 */
public final class Catalogue {
  static final String INDEX = "index.txt";

  private final Map<String, List<String>> familiesByName = new HashMap<>();
  private final List<String> namePatterns = new ArrayList<>();
  private final SortedSet<String> familyNames = new TreeSet<>();
  private final Map<String, Family> loaded = new ConcurrentHashMap<>();
  private final Map<String, List<Tool>> toolsByName = new ConcurrentHashMap<>();

  private static final class BuiltIn {
    static final Catalogue INSTANCE = new Catalogue();
  }

  public static Catalogue builtIn() {
    return BuiltIn.INSTANCE;
  }

  Catalogue() {
    try (InputStream in = open(INDEX)) {
      new String(in.readAllBytes(), UTF_8).lines().forEach(this::index);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void index(String line) {
    int space = line.indexOf(' ');
    String family = space < 0 ? line : line.substring(0, space);
    familyNames.add(family);
    if (space >= 0) {
      String name = line.substring(space + 1);
      familiesByName.computeIfAbsent(name, _ -> new ArrayList<>()).add(family);
      if (name.length() > 1 && Glob.isPattern(name)) {
        namePatterns.add(name);
      }
    }
  }

  /**
   * Every tool that goes by this name; an exact name hides the patterns, and a pattern with a
   * capital in it heeds case.
   */
  public List<Tool> tools(String program) {
    String name = program.toLowerCase(Locale.ROOT);
    if (familiesByName.containsKey(name)) {
      return toolsByName.computeIfAbsent(name, this::listedAs);
    }
    String best = null;
    for (String pattern : namePatterns) {
      boolean cased = !pattern.equals(pattern.toLowerCase(Locale.ROOT));
      if ((best == null || pattern.length() > best.length())
          && Glob.matches(pattern, cased ? program : name)) {
        best = pattern;
      }
    }
    return best == null ? List.of() : toolsByName.computeIfAbsent(best, this::listedAs);
  }

  private List<Tool> listedAs(String name) {
    return familiesByName.getOrDefault(name, List.of()).stream()
        .distinct()
        .flatMap(family -> family(family).tools().stream())
        .filter(tool -> tool.names().stream().anyMatch(name::equalsIgnoreCase))
        .toList();
  }

  public Optional<Rule> rule(String id) {
    String family = id.substring(0, Math.max(0, id.indexOf('.')));
    return familyNames.contains(family)
        ? Optional.ofNullable(family(family).rules().get(id))
        : Optional.empty();
  }

  /** Loads them all, in the order of their names. */
  public List<Family> families() {
    return familyNames.stream().map(this::family).toList();
  }

  List<String> loadedFamilies() {
    return List.copyOf(loaded.keySet());
  }

  private Family family(String name) {
    return loaded.computeIfAbsent(name, Catalogue::load);
  }

  private static Family load(String name) {
    try (InputStream in = open(name + ".toml")) {
      return FamilyFile.read(name, in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static InputStream open(String resource) throws IOException {
    InputStream in = Catalogue.class.getResourceAsStream(resource);
    if (in == null) {
      throw new IOException("the catalogue has no " + resource);
    }
    return in;
  }
}
