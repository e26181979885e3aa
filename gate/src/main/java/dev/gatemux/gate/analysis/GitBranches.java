package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.risk.Target;
import java.util.List;

/**
 * A forced rename or copy replaces the branch of the new name, and its reflog with it. Most new
 * repositories start with {@code git branch -M main}, so it is let by where the repository shows
 * that there is no such branch.
 */
final class GitBranches {
  private static final Choice REPLACES = Choice.of("-M -C");
  private static final Choice RENAMES = Choice.of("-m --move -c --copy");
  private static final int MAX_REFERENCES_BYTES = 1 << 20;

  private GitBranches() {}

  /** Notes a repository that this line makes in the working folder. */
  static void init(Call call, Arguments git) {
    Target store = call.target(call.word(".git"));
    if (git.operands().size() == 1 && call.kind(store) == FileView.Kind.MISSING) {
      call.ledger().files().wrote(head(call), Content.UNKNOWN);
    }
  }

  static void rename(Call call, Arguments git) {
    boolean forced =
        hasSwitch(git, REPLACES)
            || (hasSwitch(git, RENAMES) && (git.has("-f") || git.has("--force")));
    List<Arg> names = git.operandsFrom(1);
    if (forced
        && !names.isEmpty()
        && (git.has("--git-dir") || !replacesNothing(Git.inItsFolder(call, git), names))) {
      call.finding("git.delete-branch", names.getLast().text());
    }
  }

  /** Before the verb, the same letters take a value and mean something else. */
  private static boolean hasSwitch(Arguments git, Choice spellings) {
    return git.options().stream()
        .anyMatch(option -> option.value() == null && spellings.matches(option.spelling()));
  }

  private static String head(Call call) {
    return Scripts.key(call.target(call.word(".git/HEAD")));
  }

  private static boolean replacesNothing(Call call, List<Arg> names) {
    String folder = Git.folder(call);
    if (!names.getLast().known() || !folder.startsWith("/") || PathText.hasUnseen(folder)) {
      return false;
    }
    if (call.ledger().files().written(head(call)) != null) {
      return true;
    }
    FileView files = call.files();
    if (files.kind(folder) != FileView.Kind.FOLDER) {
      return false;
    }
    while (!folder.equals("/") && files.kind(folder + "/.git") == FileView.Kind.MISSING) {
      folder = PathText.parent(folder);
    }
    String store = PathText.resolve(folder, ".git") + "/";
    String reference = "refs/heads/" + names.getLast().text();
    String head = files.text(store + "HEAD", MAX_REFERENCES_BYTES).orElse("").strip();
    if (head.isEmpty() || files.kind(store + "reftable") != FileView.Kind.MISSING) {
      return false;
    }
    return (names.size() == 1 && head.equals("ref: " + reference))
        || (files.kind(store + reference) == FileView.Kind.MISSING
            && isUnpacked(files, store + "packed-refs", reference));
  }

  private static boolean isUnpacked(FileView files, String list, String reference) {
    return files
        .text(list, MAX_REFERENCES_BYTES)
        .map(all -> all.length() < MAX_REFERENCES_BYTES && !all.contains(" " + reference + "\n"))
        .orElseGet(() -> files.kind(list) == FileView.Kind.MISSING);
  }
}
