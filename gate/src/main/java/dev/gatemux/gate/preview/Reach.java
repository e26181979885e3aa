package dev.gatemux.gate.preview;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.gate.config.Reasons;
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
import java.util.List;

/**
 * From an effect to the paths on this machine that it names: wildcards are expanded, find's
 * expression is evaluated, and a mirror or a recursive copy is compared with its source. Nothing is
 * run, so what rests on a command's output stays unknown.
 */
public final class Reach {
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
      paths.unknown("Cannot tell what " + target.path() + " is without running something");
    } else {
      if (target.glob() && target.path().contains("/**/")) {
        paths.atMost("** is taken to cross folders, as in zsh, fish and bash with globstar");
      }
      expand(target.path(), target.glob(), path -> follow(effect, path));
    }
  }

  private void follow(Effect effect, Path path) throws IOException {
    boolean folder = Files.isDirectory(path);
    if (isTypedAsFolder(effect) && !folder) {
      return;
    }
    switch (effect) {
      case Effect.Deletes deletes -> {
        Path gone = isTypedAsFolder(effect) ? behind(path) : path;
        if (deletes.recursive() || !isFullFolder(gone)) {
          paths.reached(gone, deletes.recursive());
        }
      }
      case Effect.ChangesMode changes -> paths.reached(behind(path), changes.recursive());
      case Effect.Moves _ -> paths.reached(path, true);
      case Effect.Mirrors mirrors -> mirror(mirrors, behind(path));
      case Effect.Overwrites _ when folder -> clashes(effect, path);
      case Effect.Overwrites _, Effect.Writes _, Effect.Reads _, Effect.Uploads _ -> {
        if (Files.exists(path) && !folder) {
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
      paths.atMost("The count does not allow for rsync's filters");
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

  /** A recursive copy reads its source just before it writes, and replaces the files of both. */
  private void clashes(Effect write, Path folder) throws IOException {
    int at = assessment.effects().indexOf(write);
    boolean copies =
        assessment.invocations().stream()
            .anyMatch(call -> call.span().equals(write.span()) && call.program().equals("cp"));
    if (at == 0
        || !copies
        || !(assessment.effects().get(at - 1) instanceof Effect.Reads(Target source, _, _))
        || source.host() != null
        || !source.known()) {
      paths.unknown("Cannot tell which files in " + folder + " would be replaced");
      return;
    }
    Path from = Names.path(source.path());
    walk(
        from,
        (path, attributes, _) -> {
          Path there = folder.resolve(from.relativize(path));
          if (!attributes.isDirectory() && Files.isRegularFile(there)) {
            paths.reached(there, false);
          }
          return Files.isDirectory(there);
        });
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
