package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds what a shell line reads.
 *
 * <p>The classifier knows the reads of the common tools. Any other program is taken to read each
 * file that its words name, unless it is known to need only the name. A file that is not there may
 * be an output, so its name counts only for a command that writes nothing.
 */
final class ShellReads {
  /** Programs that never show or copy the content of a file that they name. */
  static final Choice NAMES_ONLY =
      Choice.of(
          "echo printf ls gls dir vdir ll la eza exa lsd tree stat file du df test \\[ find fd cd"
              + " pushd basename dirname realpath readlink namei which type true false : export"
              + " declare local set unset alias lsattr getfacl lsof");

  /** Their options that read names or patterns from a file, as {@code program:option}. */
  private static final Choice TAKES_LIST =
      Choice.of(
          "file:-[fm]* file:-[a-zA-Z]*[fm] file:--fi* file:--ma* du:--files0* find:-files0-from"
              + " tree:--from* tree:--h[io]*");

  private static final Choice HANDLES_WHOLE =
      Choice.of(
          "mkdir rmdir rm unlink trash trash-put shred truncate mv gmv ln gln link rename prename"
              + " mmv touch chmod chown chgrp tee");

  /** They read their operands, though they are not read-only. */
  private static final Choice READERS =
      Choice.of(
          "source . pdftotext pandoc unzip gpg vi vim nvim nano sqlite3 sed xlsx2csv install");

  /** The classifier names their sources whenever they have any. */
  private static final Choice CLASSIFIED = Choice.of("tar gtar bsdtar cp gcp scp rsync");

  private static final Choice COPY_VERBS = Choice.of("cp sync copy");
  private static final Choice QUERIES = Choice.of("jq yq gojq dasel");
  private static final Choice LOGS_IN = Choice.of("ssh scp sftp ssh-add");
  private static final Choice OUTPUT = Choice.of("-o -out --out --output --outfile -keyout");
  private static final List<String> READING_CODE =
      List.of("read", "open", "load", "cop", "file", "zip", "rename", "link", "move", "getline");

  private final Footprint step;
  private final Exposure exposure;
  private final boolean hidden;

  /** What the line overwrites, which a word may name without reading it. */
  private final Set<String> unread = new HashSet<>();

  /** The searches, whose options are read more closely here than the catalogue reads them. */
  private final Set<Span> searched = new HashSet<>();

  ShellReads(Footprint step, Exposure exposure) {
    this.step = step;
    this.exposure = exposure;
    hidden =
        step.commands.stream()
            .flatMap(command -> command.words().stream())
            .anyMatch(word -> word.equals("dotglob") || word.replace("_", "").equals("globdots"));
  }

  void find() {
    for (Effect effect : step.assessment.effects()) {
      if (effect instanceof Effect.Overwrites) {
        unread.add(step.paths(effect.target()).getFirst());
      }
    }
    step.renames.forEach(rename -> unread.remove(rename.to()));
    step.commands.forEach(this::read);
    step.assessment.effects().forEach(this::read);
    step.assessment.particulars().code().forEach(this::read);
  }

  private void read(Effect effect) {
    if ((effect instanceof Effect.Reads && !isOfSearch(effect) && !isQuery(effect))
        || effect instanceof Effect.Uploads) {
      Sweep sweep =
          step.commands.stream()
              .filter(command -> command.covers(effect.span()) && Sweep.packs(command))
              .map(Sweep::packing)
              .findFirst()
              .orElse(effect instanceof Effect.Uploads ? Sweep.ALL : null);
      step.paths(effect.target()).forEach(path -> exposure.reads(path, hidden, sweep));
    }
  }

  /** The catalogue takes the query of {@code yq eval .tls.key} for a file. */
  private boolean isQuery(Effect effect) {
    String path = effect.target().path();
    return step.commands.stream()
            .anyMatch(it -> it.covers(effect.span()) && QUERIES.matches(it.program()))
        && !isFileName(PathText.name(path))
        && step.disk.at(path) == null;
  }

  /** Inside a script or a quoted line, many commands share one span. */
  private boolean isOfSearch(Effect effect) {
    return searched.contains(effect.span())
        && step.commands.stream()
                .filter(command -> command.invocation().span().equals(effect.span()))
                .count()
            == 1;
  }

  private void read(Command command) {
    String program = command.program();
    if (Sweep.searches(program)) {
      search(command);
    } else if (program.equals("git")) {
      git(command);
    } else if (!NAMES_ONLY.matches(program) && !HANDLES_WHOLE.matches(program)) {
      words(command);
    }
    if (NAMES_ONLY.matches(program)) {
      lists(command);
    }
    Sweep.served(command).forEach(folder -> exposure.reads(folder, true, Sweep.ALL));
    if (Sweep.packsListed(command)) {
      listed(command).forEach(folder -> exposure.reads(folder, true, Sweep.packing(command)));
    }
  }

