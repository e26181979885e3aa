package dev.gatemux.gate.preview;

import dev.gatemux.gate.config.Reasons;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the files that one kind of action reaches, each once, and asks git about them. */
final class Tally implements Reach.Paths, FileWalk.Visitor {
  private static final int MAX_REMEMBERED = 20_000;
  private static final int MAX_REPOSITORIES = 40;
  private static final Path GIT = Path.of(".git");

  /** They hold no files, only the kernel's view of itself. */
  private static final Set<Path> UNREAL = Set.of(Path.of("/proc"), Path.of("/sys"));

  private final Action action;
  private final @Nullable Path shownFrom;
  private final Map<String, String> environment;
  private final Sheet sheet;
  private final Set<Path> singles = new HashSet<>();
  private final Set<Path> trees = new HashSet<>();
  private final Map<Path, Standing> repositories = new HashMap<>();
  private final Deque<Standing> standings = new ArrayDeque<>();
  private Path namedParent = Path.of("/");
  private Path realParent = namedParent;
  private @Nullable Path lastParent;
  private Standing lastStanding = Standing.OUTSIDE;
  private boolean counted;
  private boolean descends;
  private boolean atMost;
  private boolean atLeast;
  private boolean inRepository;
  private long files;
  private long folders;
  private long bytes;
  private long notInGit;
  private long changed;

  /**
   * What can be said of the files in a folder.
   *
   * @param judged false for git's own files, and where git could not be asked
   */
  private record Standing(boolean judged, @Nullable Tracked tracked) {
    static final Standing OUTSIDE = new Standing(true, null);
    static final Standing UNJUDGED = new Standing(false, null);
  }

  Tally(Action action, @Nullable String folder, Map<String, String> environment, Sheet sheet) {
    this.action = action;
    this.shownFrom = folder == null || !folder.startsWith("/") ? null : real(Names.path(folder));
    this.environment = environment;
    this.sheet = sheet;
    sheet.say(this::sentence);
  }

  @Override
  public void reached(Path named, boolean tree) throws IOException {
    Path path = withRealFolder(named);
    for (Path above = path; above != null && !trees.isEmpty(); above = above.getParent()) {
      if (trees.contains(above)) {
        return;
      }
    }
    descends = tree;
    FileWalk.walk(path, this);
  }

  /** Through a link, one file has two names, and git knows only one. */
  private Path withRealFolder(Path path) {
    Path parent = path.getParent();
    if (parent == null) {
      return path;
    }
    if (!parent.equals(namedParent)) {
      namedParent = parent;
      realParent = real(parent);
    }
    return realParent.resolve(path.getFileName());
  }

