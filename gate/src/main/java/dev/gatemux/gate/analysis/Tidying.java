package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.paths.Device;
import dev.gatemux.gate.paths.Leftovers;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.risk.Target;
import org.jspecify.annotations.Nullable;

/** Tells a script that clears up after itself from one that deletes someone's data. */
final class Tidying {
  private static final int HEADER_LENGTH = 500;
  private static final int CHARACTERS_PER_WORK = 512;

  /** {@code $$}, with which scripts make the names of their own files unique. */
  private static final String PROCESS_ID = "${$}";

  private Tidying() {}

  static boolean isScriptsOwn(Call call, Arg path, Target target, boolean deep) {
    if (!call.site().text().inFile()) {
      return false;
    }
    String resolved = target.path();
    String inProject = below(call.ledger().folder(), resolved);
    String inHome = below(call.ledger().home(), resolved);
    String spelling = inProject != null ? inProject : inHome != null ? "~/" + inHome : resolved;
    boolean nameless =
        path.is("") || path.is(Arg.UNSEEN) || (!deep && PathText.startsUnseen(path.text()));
    return nameless
        || Device.at(resolved) == Device.SINK
        || Leftovers.isLeftover(spelling)
        || Leftovers.isNamedAsLeftover(path.typed())
        || path.text().contains(PROCESS_ID)
        || (isAutoconf(call) && (inProject != null || !PathText.isAnchored(path.text())))
        || (isWritten(call, path, target, deep) && call.kind(target) != FileView.Kind.FOLDER);
  }

  private static @Nullable String below(@Nullable String folder, String path) {
    return folder != null && path.startsWith(folder + "/")
        ? path.substring(folder.length() + 1)
        : null;
  }

  /**
   * A generated configure script deletes only its own probes and outputs, under countless names.
   */
  private static boolean isAutoconf(Call call) {
    String source = call.site().text().script();
    return source.substring(0, Math.min(source.length(), HEADER_LENGTH)).contains("GNU Autoconf");
  }

  /** Whether the script has made this file, or somewhere writes it afresh. */
  private static boolean isWritten(Call call, Arg path, Target target, boolean deep) {
    if (call.ledger().files().isMadeByLine(Scripts.key(target))
        && (!deep || call.site().isLocal())) {
      return true;
    }
    String source = call.site().text().script();
    call.ledger().spend(source.length() / CHARACTERS_PER_WORK);
    String typed = path.typed();
    return !deep
        && !typed.isEmpty()
        && (source.contains(" >" + typed) || source.contains(" > " + typed));
  }
}
