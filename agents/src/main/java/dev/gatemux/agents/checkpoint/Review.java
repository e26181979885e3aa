package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gatemux.agents.checkpoint.History.Way;
import dev.gatemux.agents.checkpoint.State.Kind;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is left of one session's changes, as the files were when this was made. */
public final class Review {
  /** The limit of any review, in words for people. */
  public static final String NOT_COVERED = "What its shell commands did is not included.";

  /** The characters of all diffs that are kept in memory. */
  private static final long MOST_HELD = 10_000_000;

  private final AgentSession session;
  private final Journal journal;
  private final NavigableMap<Path, Way> ways = new TreeMap<>();
  private final List<Changed> changes = new ArrayList<>();
  private final List<String> troubles = new ArrayList<>();
  private long held;

  public enum Action {
    ADDED,
    EDITED,
    MOVED,
    DELETED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What others have done to a file after the agent. */
  public enum Later {
    NONE(""),
    KEPT("changed by others too; an undo keeps that"),
    IN_THE_WAY("changed since; an undo leaves it"),
    UNKNOWN("may hold later work; an undo leaves it");

    private final String remark;

    Later(String remark) {
      this.remark = remark;
    }

    boolean stopsUndo() {
      return this == IN_THE_WAY || this == UNKNOWN;
    }
  }

  /**
   * One file, or a folder that stands for itself.
   *
   * @param from where a moved one was
   * @param name for people; a move's has both paths
   * @param diff what an undo would take out
   */
  public record Changed(
      Action action, Path path, @Nullable Path from, String name, Diff diff, List<String> notes) {

    /** Whether it is this path, or lies under it. */
    public boolean within(Path chosen) {
      return path.startsWith(chosen) || (from != null && from.startsWith(chosen));
    }
  }

  Review(AgentSession session, Journal journal) throws IOException {
    this.session = session;
    this.journal = journal;
    Map<Path, History> histories = new TreeMap<>();
    for (Journal.Entry entry : journal.read()) {
      histories.computeIfAbsent(entry.path(), path -> new History(path, journal)).add(entry);
    }
    histories.forEach(
        (path, history) -> {
          try {
            history.wayBack().ifPresent(way -> ways.put(path, way));
          } catch (IOException e) {
            troubles.add(session.name(path) + ": " + Reasons.of(e));
          }
        });
    list();
  }

  public AgentSession session() {
    return session;
  }

  /** In the order of their paths. */
  public List<Changed> changes() {
    return changes;
  }

  /** The files that could not be looked at, each with the reason. */
  public List<String> troubles() {
    return troubles;
  }

  /** Such as {@code 3 files changed, +12 -4}. */
  public String summary() {
    if (changes.isEmpty()) {
      return "No changes are left";
    }
    int added = changes.stream().mapToInt(change -> change.diff().added()).sum();
    int removed = changes.stream().mapToInt(change -> change.diff().removed()).sum();
    return Amounts.count(changes.size(), "file") + " changed, +" + added + " -" + removed;
  }

  /** The changes at or under these paths, or all for no paths. */
  public List<Changed> within(List<Path> paths) throws IOException {
    if (paths.isEmpty()) {
      return changes;
    }
    List<Path> real = new ArrayList<>();
    for (Path path : paths) {
      real.add(Recording.located(path));
      real.add(Recording.followed(path));
    }
    return changes.stream().filter(change -> real.stream().anyMatch(change::within)).toList();
  }