  private static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException closed) {
      // The walk meets the same fault, and reports it.
      return folder;
    }
  }

  @Override
  public boolean visit(Path path, BasicFileAttributes attributes, int depth) throws IOException {
    if (!attributes.isDirectory()) {
      if (!singles.contains(path)) {
        file(path, attributes, depth == 0 ? standingBeside(path) : standings.getFirst());
        remember(singles, path, depth);
      }
      return false;
    }
    if (trees.contains(path) || UNREAL.contains(path)) {
      return false;
    }
    if (!singles.contains(path)) {
      folders++;
      sheet.list(new FileItem(action, path, shownFrom, FileItem.FOLDER, null, false));
    }
    remember(descends ? trees : singles, path, depth);
    if (descends) {
      standings.push(standingIn(path, depth == 0 ? standingBeside(path) : standings.getFirst()));
    }
    return descends;
  }

  /** Only what a line names can be named twice. */
  private static void remember(Set<Path> seen, Path path, int depth) {
    if (depth == 0 && seen.size() < MAX_REMEMBERED) {
      seen.add(path);
    }
  }

  @Override
  public void leave(Path folder) {
    standings.pop();
  }

  private void file(Path path, BasicFileAttributes attributes, Standing standing) {
    if (attributes.isOther() && action != Action.DELETE && action.loses) {
      sheet.note(shown(path) + " is a device or a pipe, not a file");
      return;
    }
    Tracked tracked = standing.tracked();
    boolean unsaved =
        standing.judged() && !path.endsWith(GIT) && (tracked == null || !tracked.meets(path));
    files++;
    bytes += attributes.size();
    notInGit += unsaved ? 1 : 0;
    sheet.list(new FileItem(action, path, shownFrom, attributes.size(), tracked, unsaved));
  }

  private Standing standingBeside(Path path) throws IOException {
    Path parent = path.getParent();
    if (!action.loses || parent == null) {
      return Standing.UNJUDGED;
    }
    if (!parent.equals(lastParent)) {
      lastParent = parent;
      Path top = Repo.topAbove(parent).orElse(null);
      lastStanding =
          top == null
              ? Standing.OUTSIDE
              : parent.startsWith(top.resolve(GIT)) ? Standing.UNJUDGED : repository(top);
    }
    return lastStanding;
  }

  private Standing standingIn(Path folder, Standing outer) throws IOException {
    if (!action.loses) {
      return outer;
    }
    if (folder.endsWith(GIT)) {
      Tracked tracked = outer.tracked();
      long unpushed = tracked == null ? 0 : tracked.unpushed();
      String pushed =
          unpushed == 0 ? "" : ", with " + Amounts.count(unpushed, "commit") + " on no remote";
      sheet.note("Git's own history goes too: " + shown(folder) + pushed);
      return Standing.UNJUDGED;
    }
    return Repo.isTop(folder) ? repository(folder) : outer;
  }

  private Standing repository(Path top) throws IOException {
    Standing standing = repositories.get(top);
    if (standing == null && repositories.size() == MAX_REPOSITORIES) {
      sheet.note("Git was asked about only the first " + MAX_REPOSITORIES + " repositories");
      return Standing.UNJUDGED;
    }
    if (standing == null) {
      try {
        standing = new Standing(true, new Tracked(top, environment));
      } catch (IOException e) {
        gitFailed(top, e);
        standing = Standing.UNJUDGED;
      }
      repositories.put(top, standing);
      inRepository = true;
    }
    return standing;
  }

  private void gitFailed(Path top, IOException why) throws IOException {
    FileWalk.stopIfInterrupted();
    sheet.note("Could not ask git about " + top + ": " + Reasons.of(why));
  }

  /** There are no more files to come. */
  void counted() {
    counted = true;
  }

  /** Asks what only {@code git status} knows. It reads the whole tree again, so it comes last. */
  void addChanges() throws IOException {
    for (Map.Entry<Path, Standing> repository : repositories.entrySet()) {
      Tracked tracked = repository.getValue().tracked();
      try {
        changed += tracked == null ? 0 : tracked.changed();
      } catch (IOException e) {
        gitFailed(repository.getKey(), e);
      }
    }
  }

  @Override
  public void unreadable(Path path, IOException why) {
    if (!(why instanceof NoSuchFileException)) {
      unreadable(path, Reasons.of(why));
    }
  }

  @Override
  public void unreadable(Path path, String why) {
    unknown("Could not read " + shown(path) + ": " + why);
  }

  @Override
  public void unknown(String why) {
    atLeast = true;
    sheet.note(why);
  }

  @Override
  public void atMost(String why) {
    atMost = true;
    sheet.note(why);
  }

  private String shown(Path path) {
    return Names.shown(path, shownFrom);
  }

  private String sentence() {
    if (files + folders == 0) {
      return "";
    }
    String bound = atMost == atLeast ? atMost ? " about " : " " : atMost ? " up to " : " at least ";
    if (files == 0) {
      return action.verb + bound + Amounts.count(folders, "folder");
    }
    StringBuilder sentence = new StringBuilder(action.verb).append(bound);
    sentence.append(Amounts.count(files, "file")).append(", ").append(Amounts.size(bytes));
    if (notInGit > 0) {
      sentence.append(
          inRepository ? ", " + Amounts.number(notInGit) + " not in git" : ", none in git");
    }
    if (changed > 0) {
      sentence.append(", ").append(Amounts.number(changed)).append(" with uncommitted changes");
    }
    return sentence.append(counted ? "" : " so far").toString();
  }
}
