package dev.gatemux.gate.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.gatemux.gate.backup.Entry.Kind;
import dev.gatemux.gate.backup.Selection.Keep;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.preview.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Puts one backup back. It first compares the backup with what is there, which changes nothing.
 *
 * <p>What differs is either the line's own doing, if its inode changed while the line ran, or else
 * newer work, which is replaced only on request. Whatever is replaced is saved as a backup first,
 * and each file arrives by a rename, so a restore that stops half-way has lost nothing.
 */
public final class Restoring implements AutoCloseable {
  /** The mode bits that a file must not get under another owner than its own. */
  private static final int SET_ID = 06000;

  /** How a saved thing compares with the present. */
  public enum State {
    SAME,
    MISSING,
    /** The line itself changed it. */
    CHANGED,
    NEWER;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A saved path, branch or stash. */
  public record Item(String name, State state) {}

  /**
   * How a restore went.
   *
   * @param replaced the backup of what was in the way, if anything was
   */
  public record Result(int restored, @Nullable Backup replaced, List<String> troubles) {}

  private record Step(Entry entry, State state) {}

  private final Backups backups;
  private final Backup backup;
  private final Map<String, String> environment;
  private final Contents contents;
  private final Predicate<Instant> duringLine;
  private final List<Step> steps = new ArrayList<>();
  private final List<GitState.Step> gitSteps = new ArrayList<>();
  private final Map<Long, Path> families = new HashMap<>();

  public Restoring(Backups backups, Backup backup, Map<String, String> environment)
      throws IOException {
    this.backups = backups;
    this.backup = backup;
    this.environment = environment;
    duringLine = backups.duringLine(backup);
    contents = new Contents(backups.place(backup), backups.disk);
    try {
      compareAll();
    } catch (IOException e) {
      contents.close();
      throw new IOException("backup " + backup.id() + " cannot be used: " + Reasons.of(e), e);
    }
  }

  public List<Item> items() {
    List<Item> items = new ArrayList<>();
    for (Step step : steps) {
      if (step.entry().kind() != Kind.ABSENT || step.state() != State.SAME) {
        items.add(new Item(Names.shown(step.entry().path(), null), step.state()));
      }
    }
    gitSteps.forEach(step -> items.add(step.item()));
    return items;
  }

  /** Restores all that differs, but newer work only with {@code replaceNewer}. */
  public Result restore(boolean replaceNewer) throws IOException {
    List<Step> wanted = wanted(replaceNewer);
    Backup replaced = saveWhatIsInTheWay(wanted);
    List<String> troubles = new ArrayList<>();
    List<Entry> placed = new ArrayList<>();
    for (Step step : wanted) {
      try {
        place(step.entry(), step.state() != State.MISSING);
        placed.add(step.entry());
      } catch (IOException e) {
        troubles.add(Names.shown(step.entry().path(), null) + ": " + Reasons.of(e));
      }
    }
    // Deepest first and last of all, because filling a folder needs its mode and changes its time.
    for (Entry entry : placed.reversed()) {
      try {
        if (entry.kind() != Kind.ABSENT) {
          setAttributes(entry);
        }
      } catch (IOException e) {
        troubles.add("the owner or mode of " + entry.path() + ": " + Reasons.of(e));
      }
    }
    int restored = placed.size();
    for (GitState.Step step : gitSteps) {
      try {
        if (isWanted(step.item().state(), replaceNewer)) {
          step.action().run();
          restored++;
        }
      } catch (IOException e) {
        troubles.add(step.item().name() + ": " + Reasons.of(e));
      }
    }
    return new Result(restored, replaced, troubles);
  }

  @Override
  public void close() throws IOException {
    contents.close();
  }

  private void compareAll() throws IOException {
    Set<Path> toMake = new HashSet<>();
    Set<Path> seen = new HashSet<>();
    List<Entry> entries = new ArrayList<>(contents.entries());
    // A path can be named twice. Its content says more than its mode, and folders come first.
    entries.sort(Comparator.comparing(Entry::path).thenComparing(e -> e.kind() == Kind.MODE));
    for (Entry entry : entries) {
      if (seen.add(entry.path())) {
        // Where a link has taken a folder's place, what lies behind it is none of ours.
        boolean gone =
            toMake.contains(entry.path().getParent())
                || !Files.exists(entry.path(), NOFOLLOW_LINKS);
        boolean needsOne = entry.kind() != Kind.ABSENT && entry.kind() != Kind.MODE;
        steps.add(new Step(entry, gone ? (needsOne ? State.MISSING : State.SAME) : compare(entry)));
        if (entry.kind() == Kind.FOLDER
            && (gone || !Files.isDirectory(entry.path(), NOFOLLOW_LINKS))) {
          toMake.add(entry.path());
        }
      }
    }
    gitSteps.addAll(GitState.compare(backups.place(backup), environment));
  }

