package dev.gatemux.gate.config;

import dev.gatemux.gate.policy.OwnFolders;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.gate.toml.Toml;
import dev.gatemux.gate.toml.Value;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads the config, the system policy and both folders of packs. Only a file that is not there
 * means "no rules"; any other failure is an error.
 */
final class SettingsFiles {
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_SCROLLBACK = 10_000_000;

  private static final List<String> CONFIG_KEYS =
      List.of(
          "profile",
          "dry-run",
          "scrollback",
          "prefix",
          "agent",
          "forward",
          "never",
          "always-ask",
          "protected-types",
          "host",
          "context",
          "version");
  private static final List<String> PACK_KEYS =
      List.of("name", "description", "floor", "force", "ask", "deny", "host", "context", "version");
  private static final List<String> SYSTEM_KEYS =
      List.of(
          "name",
          "description",
          "floor",
          "force",
          "ask",
          "deny",
          "host",
          "context",
          "never",
          "always-ask",
          "protected-types",
          "lift-never",
          "forward",
          "version");

  private final Folders folders;
  private final Trust trust;
  private final Predicate<String> isKeyName;

  SettingsFiles(Folders folders, Predicate<String> isKeyName) {
    this.folders = folders;
    this.trust = new Trust(folders.administrator());
    this.isKeyName = isKeyName;
  }

  /** The administrator's rules alone. */
  Policy systemRules() {
    return systemRules(new ArrayList<>());
  }

  private Policy systemRules(List<Forward> forwards) {
    List<Pack> packs = new ArrayList<>();
    Set<NeverGroup> lifted = new HashSet<>();
    if (exists(folders.system())) {
      trust.require(folders.system());
      if (exists(folders.systemPolicy())) {
        trust.require(folders.systemPolicy());
        Section system = system(text(folders.systemPolicy()), folders.systemPolicy());
        packs.add(Packs.read(system, system.text("name", Packs::name).orElse("system policy")));
        lifted.addAll(lifted(system));
        forwards.addAll(system.texts("forward", Forward::parse));
      }
      addPacks(folders.systemPacks(), true, packs);
    }
    return new Policy(
        List.copyOf(packs),
        Set.copyOf(lifted),
        folders.systemPolicy(),
        new OwnFolders(folders.config(), folders.state(), folders.system(), folders.temporary()));
  }

  Settings read() {
    List<Forward> forwards = new ArrayList<>();
    Policy system = systemRules(forwards);
    List<Pack> packs = new ArrayList<>(system.packs());
    Settings standard = Settings.defaults();
    boolean configured = exists(folders.configFile());
    Section config = config(configured ? text(folders.configFile()) : "", folders.configFile());
    if (configured) {
      packs.add(Packs.read(config, "config"));
    }
    forwards.addAll(config.texts("forward", Forward::parse));
    // Only `gatemux agent` uses it, but a mistake in it is reported with all the others.
    var _ = agent(config);
    addPacks(folders.packs(), false, packs);
    Policy policy =
        new Policy(List.copyOf(packs), system.lifted(), system.systemFile(), system.own());
    return new Settings(
        config.text("profile", Packs::profile).orElse(standard.profile()),
        config.flag("dry-run"),
        config.number("scrollback", standard.scrollback(), 0, MAX_SCROLLBACK),
        config.text("prefix", this::key).orElse(standard.prefix()),
        policy,
        List.copyOf(forwards));
  }

  static Value.Table toml(String text, Path file) {
    return Toml.parse(text, (line, key, problem) -> new ConfigException(file, line, key, problem));
  }

  static Optional<String> agent(Section config) {
    return config.text("agent", String::strip).filter(line -> !line.isEmpty());
  }

  static Section config(String text, Path file) {
    return new Section(toml(text, file), file, CONFIG_KEYS);
  }

  static Section pack(String text, Path file) {
    return new Section(toml(text, file), file, PACK_KEYS);
  }

  static Section system(String text, Path file) {
    return new Section(toml(text, file), file, SYSTEM_KEYS);
  }

  static List<NeverGroup> lifted(Section system) {
    return system.texts(
        "lift-never", word -> Words.parse(NeverGroup.values(), word, "a built-in group"));
  }

  private String key(String written) {
    String name = Words.asSeen(written);
    if (!isKeyName.test(name)) {
      throw new IllegalArgumentException(
          "\"" + name + "\" is not a key; use a name such as C-a, M-Space or F12");
    }
    return name;
  }

  private void addPacks(Path folder, boolean system, List<Pack> packs) {
    if (!exists(folder)) {
      return;
    }
    if (system) {
      trust.require(folder);
    }
    for (Path file : packFiles(folder)) {
      if (system) {
        trust.require(file);
      }
      Section pack = pack(text(file), file);
      packs.add(Packs.read(pack, pack.required("name", Packs::name)));
    }
  }

  /** Editors' lock and swap files start with a dot. */
  static List<Path> packFiles(Path folder) {
    if (!exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(
              file -> {
                String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
                return name.endsWith(".toml") && !name.startsWith(".");
              })
          .sorted()
          .toList();
    } catch (IOException e) {
      throw ConfigException.of(folder, e);
    }
  }

  /** A link to nowhere exists, and so does whatever lies in a folder that cannot be read. */
  static boolean exists(Path path) {
    try {
      Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return true;
    } catch (AccessDeniedException e) {
      throw ConfigException.of(path, e);
    } catch (FileSystemException absent) {
      // Its "not a directory" has no class of its own; a failing disk must not look like that.
      if (absent instanceof NoSuchFileException || !Files.isDirectory(path.resolveSibling("."))) {
        return false;
      }
      throw ConfigException.of(path, absent);
    } catch (IOException e) {
      throw ConfigException.of(path, e);
    }
  }

  static String text(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      if (!found.isRegularFile() || found.size() > MAX_BYTES) {
        throw new ConfigException(file + ": expected a text file of at most 4 MB");
      }
      return Files.readString(file);
    } catch (IOException e) {
      throw ConfigException.of(file, e);
    }
  }
}
