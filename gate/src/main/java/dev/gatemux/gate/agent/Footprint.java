package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Style;
import dev.gatemux.gate.options.Syntax;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Target;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An agent's step as commands and paths: what the classifier saw, set on the real disk. */
final class Footprint {
  private static final Choice LINKS = Choice.of("ln gln link");
  private static final Choice RENAMES_BY_RULE = Choice.of("rename prename file-rename mmv");
  private static final Syntax LN =
      Syntax.of(
          Style.GNU,
          "-t|--target-directory= -S|--suffix= -s|--symbolic -T|--no-target-directory",
          false);
  private static final int MAX_LITERAL = 4096;

  /** A move or a link; {@code to} is empty where it cannot be seen. */
  record Rename(String from, String to) {}

  /** A path that a step changes; a tree with all that it holds. */
  record Change(String path, boolean tree, boolean followsLink) {}

  final Assessment assessment;
  final Surroundings place;
  final Disk disk;
  final List<Command> commands;
  final List<Rename> renames = new ArrayList<>();
  final List<Change> changes = new ArrayList<>();

  /** Only a shell line has commands: a tool's name is no program. */
  Footprint(Assessment assessment, Surroundings place, Disk disk, boolean shell) {
    this.assessment = assessment;
    this.place = place;
    this.disk = disk;
    commands = shell ? Command.of(assessment.invocations()) : List.of();
    assessment.effects().forEach(this::note);
    commands.forEach(this::note);
    assessment.particulars().devices().forEach(path -> changes.add(new Change(path, false, true)));
  }

  private void note(Effect effect) {
    switch (effect) {
      case Effect.Reads _, Effect.Uploads _ -> {}
      case Effect.Moves moves -> {
        change(moves.target(), true, false);
        change(moves.to(), false, false);
        paths(moves.target())
            .forEach(from -> renames.add(new Rename(from, paths(moves.to()).getFirst())));
      }
      case Effect.Mirrors mirror -> change(mirror.target(), true, true);
      case Effect.Deletes deletes -> change(deletes.target(), deletes.recursive(), false);
      case Effect.ChangesMode mode -> change(mode.target(), mode.recursive(), true);
      case Effect.Overwrites _, Effect.Writes _ -> change(effect.target(), false, true);
    }
  }

  private void change(Target target, boolean tree, boolean followsLink) {
    paths(target).forEach(path -> changes.add(new Change(path, tree, followsLink)));
  }

  private void note(Command command) {
    String program = command.program();
    if (LINKS.matches(program)) {
      Arguments ln = command.read(LN);
      List<String> names = new ArrayList<>(Command.texts(ln.operands()));
      names.addAll(Command.texts(ln.values("-t")));
      if (names.size() == 1) {
        names.add(".");
      }
      sendTo(command, names, ln.has("-s"), ln.has("-T"));
    } else if (RENAMES_BY_RULE.matches(program)) {
      command.words().forEach(word -> renames.add(new Rename(command.path(word), "")));
    } else if (program.equals("git")) {
      GitCommand git = new GitCommand(command);
      if (git.verb().equals("mv")) {
        sendTo(command, git.operands().stream().map(git::inFolder).toList(), false, false);
      }
    }
  }

  /** The last name is where the others go. */
  private void sendTo(Command command, List<String> names, boolean symbolic, boolean exactly) {
    for (int i = 0; i < names.size() - 1; i++) {
      String source = names.get(i);
      String to = command.path(names.getLast());
      to = !exactly && disk.isFolder(to) ? to + "/" + PathText.name(source) : to;
      to = PathText.resolve(null, to);
      // A symbolic link's text is read from the folder in which the link lies.
      String from =
          symbolic ? Command.path(PathText.parent(to), source, true) : command.path(source);
      renames.add(new Rename(from, to));
      changes.add(new Change(to, false, false));
    }
  }

  /** A target's path, and each spelling of it that goes through {@code ..}. */
  List<String> paths(Target target) {
    List<String> paths = new ArrayList<>();
    paths.add(Command.path(null, target.path(), target.host() == null));
    for (String detour : assessment.particulars().detours()) {
      if (PathText.resolve(null, detour).equals(paths.getFirst())) {
        paths.add(detour);
      }
    }
    return paths;
  }

  /** Where a change may land: as named, through links, and through those that the line makes. */
  Set<String> landings(Change change) {
    List<String> named = new ArrayList<>(List.of(change.path()));
    for (Rename rename : renames) {
      String rest = change.path().substring(Math.min(rename.to().length(), change.path().length()));
      if (!rename.to().isEmpty()
          && Disk.within(change.path(), rename.to())
          && (change.followsLink() || !rest.isEmpty())) {
        named.add(rename.from() + rest);
      }
    }
    if (Disk.isPattern(change.path()) && !Disk.isDeep(change.path())) {
      named.addAll(disk.expand(change.path(), false, _ -> true));
    }
    Set<String> landings = new LinkedHashSet<>();
    for (String path : named) {
      landings.add(PathText.resolve(null, path));
      landings.add(change.followsLink() ? disk.real(path) : disk.realFolder(path));
    }
    return landings;
  }

  /** The quoted texts of a program, as paths. Each kind of quote is read apart from the others. */
  List<String> literals(Particulars.Code code) {
    List<String> paths = new ArrayList<>();
    for (String quote : List.of("'", "\"", "`")) {
      String[] parts = code.text().split(quote, -1);
      for (int i = 1; i < parts.length - 1; i++) {
        // Perl's open takes its mode and its path as one text.
        String text = parts[i].startsWith("<") ? parts[i].substring(1).strip() : parts[i];
        if (!text.isEmpty() && text.length() < MAX_LITERAL && text.indexOf('\n') < 0) {
          boolean atHome = PathText.startsAtHome(text) && code.local() && place.home() != null;
          String path = atHome ? place.home() + text.substring(1) : text;
          paths.add(Command.path(code.folder(), path, code.local()));
        }
      }
    }
    return paths;
  }
}
