package dev.gatemux.dist.cli;

import dev.gatemux.audit.Secrets;
import dev.gatemux.gate.backup.Backup;
import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.backup.Restoring;
import dev.gatemux.gate.backup.Saving;
import dev.gatemux.gate.backup.Selection;
import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatemux undo}. */
@Command(
    name = "gatemux undo",
    description = "The backups that \"Back up, then run\" has made.",
    footer = {"", "Example:", "  gatemux undo restore last"})
final class UndoCommand extends CommandGroup {
  private static final String ID = "an id from the list, or last";

  private final OwnPassage passage;

  UndoCommand(Console console) {
    super(console);
    passage = new OwnPassage(console);
  }

  @Override
  public Integer call() throws IOException {
    return list();
  }

  @Command(
      name = "list",
      description = "Lists the backups, oldest first.",
      footer = {"", "Example:", "  gatemux undo list"})
  int list() throws IOException {
    List<Backup> all =
        backups().list((name, why) -> console.complain(name + " cannot be restored: " + why));
    all.forEach(backup -> console.line(Secrets.mask(backup.summary())));
    if (all.isEmpty()) {
      console.err().println("No backups. Press b in a confirmation to make one.");
    }
    return 0;
  }

  @Command(
      name = "inspect",
      aliases = "show",
      description = "Shows what a backup holds, and how that compares with now.",
      footer = {"", "Example:", "  gatemux undo inspect last"})
  int inspect(@Parameters(paramLabel = "ID", description = ID) String id) throws IOException {
    Optional<Backup> found = find(id);
    if (found.isEmpty()) {
      return Cli.NOT_FOUND;
    }
    Backup backup = found.get();
    console.line(Secrets.mask(backup.summary()));
    Backup.Elsewhere elsewhere = backup.elsewhere();
    if (elsewhere != null) {
      console.line("Kept in " + keptAt(backup));
      console.line("Restored by: " + Secrets.mask(elsewhere.restore()));
      return 0;
    }
    console.line("Made in " + backup.folder() + ", kept in " + keptAt(backup));
    try (Restoring restoring = new Restoring(backups(), backup, console.environment())) {
      for (Restoring.Item item : restoring.items()) {
        console.line("  %-8s %s".formatted(item.state().word(), item.name()));
      }
    }
    return 0;
  }

  @Command(
      name = "restore",
      description = "Puts a backup back. It asks about newer work.",
      footer = {"", "Example:", "  gatemux undo restore last"})
  int restore(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(names = "--replace", description = "replace newer work without asking")
          boolean replace,
      @Option(names = "--keep-newer", description = "leave newer work, and restore the rest")
          boolean keep)
      throws IOException {
    if (replace && keep) {
      throw new IllegalArgumentException("choose one of --replace and --keep-newer");
    }
    Optional<Backup> found = find(id);
    if (found.isEmpty()) {
      return Cli.NOT_FOUND;
    }
    Backup backup = found.get();
    Restore restore =
        new Restore(console, passage, backups(), backup, (replace || keep) ? replace : null);
    String line = "gatemux undo restore " + backup.id() + (replace ? " --replace" : "");
    return passage.pass(line, backup.host(), restore::run);
  }

  @Command(
      name = "save",
      description = "Backs up files and folders now.",
      footer = {"", "Example:", "  gatemux undo save notes.txt reports"})
  int save(
      @Parameters(paramLabel = "PATH") @Nullable List<String> given,
      @Option(
              names = "--git",
              paramLabel = "FOLDER",
              description = "the uncommitted and untracked work of the repository there")
          @Nullable List<String> repositories)
      throws IOException {
    List<Path> paths = resolve(given);
    List<Path> folders = resolve(repositories);
    if (paths.isEmpty() && folders.isEmpty()) {
      throw new IllegalArgumentException("name a path to save, or a repository with --git");
    }
    List<String> words = new ArrayList<>(List.of("gatemux", "undo", "save"));
    paths.forEach(path -> words.add(path.toString()));
    folders.forEach(folder -> words.add("--git=" + folder));
    String line = Quoting.join(words, Dialect.BASH);
    Selection.Source source =
        selection -> {
          paths.forEach(selection::add);
          for (Path folder : folders) {
            selection.addGitWork(folder);
          }
        };
    return passage.pass(
        line,
        null,
        () -> {
          Saving saving = new Saving(backups(), console.environment(), this::progress);
          console.line(saving.save(source, line, console.folder().toString()).summary());
          return 0;
        });
  }

