package dev.gatemux.dist.cli;

import dev.gatemux.agents.checkpoint.AgentSession;
import dev.gatemux.agents.checkpoint.Checkpoints;
import dev.gatemux.agents.checkpoint.Review;
import dev.gatemux.agents.checkpoint.Review.Changed;
import dev.gatemux.agents.checkpoint.Undo;
import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.backup.Saving;
import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.gate.risk.Visible;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code gatemux review}. */
@Command(
    name = "gatemux review",
    description = {
      "Sums up what an agent's session changed, and can undo it.",
      "It takes the last session of the project that this folder is in."
    },
    footer = {"", "Example:", "  gatemux review undo src/app.js"})
final class ReviewCommand extends CommandGroup {
  private final OwnPassage passage;

  @Option(
      names = "--session",
      paramLabel = "ID",
      scope = ScopeType.INHERIT,
      description = "another session, from gatemux review list")
  private @Nullable String id;

  ReviewCommand(Console console) {
    super(console);
    passage = new OwnPassage(console);
  }

  @Override
  public Integer call() throws IOException {
    List<AgentSession> all = sessions();
    if (all.isEmpty() && id == null) {
      return console.print(Checkpoints.NONE + ".\n");
    }
    Optional<Review> found = find(all, List.of(), true);
    if (found.isEmpty()) {
      return Cli.NOT_FOUND;
    }
    Review review = found.get();
    console.line(title(review.session()));
    console.line(review.summary() + ". " + Review.NOT_COVERED);
    review.changes().forEach(change -> console.line("  " + row(change)));
    review.troubles().forEach(trouble -> console.complain("cannot look at " + trouble));
    if (!review.changes().isEmpty()) {
      String which =
          id == null && review.session().concerns(console.folder())
              ? ""
              : " --session " + review.session().id();
      console.line("See it:  gatemux review diff" + which + " [FILE]");
      console.line("Undo it: gatemux review undo" + which + " FILE, or --all");
    }
    if (all.size() > 1) {
      console.line(Amounts.count(all.size() - 1, "other session") + ": gatemux review list");
    }
    return 0;
  }

  @Command(
      name = "list",
      description = "Lists the sessions that have checkpoints, oldest first.",
      footer = {"", "Example:", "  gatemux review list"})
  int list() throws IOException {
    List<AgentSession> all = sessions();
    all.reversed().forEach(session -> console.line(title(session)));
    if (all.isEmpty()) {
      console.err().println(Checkpoints.NONE + ".");
    }
    return 0;
  }

  @Command(
      name = "diff",
      description = "Prints the diff of these files, or of all.",
      footer = {"", "Example:", "  gatemux review diff src/app.js"})
  int diff(@Parameters(paramLabel = "FILE") @Nullable List<String> names) throws IOException {
    List<Path> paths = resolve(names);
    Optional<Review> found = find(sessions(), paths, true);
    if (found.isEmpty()) {
      return Cli.NOT_FOUND;
    }
    for (Changed change : found.get().within(paths)) {
      console.line(row(change));
      for (String line : found.get().whole(change).text().split("\n")) {
        console.out().println(coloured(line));
      }
    }
    return 0;
  }

  @Command(
      name = "undo",
      description = "Undoes the changes of these files. Later work is kept.",
      footer = {"", "Example:", "  gatemux review undo --all"})
  int undo(
      @Parameters(paramLabel = "FILE") @Nullable List<String> names,
      @Option(names = "--all", description = "every file") boolean all,
      @Option(names = "--replace", description = "back up later work that is in the way, and undo")
          boolean replace)
      throws IOException {
    List<Path> paths = resolve(names);
    if (paths.isEmpty() != all) {
      throw new IllegalArgumentException("say what to undo: either files or --all");
    }
    Optional<Review> found = find(sessions(), paths, false);
    if (found.isEmpty()) {
      return Cli.NOT_FOUND;
    }
    AgentSession session = found.get().session();
    String line = Undo.line(session, paths, replace);
    // The files are read afresh, since the gate may have asked for long.
    return passage.pass(
        line, null, () -> undo(checkpoints().review(session), paths, replace, line));
  }

