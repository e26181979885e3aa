package dev.gatemux.gate.preview;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * From an effect to the paths on this machine that it names: wildcards are expanded, find's
 * expression is evaluated, and a mirror or a recursive copy is compared with its source. Nothing is
 * run, so what rests on a command's output stays unknown.
 */
public final class Reach {
  private static final List<String> COPIERS = List.of("cp", "rsync");
  private static final Choice NARROWS_RSYNC =
      Choice.of("--exclude* --filter* --files-from* --ignore-existing --update -u");
  private static final String FILTERED = "The count does not allow for rsync's filters";

  /** Told of each path in turn. */
  public interface Paths {
    /** A path that exists; with {@code tree}, all that is below it goes with it. */
    void reached(Path path, boolean tree) throws IOException;

    void unreadable(Path path, String why) throws IOException;

    /** The effect may reach paths that were not given. */
    void unknown(String why) throws IOException;

    /** The effect may spare some of the paths that were given. */
    void atMost(String why) throws IOException;
  }

  private interface Step {
    boolean visit(Path path, BasicFileAttributes attributes, int depth) throws IOException;
  }

  private interface Each {
    void accept(Path path) throws IOException;
  }

  private final Assessment assessment;
  private final Paths paths;

  public Reach(Assessment assessment, Paths paths) {
    this.assessment = assessment;
    this.paths = paths;
  }

  public void follow(Effect effect) throws IOException {
    Target target = effect.target();
    Search search = Search.behind(effect, assessment.invocations());
    if (search != null) {
      search(search, effect instanceof Effect.ChangesMode);
    } else if (!target.known() || !target.path().startsWith("/")) {
      String shape =
          target.path().contains(Arg.UNSEEN)
              ? "which files are meant"
              : "what " + target.path() + " is";
      paths.unknown("Cannot tell " + shape + " without running something");
    } else {
      if (target.glob() && target.path().contains("/**/")) {
        paths.atMost("** is taken to cross folders, as in zsh, fish and bash with globstar");
      }
      boolean slashed = isTypedAsFolder(effect);
      expand(target.path(), target.glob(), path -> follow(effect, path, slashed));
    }
  }

  private void follow(Effect effect, Path path, boolean slashed) throws IOException {
    boolean folder = Files.isDirectory(path);
    if (slashed && !folder) {
      return;
    }
    switch (effect) {
      case Effect.Deletes deletes -> {
        Path gone = slashed ? behind(path) : path;
        if (deletes.recursive() || !isFullFolder(gone)) {
          paths.reached(gone, deletes.recursive());
        }
      }
      case Effect.ChangesMode changes -> paths.reached(behind(path), changes.recursive());
      case Effect.Moves _ -> paths.reached(path, true);
      case Effect.Mirrors mirrors -> mirror(mirrors, behind(path));
      case Effect.Overwrites _ when folder -> clashes(effect, path);
      case Effect.Overwrites _, Effect.Writes _, Effect.Reads _, Effect.Uploads _ -> {
        if (!Files.notExists(path) && !folder) {
          paths.reached(behind(path), false);
        }
      }
    }
  }

  private static boolean isFullFolder(Path path) {
    try {
      return Files.isDirectory(path, NOFOLLOW_LINKS) && !FindTests.isEmpty(path);
    } catch (IOException closed) {
      return true;
    }
  }

