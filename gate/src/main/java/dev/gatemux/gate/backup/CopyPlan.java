package dev.gatemux.gate.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.gate.backup.Selection.Keep;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.preview.GitCall;
import dev.gatemux.gate.preview.Names;
import dev.gatemux.gate.preview.Reach;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Target;
import dev.gatemux.gate.shell.Quoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the files, SQLite databases and git work of this machine that a line would lose. */
final class CopyPlan {
  private final Request request;
  private final Assessment assessment;
  private final List<Selection.Source> sources = new ArrayList<>();
  private final List<Span> covered = new ArrayList<>();
  private final Set<String> words = new LinkedHashSet<>();
  private boolean unseen;

  CopyPlan(Request request, Assessment assessment) {
    this.request = request;
    this.assessment = assessment;
  }

  Optional<Plan> make() {
    if (request.surroundings().folder() == null || request.surroundings().host() != null) {
      return Optional.empty();
    }
    assessment.effects().stream().filter(Losses::loses).forEach(this::add);
    for (Invocation command : assessment.invocations()) {
      String folder = command.folder();
      if (command.host() == null && folder != null && folder.startsWith("/")) {
        addGit(command, folder);
        Losses.sqliteFile(command, assessment).ifPresent(file -> addDatabase(file, command));
      }
    }
    if (sources.isEmpty()) {
      return Optional.empty();
    }
    // What is moved over a saved file has to outlive that file's return.
    assessment.effects().stream().filter(Effect.Moves.class::isInstance).forEach(this::add);
    Selection.Source all =
        selection -> {
          for (Selection.Source source : sources) {
            source.addTo(selection);
          }
        };
    String command = words.stream().collect(Collectors.joining(" ", "gatemux undo save ", ""));
    return Optional.of(new Plan.Copy(command, !unseen && Plan.covers(covered, assessment), all));
  }

  private void add(Effect effect) {
    Target target = effect.target();
    Optional<String> searched = Losses.searched(effect, assessment);
    String path = searched.orElse(target.path());
    if (target.host() != null || (!target.known() && searched.isEmpty()) || !path.startsWith("/")) {
      unseen = true;
      return;
    }
    covered.add(effect.span());
    if (target.glob() || searched.isPresent() || holdsSomething(effect, Names.path(path))) {
      words.add(quote(path));
      sources.add(
          selection ->
              new Reach(assessment, new Adding(effect, Names.path(path), selection))
                  .follow(effect));
    }
  }

  private static boolean holdsSomething(Effect effect, Path path) {
    return switch (effect) {
      case Effect.Writes _ -> Files.isRegularFile(path);
      case Effect.Overwrites _ -> Files.isRegularFile(path) || Files.isDirectory(path);
      default -> !Files.notExists(path, NOFOLLOW_LINKS);
    };
  }

  private void addGit(Invocation command, String folder) {
    if (command.program().equals("git")) {
      GitCall git = GitCall.of(command, folder);
      if (GitWork.covers(git) && git.isKnown()) {
        covered.add(command.span());
        words.add(quote("--git=" + git.folder()));
        sources.add(selection -> GitWork.add(git, selection));
      }
    }
  }

  private void addDatabase(String file, Invocation command) {
    if (file.startsWith("/") && Files.isRegularFile(Names.path(file))) {
      covered.add(command.span());
      words.add(quote(file));
      sources.add(selection -> addDatabase(Names.path(file).toRealPath(), selection));
    }
  }

  private static void addDatabase(Path file, Selection selection) {
    selection.add(file, false, Keep.CONTENT);
    for (String suffix : Losses.SQLITE_SIDE_FILES) {
      selection.add(Store.spelled(Store.spell(file) + suffix), false, Keep.CONTENT_OR_ABSENCE);
    }
  }

  private String quote(String word) {
    return Quoting.quote(word, Losses.dialect(request));
  }

  /** Takes what an effect reaches. What cannot be told or read fails the backup. */
  private static final class Adding implements Reach.Paths {
    private final Effect effect;
    private final Path root;
    private final Selection selection;

    Adding(Effect effect, Path root, Selection selection) {
      this.root = root;
      this.effect = effect;
      this.selection = selection;
    }

    @Override
    public void reached(Path path, boolean tree) {
      selection.add(path, tree, effect instanceof Effect.ChangesMode ? Keep.MODE : Keep.CONTENT);
      if (effect instanceof Effect.Deletes || effect instanceof Effect.Mirrors) {
        // A search or a mirror names files one by one, and takes the folders that it empties too.
        for (Path up = path.getParent(); up != null && up.startsWith(root); up = up.getParent()) {
          if (Files.isDirectory(up, NOFOLLOW_LINKS)) {
            selection.add(up, false, Keep.CONTENT);
          }
        }
      }
    }

    @Override
    public void unreadable(Path path, String why) throws IOException {
      throw new IOException("cannot read " + path + ": " + why);
    }

    /** All of a folder is a safe answer to which of its files would go. */
    @Override
    public void unknown(String why) throws IOException {
      if (effect.target().glob() || !effect.target().known()) {
        throw new IOException(why);
      }
      try {
        reached(root.toRealPath(), true);
      } catch (IOException e) {
        throw new IOException("cannot read " + root + ": " + Reasons.of(e), e);
      }
    }

    @Override
    public void atMost(String why) {}
  }
}