  private int undo(Review review, List<Path> paths, boolean replace, String line)
      throws IOException {
    Undo undo = new Undo(review);
    List<Changed> chosen = review.within(paths);
    List<Path> inTheWay = undo.inTheWay(chosen);
    if (replace && !inTheWay.isEmpty()) {
      Saving saving =
          new Saving(
              new Backups(console.folders().state()), console.environment(), console::complain);
      String backup =
          saving.save(into -> inTheWay.forEach(into::add), line, console.folder().toString()).id();
      console.line(
          "The later work is in backup " + backup + "; see gatemux undo inspect " + backup);
    }
    Undo.Result result = undo.run(chosen, replace);
    console.line("Undid " + Amounts.count(result.undone().size(), "change") + ".");
    result.undone().forEach(change -> console.line("  " + change.name()));
    if (!result.left().isEmpty()) {
      console.line(
          "Left, because later work is in the way"
              + (replace ? ":" : " (--replace backs it up and undoes):"));
      result.left().forEach(name -> console.line("  " + name));
    }
    result.troubles().forEach(trouble -> console.complain("could not undo " + trouble));
    return result.exitCode();
  }

  @Command(
      name = "prune",
      description = "Deletes the checkpoints of --session, or of all.",
      footer = {"", "Example:", "  gatemux review prune --all"})
  int prune(@Option(names = "--all", description = "every session") boolean all)
      throws IOException {
    if ((id == null) != all) {
      throw new IllegalArgumentException("say which: either --session ID or --all");
    }
    List<String> doomed = new ArrayList<>();
    checkpoints().list((name, _) -> doomed.add(name)).forEach(session -> doomed.add(session.id()));
    if (!all) {
      doomed.removeIf(name -> !name.equals(id));
      if (doomed.isEmpty()) {
        complainOfId();
        return Cli.NOT_FOUND;
      }
    }
    return passage.pass(
        "gatemux review prune " + (all ? "--all" : "--session " + id),
        null,
        () -> {
          for (String name : doomed) {
            checkpoints().delete(name);
          }
          return console.print(
              "Deleted the checkpoints of " + Amounts.count(doomed.size(), "session") + ".\n");
        });
  }

  /**
   * The named session; else the last that changed all these paths; else this project's last.
   *
   * @param anywhere whether another project's will do
   */
  private Optional<Review> find(List<AgentSession> all, List<Path> paths, boolean anywhere)
      throws IOException {
    List<AgentSession> named =
        all.stream().filter(one -> id == null || one.id().equals(id)).toList();
    if (named.isEmpty()) {
      complainOfId();
      return Optional.empty();
    }
    if (paths.isEmpty()) {
      Optional<AgentSession> here = AgentSession.lastIn(console.folder(), named);
      if (here.isEmpty() && id == null && !anywhere) {
        console.complain(
            "no session worked in this folder; name one with --session, from gatemux review list");
        return Optional.empty();
      }
      return Optional.of(checkpoints().review(here.orElse(named.getFirst())));
    }
    for (AgentSession session : named) {
      Review review = checkpoints().review(session);
      if (review.changedAll(paths)) {
        return Optional.of(review);
      }
    }
    String which = paths.size() == 1 ? paths.getFirst().toString() : "every one of those files";
    console.complain("no session has a change left in " + which + "; see gatemux review");
    return Optional.empty();
  }

  private void complainOfId() {
    console.complain(
        id == null
            ? "no agent has changed a file"
            : "there is no session " + id + "; see gatemux review list");
  }

  private static String title(AgentSession session) {
    return "%s  %s  %s  in %s"
        .formatted(session.id(), session.when(), session.agent(), session.project());
  }

  private static String row(Changed change) {
    int added = change.diff().added();
    int removed = change.diff().removed();
    return "%-8s%s".formatted(change.action().word(), change.name())
        + (added + removed == 0 ? "" : "  +" + added + " -" + removed)
        + (change.notes().isEmpty() ? "" : "  (" + String.join("; ", change.notes()) + ")");
  }

  private String coloured(String line) {
    List<String> between = new ArrayList<>();
    for (String part : line.split("\t", -1)) {
      between.add(Visible.text(part));
    }
    String text = String.join("\t", between);
    String colour =
        line.startsWith("+")
            ? "32"
            : line.startsWith("-") ? "31" : line.startsWith("@") ? "36" : "";
    return colour.isEmpty() || !console.colours() ? text : "\033[" + colour + "m" + text + "\033[m";
  }

  private List<Path> resolve(@Nullable List<String> names) {
    if (names != null && names.contains("")) {
      throw new IllegalArgumentException("a file's name is empty");
    }
    return names == null ? List.of() : names.stream().map(console.folder()::resolve).toList();
  }

  private List<AgentSession> sessions() throws IOException {
    return checkpoints()
        .list((name, why) -> console.complain("session " + name + " cannot be used: " + why));
  }

  private Checkpoints checkpoints() {
    return new Checkpoints(console.folders().state());
  }
}