  @Command(
      name = "prune",
      description = "Deletes backups. Nothing else ever does.",
      footer = {"", "Example:", "  gatemux undo prune --older-than 30"})
  int prune(
      @Parameters(paramLabel = "ID", description = ID) @Nullable List<String> ids,
      @Option(names = "--older-than", paramLabel = "DAYS", description = "all older than this")
          @Nullable Integer days,
      @Option(names = "--all", description = "every one, incomplete ones too") boolean all,
      @Option(
              names = {"-y", "--yes"},
              description = "do not ask")
          boolean yes)
      throws IOException {
    if ((ids == null && days == null && !all) || (days != null && days < 0)) {
      throw new IllegalArgumentException("say which: ids, --older-than DAYS (0 or more) or --all");
    }
    List<String> doomed = new ArrayList<>();
    for (String id : Objects.requireNonNullElse(ids, List.<String>of())) {
      Optional<String> name = backups().has(id) ? Optional.of(id) : find(id).map(Backup::id);
      if (name.isEmpty()) {
        return Cli.NOT_FOUND;
      }
      doomed.add(name.get());
    }
    List<String> unusable = new ArrayList<>();
    List<Backup> usable = backups().list((name, _) -> unusable.add(name));
    for (Backup backup : usable) {
      boolean old =
          days != null && backup.time().isBefore(Instant.now().minus(Duration.ofDays(days)));
      if (all || old || doomed.contains(backup.id())) {
        doomed.add(backup.id());
        console.line(Secrets.mask(backup.summary()));
        if (backup.host() != null) {
          console.line("  Only the entry goes. The copy stays in " + keptAt(backup));
        }
      }
    }
    doomed.addAll(all ? unusable : List.of());
    return delete(doomed.stream().distinct().toList(), yes);
  }

  private int delete(List<String> names, boolean yes) throws IOException {
    if (names.isEmpty()) {
      return console.print("Nothing to delete.\n");
    }
    String count = Amounts.count(names.size(), "backup");
    if (!yes && !passage.agrees("Delete " + count + " for good?")) {
      console.complain("nothing was deleted; --yes answers for you");
      return OwnPassage.DECLINED;
    }
    for (String name : names) {
      backups().delete(name);
    }
    console.changed("undo prune " + String.join(" ", names));
    return console.print("Deleted " + count + ".\n");
  }

  private List<Path> resolve(@Nullable List<String> names) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String name : Objects.requireNonNullElse(names, List.<String>of())) {
      Path path = console.folder().resolve(name).normalize();
      if (Files.notExists(path, LinkOption.NOFOLLOW_LINKS)) {
        throw new NoSuchFileException(name);
      }
      paths.add(path);
    }
    return paths;
  }

  private void progress(String sentence) {
    console.err().println(sentence);
    console.flush();
  }

  private String keptAt(Backup backup) {
    return backup.host() == null
        ? backups().place(backup).toString()
        : "~/.local/state/gatemux/backups/" + backup.id() + " on " + backup.host();
  }

  private Optional<Backup> find(String id) throws IOException {
    Optional<Backup> found = backups().find(id);
    if (found.isEmpty()) {
      console.complain(
          id.equals(Backups.LAST)
              ? "there are no backups"
              : "there is no backup " + id + "; see gatemux undo list");
    }
    return found;
  }

  private Backups backups() {
    return new Backups(console.folders().state());
  }
}
