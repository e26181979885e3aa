package dev.gatemux.gate.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.place.OwnFiles;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.gate.toml.Toml;
import dev.gatemux.gate.toml.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The user's packs, and the administrator's and the shipped ones to read. A name that a person
 * gives is only ever compared with what the folder holds, so it cannot lead anywhere else.
 */
public final class PackFolder {
  /** The packs that come with gatemux, which are in force only once imported. */
  public static final List<String> SHIPPED =
      List.of("kubernetes-production", "databases", "change-freeze");

  static final String PERMISSIONS = "rw-------";

  private static final int MAX_NAME = 64;
  private static final String EXTENSION = ".toml";

  /**
   * What importing a pack would do.
   *
   * @param tightens what the rules in the files do not hold yet
   * @param drops what only the pack that it replaces holds
   */
  public record Import(PackFile source, Path target, List<String> tightens, List<String> drops) {
    public String name() {
      return source.pack().name();
    }

    /** Puts the whole file in place in one step. */
    public void save() {
      try {
        OwnFiles.folder(requireNonNull(target.getParent()));
        Edit.save(target, source.text(), PosixFilePermissions.fromString(PERMISSIONS));
      } catch (IOException e) {
        throw ConfigException.of(target, e);
      }
    }
  }

  private final Folders folders;

  public PackFolder(Folders folders) {
    this.folders = folders;
  }

  /** The administrator's packs, then the user's. */
  public List<PackFile> all() {
    List<Path> files = new ArrayList<>(SettingsFiles.packFiles(folders.systemPacks()));
    files.addAll(SettingsFiles.packFiles(folders.packs()));
    return files.stream().map(PackFile::read).toList();
  }

  public boolean isOwn(PackFile pack) {
    return pack.pack().file().startsWith(folders.packs());
  }

  /** The user's pack of this name, else the administrator's, else the shipped one. */
  public Optional<PackFile> find(String name) {
    return fileOf(name, folders.packs())
        .or(() -> fileOf(name, folders.systemPacks()))
        .map(PackFile::read)
        .or(() -> shipped(name));
  }

  /** The file of the user's pack of this name, even if it no longer parses. */
  public Optional<Path> ownFile(String name) {
    return fileOf(name, folders.packs());
  }

  public static Optional<PackFile> shipped(String name) {
    if (!SHIPPED.contains(name)) {
      return Optional.empty();
    }
    try (InputStream in = PackFolder.class.getResourceAsStream(name + EXTENSION)) {
      String text = new String(requireNonNull(in).readAllBytes(), UTF_8);
      return Optional.of(new PackFile(text, Path.of(name + EXTENSION)));
    } catch (IOException e) {
      throw ConfigException.of(Path.of(name), e);
    }
  }

  /**
   * Reads and checks a pack, and changes nothing.
   *
   * @param source a file, from {@code folder}; or else the name of a shipped pack
   * @param now the rules that the files hold
   */
  public Import examine(String source, Path folder, Policy now) {
    Path file = folder.resolve(source);
    PackFile pack =
        (Files.isRegularFile(file) ? Optional.<PackFile>empty() : shipped(source))
            .orElseGet(() -> PackFile.read(present(file)));
    pack.checkForImport();
    String name = pack.pack().name();
    Path target = holding(name, folders.packs()).orElseGet(() -> freeFile(name));
    Policy next = now.without(target).with(pack.pack());
    return new Import(pack, target, next.missingFrom(now), now.missingFrom(next));
  }

  private static Path present(Path file) {
    if (!SettingsFiles.exists(file)) {
      throw new ConfigException(
          file + ": no such file; the shipped packs are " + Words.choices(SHIPPED));
    }
    return file;
  }

  /** Makes a pack with no rules yet, and returns its file. */
  public Path create(String name, String description, Profile floor, boolean force) {
    String checked = checkedName(name.strip());
    if (ownFile(checked).isPresent()) {
      throw new IllegalArgumentException("there is already a pack named " + checked);
    }
    Path file = freeFile(checked);
    Draft draft = new Draft("version = 1\n", file).with("name", Toml.quote(checked));
    draft = description.isBlank() ? draft : draft.with("description", Toml.quote(description));
    draft = floor == Profile.PERSONAL ? draft : draft.with("floor", Toml.quote(floor.word()));
    draft = force ? draft.with("force", "true") : draft;
    new Import(new PackFile(draft.text(), file), file, List.of(), List.of()).save();
    return file;
  }

  /** Deletes a file that {@link #ownFile} or {@link #all} gave; of a link, only the link. */
  public void delete(Path file) {
    try {
      Files.delete(file);
    } catch (IOException e) {
      throw ConfigException.of(file, e);
    }
  }

  static String checkedName(String name) {
    if (Packs.name(name).length() > MAX_NAME
        || name.startsWith(".")
        || name.contains("/")
        || name.contains("\\")
        || !Visible.text(name).equals(name)) {
      throw new IllegalArgumentException(
          "\"%s\" cannot name a pack; use up to %d visible characters, with no slash or leading dot"
              .formatted(name, MAX_NAME));
    }
    return name;
  }

  private Path freeFile(String name) {
    String stem = name.replaceAll("[^A-Za-z0-9._-]+", "-");
    Path file = folders.packs().resolve(stem + EXTENSION);
    for (int n = 2; SettingsFiles.exists(file); n++) {
      file = folders.packs().resolve(stem + "-" + n + EXTENSION);
    }
    return file;
  }

  private static Optional<Path> fileOf(String name, Path folder) {
    List<String> spellings = List.of(name, name + EXTENSION);
    return holding(name, folder)
        .or(
            () ->
                SettingsFiles.packFiles(folder).stream()
                    .filter(file -> spellings.contains(file.getFileName().toString()))
                    .findFirst());
  }

  private static Optional<Path> holding(String name, Path folder) {
    return SettingsFiles.packFiles(folder).stream().filter(file -> isNamed(file, name)).findFirst();
  }

  /** A broken pack must not keep a person from removing it, or any other. */
  private static boolean isNamed(Path file, String name) {
    try {
      return SettingsFiles.toml(SettingsFiles.text(file), file).values.get("name")
              instanceof Value.Text own
          && own.text().strip().equalsIgnoreCase(name.strip());
    } catch (ConfigException unreadable) {
      return false;
    }
  }
}
