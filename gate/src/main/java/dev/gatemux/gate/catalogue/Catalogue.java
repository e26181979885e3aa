package dev.gatemux.gate.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.options.Glob;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * All the families, each loaded when a line first names one of its tools.
 *
 * <p>A generated {@link Index} says which family holds which name. Names are looked up without
 * regard to case, as macOS and Windows do.
 */
public final class Catalogue {
  private static final String FOLDER = "dev/gatemux/gate/catalogue/";

  private final Index index = new Index(text(Index.FILE));
  private final Set<String> familyNames = new LinkedHashSet<>(index.under(Index.FAMILY));
  private final List<String> namePatterns = index.under(Index.PATTERN);
  private final Map<String, FamilyFile> loaded = new ConcurrentHashMap<>();
  private final Map<String, List<Tool>> toolsByName = new ConcurrentHashMap<>();

  private static final class BuiltIn {
    static final Catalogue INSTANCE = new Catalogue();
  }

  public static Catalogue builtIn() {
    return BuiltIn.INSTANCE;
  }

  Catalogue() {}

  /**
   * Every tool that goes by this name; an exact name hides the patterns, and a pattern with a
   * capital in it heeds case.
   */
  public List<Tool> tools(String program) {
    String name = program.toLowerCase(Locale.ROOT);
    if (toolsByName.containsKey(name) || !index.under(name).isEmpty()) {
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
    List<Tool> tools = new ArrayList<>();
    for (String family : index.under(name)) {
      tools.addAll(family(family).tools(name));
    }
    return List.copyOf(tools);
  }

  public Optional<Rule> rule(String id) {
    String family = id.substring(0, Math.max(0, id.indexOf('.')));
    return familyNames.contains(family)
        ? Optional.ofNullable(family(family).rule(id))
        : Optional.empty();
  }

  /** Loads them all, in the order of their names. */
  public List<Family> families() {
    return familyNames.stream().map(name -> FamilyFile.read(name, text(name + ".toml"))).toList();
  }

  List<String> loadedFamilies() {
    return List.copyOf(loaded.keySet());
  }

  private FamilyFile family(String name) {
    return loaded.computeIfAbsent(name, _ -> new FamilyFile(name, text(name + ".toml")));
  }

  /** The class's own way to a resource would first open and search the whole runtime's. */
  private static String text(String resource) {
    try (InputStream in = Catalogue.class.getModule().getResourceAsStream(FOLDER + resource)) {
      if (in == null) {
        throw new IOException("the catalogue has no " + resource);
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
