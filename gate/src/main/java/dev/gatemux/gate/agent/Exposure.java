package dev.gatemux.gate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.agent.Privacy.Level;
import dev.gatemux.gate.agent.Privacy.Rating;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.preview.Repo;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The most private of the files that one step reads. */
final class Exposure {
  /** Published code, whose sample keys and certificates are nobody's secret. */
  private static final Choice DEPENDENCIES =
      Choice.of("node_modules site-packages .venv venv vendor .tox __pycache__");

  private static final Choice TEMPLATES =
      Choice.of(".env*.example .env*.sample .env*.template .env*.dist");
  private static final Choice PACKAGE_SETTINGS = Choice.of(".npmrc .yarnrc.yml");
  private static final int MAX_SETTINGS = 1 << 16;
  private static final String TOO_MANY = "it reads more files than can be looked through";

  private final Footprint step;
  private final Disk disk;
  private final Privacy privacy;
  private Rating worst = Rating.OPEN;
  private String file = "";
  private boolean swept;
  private boolean cutShort;

  Exposure(Footprint step, Privacy privacy) {
    this.step = step;
    this.disk = step.disk;
    this.privacy = privacy;
  }

  Level level() {
    return worst.level() == Level.OPEN && cutShort ? Level.SECRET : worst.level();
  }

  /** Why the step is a sensitive read. */
  String why() {
    return worst.level() == Level.OPEN ? TOO_MANY : "it reads " + shown();
  }

  /** A protected file may lie among those that were not looked at, and no mode may pass that. */
  @Nullable String doubt() {
    return cutShort && privacy.protectsTypes() ? TOO_MANY : null;
  }

  /** Why the step is refused, if it is. */
  @Nullable String withheld() {
    String advice = swept ? ". Name the files to read, or leave that one out" : "";
    return worst.level() == Level.PROTECTED
        ? "An agent may not read " + shown() + ": " + worst.why() + advice
        : null;
  }

  private String shown() {
    String name = PathText.name(worst.name());
    String folder = step.place.folder();
    String path =
        folder != null && file.startsWith(folder + "/")
            ? file.substring(folder.length() + 1)
            : file;
    return name.equals(PathText.name(file)) ? path : path + ", also known as " + name;
  }

  private void note(String path, Rating rating, boolean inSweep) {
    if (rating.level().compareTo(worst.level()) > 0) {
      worst = rating;
      file = PathText.resolve(null, path);
      swept = inSweep;
    }
  }

  /** A file that a command finds by itself. */
  void meets(String path) {
    if (minds(path)) {
      note(path, privacy.rate(path), true);
    }
  }

  /** Whether such a file would count. */
  boolean minds(String path) {
    Rating rating = privacy.rate(path);
    return rating.level() == Level.PROTECTED
        || (rating.level() == Level.SECRET && !isHarmless(rating.name(), path));
  }

  /** Many projects keep such files in the open, and a search that meets one should not ask. */
  private boolean isHarmless(String name, String path) {
    if (!PACKAGE_SETTINGS.matches(PathText.name(name))) {
      return TEMPLATES.matches(PathText.name(name));
    }
    String text =
        step.place.files().text(path, MAX_SETTINGS).orElse("auth").toLowerCase(Locale.ROOT);
    return Stream.of("auth", "token", "password", "@").noneMatch(text::contains);
  }

  /** A word that counts only if it names a file that is there, or that the line puts there. */
  void mayRead(String path, @Nullable Sweep sweep) {
    if (disk.at(path) != null || isDestination(path)) {
      reads(path, false, sweep);
    } else if (Disk.isPattern(path)) {
      matches(path, false).forEach(match -> readsOne(match, sweep));
    }
  }

  /**
   * A path or pattern that is read. Where nothing can be seen there, its name decides.
   *
   * @param sweep how a folder is read, if folders are
   */
  void reads(String path, boolean hidden, @Nullable Sweep sweep) {
    boolean there = disk.at(path) != null;
    boolean pattern = !there && Disk.isPattern(path);
    List<String> matches = pattern ? matches(path, hidden) : List.of();
    (matches.isEmpty() ? List.of(path) : matches).forEach(match -> readsOne(match, sweep));
    if (!there || sweep != null || isDestination(path)) {
      // The disk does not yet show what the line itself renames.
      for (Footprint.Rename rename : step.renames) {
        List<String> sources = new ArrayList<>(matches(rename.from(), false));
        sources.add(rename.from());
        sources.forEach(from -> readsOne(from, pattern ? Sweep.ALL : sweep));
        if (!rename.to().isEmpty() && Disk.within(path, rename.to())) {
          readsOne(rename.from() + path.substring(rename.to().length()), sweep);
        }
      }
    }
  }

  private List<String> matches(String pattern, boolean hidden) {
    List<String> matches = disk.expand(pattern, hidden, this::enters);
    cutShort |= disk.exhausted();
    return matches;
  }

  private boolean enters(String folder) {
    return !folder.equals(".git") && (!DEPENDENCIES.matches(folder) || privacy.protectsTypes());
  }

  private boolean isDestination(String path) {
    String tidy = PathText.resolve(null, path);
    return step.renames.stream()
        .anyMatch(rename -> !rename.to().isEmpty() && Disk.within(tidy, rename.to()));
  }

  private void readsOne(String path, @Nullable Sweep sweep) {
    if (!disk.isFolder(path)) {
      note(path, privacy.rateWithTwins(path), false);
    } else if (sweep != null) {
      sweep(disk.real(path), sweep, new HashSet<>());
    }
  }

  private void sweep(String folder, Sweep sweep, Set<String> seen) {
    if (!seen.add(folder)) {
      return;
    }
    int start = folder.length() + (folder.equals("/") ? 0 : 1);
    List<String> found = new ArrayList<>();
    disk.walk(
        folder,
        entry -> {
          BasicFileAttributes is = entry.attributes();
          String path = entry.path();
          if (worst.level() == Level.PROTECTED
              || !sweep.reaches(path.substring(start), is.isDirectory())) {
            return false;
          }
          if (is.isSymbolicLink() && sweep.links() && disk.isFolder(path)) {
            sweep(disk.real(path), sweep, seen);
          } else if (is.isSymbolicLink() ? sweep.links() : is.isRegularFile()) {
            Level level =
                (is.isSymbolicLink() ? privacy.rate(path) : privacy.rate(path, is)).level();
            if (level == Level.PROTECTED
                || (level == Level.SECRET && !isDependency(path.substring(start)))) {
              found.add(path);
            }
          }
          return is.isDirectory() && enters(PathText.name(path));
        });
    cutShort |= disk.exhausted();
    if (!sweep.ignored() && !found.isEmpty()) {
      dropIgnored(folder, found);
    }
    found.forEach(this::meets);
  }

  private static boolean isDependency(String below) {
    return List.of(below.split("/", -1)).stream().anyMatch(DEPENDENCIES::matches);
  }

  private void dropIgnored(String folder, List<String> files) {
    try {
      if (Repo.topAbove(Path.of(folder)).isPresent()) {
        Repo.in(Path.of(folder), step.place.variables().values())
            .records(
                List.of(
                    "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"),
                record -> {
                  String ignored = PathText.resolve(folder, "./" + new String(record, UTF_8));
                  // A folder that is searched by name is searched, ignored or not.
                  files.removeIf(path -> !ignored.equals(folder) && Disk.within(path, ignored));
                });
      }
    } catch (IOException unknown) {
      // Then every file counts.
    }
  }
}
