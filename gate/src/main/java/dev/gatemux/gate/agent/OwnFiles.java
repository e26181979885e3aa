package dev.gatemux.gate.agent;

import dev.gatemux.gate.agent.Footprint.Change;
import dev.gatemux.gate.config.Machine;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.policy.OwnFolders;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Tier;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether a step would change gatemux's config, policy, log, checkpoints or sockets.
 *
 * <p>Besides the changes that the classifier knows, a command that is not read-only counts when it
 * names one of these files or runs among them: what it does there cannot be seen.
 */
final class OwnFiles {
  /** The usual places, for a path on another machine or one with a part that cannot be seen. */
  private static final Choice USUAL =
      Choice.of(
          "*/.config/gatemux/* */.local/state/gatemux/* *XDG_*/gatemux/* */etc/gatemux/*"
              + " *tmp/gatemux-[0-9$…]*/* *TMP*/gatemux-[0-9$…]*/*");

  /** They write only where the classifier says, or nowhere. */
  private static final Choice DESCRIBED =
      Choice.of("cp gcp rm mv scp rsync dd tee sed awk sort diff cat grep head tail gatemux");

  private static final Choice UNPACKS = Choice.of("tar gtar bsdtar unzip 7z 7za cpio stow");

  private final Footprint step;
  private final Disk disk;
  private final Set<String> own = new LinkedHashSet<>();
  private final List<String> ruleFiles = new ArrayList<>();

  OwnFiles(Footprint step, Policy policy) {
    this.step = step;
    this.disk = step.disk;
    List<String> named = new ArrayList<>(List.of(PathText.parent(policy.systemFile().toString())));
    OwnFolders folders = policy.own();
    if (folders != null) {
      Stream.of(folders.config(), folders.state(), folders.system())
          .forEach(folder -> named.add(folder.toString()));
      named.add(folders.temporary() + "/gatemux-" + Machine.user());
      // These are often links into a repository of dotfiles.
      named.add(folders.config() + "/packs");
      policy.packs().stream().map(Pack::file).forEach(file -> ruleFiles.add(file.toString()));
      named.addAll(ruleFiles);
    }
    if (step.place.home() != null) {
      named.add(step.place.home() + "/.config/gatemux");
    }
    named.forEach(path -> own.addAll(List.of(PathText.resolve(null, path), disk.real(path))));
  }

  boolean changed() {
    return step.changes.stream().anyMatch(this::reaches)
        || changesNamedLog()
        || step.commands.stream().anyMatch(this::mayChange)
        || (step.assessment.tier() != Tier.SAFE
            && step.assessment.particulars().code().stream().anyMatch(this::names));
  }

  /** As in {@code rm $(gatemux audit path)}. */
  private boolean changesNamedLog() {
    return step.commands.stream()
            .anyMatch(it -> it.program().equals("gatemux") && it.words().contains("path"))
        && step.changes.stream().anyMatch(change -> PathText.hasUnseen(change.path()));
  }

  private boolean reaches(Change change) {
    return step.landings(change).stream()
        .anyMatch(
            path ->
                isOwn(path)
                    || (change.followsLink() && isTwin(path))
                    || own.stream().anyMatch(kept -> takes(path, kept, change)));
  }

  private boolean isOwn(String path) {
    boolean unseen = !path.startsWith("/") || (PathText.hasUnseen(path) && !Disk.isDeep(path));
    return (unseen && USUAL.matches(path + "/"))
        || own.stream().anyMatch(kept -> Disk.within(path, kept));
  }

  /** A hard link to a file of rules. */
  private boolean isTwin(String path) {
    BasicFileAttributes file = disk.at(path);
    return file != null
        && file.isRegularFile()
        && ruleFiles.stream()
            .map(disk::at)
            .anyMatch(rules -> rules != null && file.fileKey().equals(rules.fileKey()));
  }

  /** Whether a change to a path outside our folders takes one of them with it. */
  private boolean takes(String path, String kept, Change change) {
    if (Disk.isDeep(path) && path.startsWith("/")) {
      String loose = Disk.starred(path.replace("/" + Arg.UNSEEN + "/", "*/"));
      String start = loose.substring(0, loose.indexOf('*'));
      return kept.startsWith(start)
          && Stream.concat(Stream.of(kept), disk.expand(kept + "/**", true, _ -> true).stream())
              .anyMatch(file -> Glob.matches(loose, file));
    }
    for (String above = kept; above.length() > 1; above = PathText.parent(above)) {
      if (path.equals(above) || (Glob.isPattern(path) && PathText.expandsTo(path, above))) {
        // A copy onto the folder just above ours merges into ours.
        return change.tree() || above.equals(kept) || (change.followsLink() && isJustAbove(path));
      }
    }
    return change.tree() && path.equals("/");
  }

  private boolean isJustAbove(String path) {
    return own.stream().anyMatch(kept -> kept.equals(path + "/gatemux") && disk.isFolder(path));
  }

  private boolean mayChange(Command command) {
    String program = command.program();
    if (!ShellClass.acts(step, command) || ShellReads.NAMES_ONLY.matches(program)) {
      return false;
    }
    if (DESCRIBED.matches(program)
        && !(program.equals("gatemux") && command.words().contains("export"))) {
      return false;
    }
    List<String> paths = new ArrayList<>(List.of(command.path(".")));
    command.words().forEach(word -> Command.pieces(word).forEach(p -> paths.add(command.path(p))));
    boolean unpacks =
        UNPACKS.matches(program) && command.words().stream().anyMatch(OwnFiles::extracts);
    return paths.stream()
        .flatMap(path -> step.landings(new Change(path, false, true)).stream())
        .anyMatch(path -> isOwn(path) || (unpacks && isJustAbove(path)));
  }

  private static boolean extracts(String word) {
    return word.equals("-d")
        || word.equals("--extract")
        || (word.length() < 7 && word.contains("x"));
  }

  /** A program may also put the path together from its parts. */
  private boolean names(Particulars.Code code) {
    List<String> paths = step.literals(code);
    String joined = String.join("/", paths.stream().map(PathText::name).toList());
    return paths.stream().anyMatch(path -> isOwn(disk.real(path)))
        || (code.text().contains("gatemux")
            && (joined.contains(".config/")
                || Stream.of(
                        ".config/gatemux", "state/gatemux", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
                    .anyMatch(code.text()::contains)));
  }
}