  /** Whether there is a change at or under each of these paths. */
  public boolean changedAll(List<Path> paths) throws IOException {
    for (Path path : paths) {
      if (within(List.of(path)).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  Journal journal() {
    return journal;
  }

  /** With the folders that {@link #changes} leaves out. */
  NavigableMap<Path, Way> ways() {
    return ways;
  }

  private void list() {
    Map<Path, Path> moves = moves();
    Set<Path> covered = new HashSet<>(moves.values());
    for (Path path : ways.keySet()) {
      for (Path up = path.getParent(); up != null; up = up.getParent()) {
        covered.add(up);
      }
    }
    ways.forEach(
        (path, way) -> {
          boolean filledSince = way.now().is(Kind.FOLDER) && Extent.of(path).paths().size() > 1;
          boolean replaced = !way.now().is(Kind.ABSENT) && !way.back().is(Kind.ABSENT);
          if (replaced || !(covered.contains(path) || filledSince)) {
            changes.add(changed(path, way, moves.get(path)));
          }
        });
  }

  /** From each new name to the old one. What appeared with the content of what went has moved. */
  private Map<Path, Path> moves() {
    Map<String, Deque<Path>> gone = new HashMap<>();
    ways.forEach(
        (path, way) -> {
          if (way.now().is(Kind.ABSENT)
              && !way.back().is(Kind.FOLDER)
              && !way.later().stopsUndo()) {
            gone.computeIfAbsent(way.back().content(), _ -> new ArrayDeque<>()).add(path);
          }
        });
    Map<Path, Path> moves = new HashMap<>();
    ways.forEach(
        (path, way) -> {
          Deque<Path> alike = gone.get(way.now().content());
          boolean fresh = way.back().is(Kind.ABSENT);
          if (fresh && alike != null && !alike.isEmpty()) {
            moves.put(path, alike.removeFirst());
          }
        });
    return moves;
  }

  private Changed changed(Path path, Way way, @Nullable Path from) {
    List<String> notes = new ArrayList<>(Notes.kind(path));
    boolean folder = way.now().is(Kind.FOLDER) || way.back().is(Kind.FOLDER);
    String name = session.name(path) + (folder ? "/" : "");
    if (from != null) {
      Diff same = Diff.remark("The content is the same");
      return new Changed(Action.MOVED, path, from, session.name(from) + " → " + name, same, notes);
    }
    if (way.later() != Later.NONE) {
      notes.add(way.later().remark);
    }
    if (way.back().is(Kind.UNKEPT) || way.now().is(Kind.UNKEPT)) {
      notes.add("too large for a checkpoint; cannot be undone");
    }
    Action action =
        way.back().is(Kind.ABSENT)
            ? Action.ADDED
            : way.now().is(Kind.ABSENT) ? Action.DELETED : Action.EDITED;
    Diff diff = diff(path, way);
    held += diff.text().length();
    if (held > MOST_HELD) {
      String text = Diff.remark("Too much to show here; see gatemux review diff").text();
      diff = new Diff(text, diff.added(), diff.removed());
    }
    return new Changed(action, path, null, name, diff, notes);
  }

  /** Read afresh, however many large diffs came before it. */
  public Diff whole(Changed change) {
    Way way = requireNonNull(ways.get(change.path()));
    return change.from() == null ? diff(change.path(), way) : change.diff();
  }

  private Diff diff(Path path, Way way) {
    for (State state : List.of(way.back(), way.now())) {
      if (state.is(Kind.LINK)) {
        return Diff.remark("A symbolic link");
      }
      if (state.is(Kind.FOLDER)) {
        return Diff.remark("A folder");
      }
      if (state.is(Kind.UNKEPT)
          || (state.is(Kind.FILE) && state.size() > History.MOST_TEXT_BYTES)) {
        return Diff.remark("Too large to show");
      }
    }
    try {
      String before = way.back().is(Kind.FILE) ? new String(content(way), UTF_8) : "";
      String now = way.now().is(Kind.FILE) ? new String(Files.readAllBytes(path), UTF_8) : "";
      boolean binary = before.indexOf(0) >= 0 || now.indexOf(0) >= 0;
      Diff diff = binary ? Diff.remark("A binary file") : Diff.of(before, now);
      return diff.text().isEmpty() ? Diff.remark("No difference can be shown as text") : diff;
    } catch (IOException e) {
      return Diff.remark("Cannot be shown: " + Reasons.of(e));
    }
  }

  /** What an undo writes to the file. */
  byte[] content(Way way) throws IOException {
    return way.merged().isPresent() ? way.merged().get() : journal.content(way.back());
  }
}