  private State compare(Entry entry) throws IOException {
    Entry now = Entry.of(entry.path());
    FileTime changed = (FileTime) Files.getAttribute(entry.path(), "unix:ctime", NOFOLLOW_LINKS);
    boolean byLine = duringLine.test(changed.toInstant());
    State differing = byLine ? State.CHANGED : State.NEWER;
    if (!now.sameType(entry)) {
      // A folder's own time says nothing of the files deep inside it.
      return entry.kind() == Kind.MODE
          ? State.SAME
          : now.kind() == Kind.FOLDER ? State.NEWER : differing;
    }
    boolean same =
        switch (entry.kind()) {
          case MODE -> now.sameAccess(entry);
          case FOLDER -> !byLine || (now.sameAccess(entry) && sameTime(now, entry));
          case FILE, NODE ->
              now.sameAccess(entry)
                  && (!byLine || sameTime(now, entry))
                  && contents.matches(entry, now);
          case ABSENT -> false;
        };
    return same ? State.SAME : differing;
  }

  private static boolean sameTime(Entry one, Entry other) {
    return one.modified().equals(other.modified());
  }

  private List<Step> wanted(boolean replaceNewer) {
    List<Step> wanted = new ArrayList<>();
    Set<Path> notMade = new HashSet<>();
    for (Step step : steps) {
      Entry entry = step.entry();
      boolean blocked = notMade.contains(entry.path().getParent());
      if (!blocked && isWanted(step.state(), replaceNewer)) {
        wanted.add(step);
      } else if (entry.kind() == Kind.FOLDER && step.state() != State.SAME) {
        notMade.add(entry.path());
      }
    }
    return wanted;
  }

  private static boolean isWanted(State state, boolean replaceNewer) {
    return state != State.SAME && (replaceNewer || state != State.NEWER);
  }

  private @Nullable Backup saveWhatIsInTheWay(List<Step> wanted) throws IOException {
    List<Entry> inTheWay =
        wanted.stream()
            .filter(step -> step.state() != State.MISSING && !staysInPlace(step.entry()))
            .map(Step::entry)
            .toList();
    if (inTheWay.isEmpty()) {
      return null;
    }
    Selection.Source source =
        selection -> inTheWay.forEach(entry -> selection.add(entry.path(), true, Keep.CONTENT));
    try {
      return new Saving(backups, environment, _ -> {})
          .save(source, "gatemux undo restore " + backup.id(), backup.folder(), true);
    } catch (IOException e) {
      throw new IOException("cannot save what the restore would replace: " + Reasons.of(e), e);
    }
  }

  private static boolean staysInPlace(Entry entry) {
    return entry.kind() == Kind.MODE
        || (entry.kind() == Kind.FOLDER && Files.isDirectory(entry.path(), NOFOLLOW_LINKS));
  }

  private void place(Entry entry, boolean replacing) throws IOException {
    Path path = entry.path();
    if (staysInPlace(entry)) {
      return;
    }
    Path parent = path.resolve("..").normalize();
    if (!Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    if (entry.kind() == Kind.ABSENT || entry.kind() == Kind.FOLDER) {
      if (replacing) {
        Store.deleteTree(path);
      }
      if (entry.kind() == Kind.FOLDER) {
        Files.createDirectory(path);
        Store.privateFolder(path);
      }
      return;
    }
    Path arriving = parent.resolve(".gatemux-" + Backups.newId());
    try {
      Path sibling = families.get(entry.family());
      if (sibling == null) {
        contents.extract(entry, arriving);
      } else {
        Files.createLink(arriving, sibling);
      }
      if (!replacing) {
        // This fails if something has appeared since the comparison.
        Files.move(arriving, path);
      } else {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
          Store.deleteTree(path);
        }
        Files.move(arriving, path, ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(arriving);
    }
    if (entry.family() != 0) {
      families.put(entry.family(), path);
    }
  }

  private static void setAttributes(Entry entry) throws IOException {
    Path path = entry.path();
    Entry now = Entry.of(path);
    // Java opens a file to set its time, and opening a FIFO would wait for a writer.
    if (entry.kind() == Kind.FILE
        || entry.kind() == Kind.FOLDER
        || (entry.kind() == Kind.NODE && entry.isLink())) {
      Files.getFileAttributeView(path, BasicFileAttributeView.class, NOFOLLOW_LINKS)
          .setTimes(FileTime.from(entry.modified()), null, null);
    }
    int permissions = entry.permissions() & ~SET_ID;
    try {
      if (now.group() != entry.group()) {
        Files.setAttribute(path, "unix:gid", entry.group(), NOFOLLOW_LINKS);
      }
      if (now.user() != entry.user()) {
        Files.setAttribute(path, "unix:uid", entry.user(), NOFOLLOW_LINKS);
      }
      permissions = entry.permissions();
    } finally {
      if (!entry.isLink()) {
        Files.setAttribute(path, "unix:mode", permissions);
      }
    }
  }
}