  /** A final slash keeps a pattern to folders, and goes through a link; a target has lost it. */
  private boolean isTypedAsFolder(Effect effect) {
    for (Invocation command : assessment.invocations()) {
      if (command.span().equals(effect.span())) {
        for (String word : command.argv()) {
          if (word.endsWith("/")
              && PathText.resolve(command.folder(), word).equals(effect.target().path())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static Path behind(Path path) throws IOException {
    return Files.isSymbolicLink(path) && Files.exists(path) ? path.toRealPath() : path;
  }

  private void expand(String pattern, boolean glob, Each each) throws IOException {
    if (glob || pattern.contains(Names.REPLACEMENT)) {
      Wildcards.expand(
          pattern,
          new Wildcards.Matches() {
            @Override
            public void match(Path path) throws IOException {
              each.accept(path);
            }

            @Override
            public void unreadable(Path folder, IOException why) throws IOException {
              paths.unreadable(folder, Reasons.of(why));
            }
          });
    } else if (!Files.notExists(Names.path(pattern), NOFOLLOW_LINKS)) {
      each.accept(Names.path(pattern));
    }
  }

  private void search(Search search, boolean takesFolders) throws IOException {
    if (!search.guesses().isEmpty()) {
      paths.atMost("The count does not allow for " + String.join(", ", search.guesses()));
    }
    if (search.line().followsLinks()) {
      paths.unknown("The count leaves out what lies behind links");
    }
    boolean glob = Glob.isPattern(search.start());
    expand(search.root(), glob, root -> search(search, root, takesFolders));
  }

  private void search(Search search, Path start, boolean takesFolders) throws IOException {
    String typed = search.start();
    Path root = typed.endsWith("/") || typed.endsWith(".") ? behind(start) : start;
    String name =
        Glob.isPattern(typed)
            ? typed.substring(0, typed.lastIndexOf('/') + 1) + Names.last(start)
            : typed;
    walk(
        root,
        (path, attributes, depth) -> {
          String printed =
              depth == 0 ? name : name + (name.endsWith("/") ? "" : "/") + root.relativize(path);
          boolean selected;
          try {
            selected =
                search.line().selects(new FindTests.Candidate(path, printed, attributes), depth)
                    && (takesFolders || search.wholeTrees() || !isFullFolder(path));
          } catch (IOException e) {
            paths.unreadable(path, Reasons.of(e));
            return false;
          }
          // rm refuses ".", and find goes on to what is in it.
          selected &= takesFolders || !printed.equals(".");
          if (selected) {
            paths.reached(path, search.wholeTrees());
          }
          return search.line().enters(depth) && !(selected && search.wholeTrees());
        });
  }

  private void mirror(Effect.Mirrors mirrors, Path root) throws IOException {
    Target source = mirrors.source();
    if (source.host() != null || !source.known() || source.glob()) {
      paths.unknown("What is deleted depends on " + source.path() + ", which cannot be seen");
      return;
    }
    List<String> names =
        mirrors.excluded().stream().filter(kept -> !PathText.name(kept).isEmpty()).toList();
    if (mirrors.filtered() || names.stream().anyMatch(kept -> kept.contains("**"))) {
      paths.atMost(FILTERED);
    }
    Path from = Names.path(source.path());
    walk(
        root,
        (path, attributes, depth) -> {
          Path relative = root.relativize(path);
          if (depth == 0) {
            return Files.isDirectory(from);
          }
          if (names.stream().anyMatch(kept -> excludes(kept, relative, attributes))) {
            return false;
          }
          if (!Files.exists(from.resolve(relative), NOFOLLOW_LINKS)) {
            paths.reached(path, false);
          }
          return true;
        });
  }

  private static boolean excludes(String pattern, Path relative, BasicFileAttributes attributes) {
    boolean foldersOnly = pattern.endsWith("/");
    String bare = foldersOnly ? pattern.substring(0, pattern.length() - 1) : pattern;
    String anchored = bare.startsWith("/") ? bare : "*/" + bare;
    return (!foldersOnly || attributes.isDirectory())
        && (bare.contains("/")
            ? Glob.matches(anchored, "/" + relative)
            : Glob.matches(bare, Names.last(relative)));
  }

  /** A recursive copy replaces the files that its source has too; rsync, only those that differ. */
  private void clashes(Effect write, Path target) throws IOException {
    List<String> argv = List.of();
    String cwd = null;
    for (Invocation command : assessment.invocations()) {
      if (command.span().equals(write.span()) && COPIERS.contains(command.program())) {
        argv = command.argv();
        cwd = command.folder();
      }
    }
    boolean syncs = !argv.isEmpty() && argv.getFirst().endsWith("rsync");
    Target source = sourceOf(write, syncs);
    if (argv.isEmpty() || source == null || source.glob()) {
      paths.unknown("Cannot tell which files in " + target + " would be replaced");
      return;
    }
    Path from = Names.path(source.path());
    // For "rsync -a src dst" the effect names dst, though the copy lands in dst/src.
    boolean lands =
        syncs && isTypedPlainly(argv, cwd, source) && isTypedPlainly(argv, cwd, write.target());
    Path folder = lands ? target.resolve(Names.last(from)) : target;
    if (syncs && argv.stream().anyMatch(NARROWS_RSYNC::matches)) {
      paths.atMost(FILTERED);
    }
    walk(
        from,
        (path, attributes, _) -> {
          Path there = folder.resolve(from.relativize(path));
          if (!attributes.isDirectory()
              && Files.isRegularFile(there)
              && !(syncs && looksSame(there, attributes))) {
            paths.reached(there, false);
          }
          return Files.isDirectory(there);
        });
  }

  /** cp reads each source just before it writes; rsync reads them all first, so it may have one. */
  private @Nullable Target sourceOf(Effect write, boolean onlyOne) {
    List<Target> read = new ArrayList<>();
    for (Effect effect : assessment.effects().subList(0, assessment.effects().indexOf(write))) {
      if (effect instanceof Effect.Reads && effect.span().equals(write.span())) {
        read.add(effect.target());
      }
    }
    return read.isEmpty() || (onlyOne && read.size() > 1) || !read.getLast().known()
        ? null
        : read.getLast();
  }

  private static boolean isTypedPlainly(List<String> argv, @Nullable String cwd, Target target) {
    return argv.stream()
        .anyMatch(
            word ->
                !word.endsWith("/")
                    && !PathText.name(word).equals(".")
                    && PathText.resolve(cwd, word).equals(target.path()));
  }

  private static boolean looksSame(Path file, BasicFileAttributes other) throws IOException {
    BasicFileAttributes own = Files.readAttributes(file, BasicFileAttributes.class);
    return own.size() == other.size()
        && own.lastModifiedTime().to(SECONDS) == other.lastModifiedTime().to(SECONDS);
  }

  private void walk(Path root, Step step) throws IOException {
    FileWalk.walk(
        root,
        new FileWalk.Visitor() {
          @Override
          public boolean visit(Path path, BasicFileAttributes attributes, int depth)
              throws IOException {
            return step.visit(path, attributes, depth);
          }

          @Override
          public void unreadable(Path path, IOException why) throws IOException {
            paths.unreadable(path, Reasons.of(why));
          }
        });
  }
}