  /** A program that takes its names from a file prints each line of that file. */
  private void lists(Command command) {
    boolean listed = false;
    for (String word : command.words()) {
      listed |= TAKES_LIST.matches(command.program() + ":" + word);
      if (listed) {
        Command.pieces(word).forEach(piece -> exposure.mayRead(command.path(piece), null));
      }
    }
  }

  /** Where a list of files may come from: what a find in the line goes through, or else here. */
  private List<String> listed(Command packer) {
    List<String> starts =
        step.commands.stream()
            .filter(command -> command.program().equals("find"))
            .flatMap(
                find ->
                    find.words().stream().takeWhile(word -> !word.startsWith("-")).map(find::path))
            .toList();
    return starts.isEmpty() ? List.of(packer.path(".")) : starts;
  }

  private void search(Command command) {
    Sweep.Search search = Sweep.search(command);
    searched.add(command.invocation().span());
    for (String word : search.paths()) {
      exposure.reads(command.path(word), hidden, search.deep() ? search.sweep() : null);
    }
  }

  private void git(Command command) {
    GitCommand git = new GitCommand(command);
    GitReads reads = new GitReads(git, step.disk, step.place.variables().values());
    reads
        .named()
        .forEach(path -> exposure.reads(path, true, reads.sweepsDisk() ? Sweep.ALL : null));
    reads.unnamed(exposure::minds).forEach(exposure::meets);
    if (step.commands.stream()
        .anyMatch(it -> it.program().equals("git") && new GitCommand(it).verb().equals("add"))) {
      reads.unstaged(exposure::minds).forEach(exposure::meets);
    }
    List<String> words = git.words();
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i - 1).equals("-F") || words.get(i - 1).equals("--file")) {
        exposure.mayRead(git.path(words.get(i)), null);
      }
    }
  }

  private void words(Command command) {
    List<String> excluded = Sweep.excluded(command);
    boolean byName = READERS.matches(command.program()) || step.assessment.tier() == Tier.SAFE;
    // Where the classifier has named the sources, the other words are where the copy goes.
    boolean described =
        step.assessment.effects().stream()
            .anyMatch(
                effect ->
                    (effect instanceof Effect.Reads || effect instanceof Effect.Uploads)
                        && effect.span().equals(command.invocation().span()));
    boolean sweeps = Sweep.packs(command) && !described && !CLASSIFIED.matches(command.program());
    boolean copies = command.words().stream().anyMatch(COPY_VERBS::matches);
    String before = "";
    for (String word : command.words()) {
      boolean key = before.equals("-i") && LOGS_IN.matches(command.program());
      boolean output = OUTPUT.matches(before);
      boolean value = before.startsWith("-") && !READERS.matches(command.program());
      before = word;
      if (key || output || excluded.contains(word.substring(word.indexOf('=') + 1))) {
        continue;
      }
      boolean destination = copies && word.equals(command.words().getLast());
      Sweep sweep = sweeps && !destination ? Sweep.packing(command) : null;
      String path = command.path(word);
      boolean unseen = !step.disk.sees(path);
      if (!described
          && ((byName && !value) || unseen)
          && isFileName(word)
          && !Disk.isPattern(word)) {
        exposure.reads(path, hidden, sweep);
      }
      if (command.program().equals("sed") && word.toLowerCase(Locale.ROOT).contains("r ")) {
        exposure.mayRead(command.path(word.substring(word.lastIndexOf(' ') + 1)), null);
      }
      for (String piece : Command.pieces(word)) {
        if (!unread.contains(PathText.resolve(null, command.path(piece)))
            && (piece.equals(word) || !Disk.isPattern(piece))) {
          exposure.mayRead(command.path(piece), piece.equals(word) ? sweep : null);
        }
      }
    }
  }

  /** Not an option, an address, a sentence or a query such as {@code .tls.key}. */
  private static boolean isFileName(String word) {
    return !word.startsWith("-")
        && (word.contains(".") || word.contains("/"))
        && !word.endsWith("...")
        && word.chars().noneMatch(c -> Character.isWhitespace(c) || "=:{(|".indexOf(c) >= 0)
        && (!word.startsWith(".") || word.startsWith(".env") || word.contains("/"));
  }

  private void read(Particulars.Code code) {
    String text = code.text().toLowerCase(Locale.ROOT);
    if (READING_CODE.stream().noneMatch(text::contains)) {
      return;
    }
    boolean trees = text.contains("copytree") || text.contains("archive") || text.contains("walk(");
    for (String path : step.literals(code)) {
      if (unread.contains(PathText.resolve(null, path))) {
        continue;
      }
      boolean byName = step.assessment.tier() == Tier.SAFE || !step.disk.sees(path);
      boolean key =
          Stream.of("['", "[\"").anyMatch(open -> code.text().contains(open + PathText.name(path)));
      if (byName
          && !key
          && isFileName(PathText.name(path))
          && !Disk.isPattern(PathText.name(path))) {
        exposure.reads(path, true, null);
      }
      exposure.mayRead(path, trees ? Sweep.ALL : null);
    }
  }
}
