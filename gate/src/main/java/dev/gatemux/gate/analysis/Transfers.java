package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.options.Option;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.SystemPaths;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** scp, rsync and sftp: which way the files go. A transfer is judged by that, and never raised. */
final class Transfers {
  private static final Choice DELETES = Choice.of("--del --delete --delete-*");
  private static final Choice FILTERS =
      Choice.of("--include --*-from --filter -F -C --cvs-exclude --max-* --min-size");
  private static final Choice EMPTY_SOURCES = Choice.of("*empty* *blank* tmp.…");

  /** A path on another machine. */
  record Remote(String address, String path) {}

  private Transfers() {}

  /** {@code host:path}, {@code [::1]:path}, {@code host::module} or an address with a scheme. */
  static @Nullable Remote remote(String word) {
    int scheme = word.indexOf("://");
    if (scheme > 0 && word.lastIndexOf('/', scheme) < 0) {
      int path = word.indexOf('/', scheme + 3);
      return new Remote(word, path < 0 ? "" : word.substring(path + 1));
    }
    int slash = word.indexOf('/');
    int colon = word.indexOf(':', Math.max(0, word.indexOf("]:")));
    if (colon <= 0 || (slash >= 0 && slash < colon) || word.startsWith(":\\", 1)) {
      return null;
    }
    return new Remote(word.substring(0, colon), word.substring(colon + 1));
  }

  static void scp(Call call, Arguments arguments) {
    copy(call, arguments, _ -> false);
  }

  /** Judges the copy, and gives the call as it stands at the destination. */
  private static Call copy(Call call, Arguments arguments, Predicate<String> skipped) {
    List<Arg> operands = arguments.operands();
    Call there = call;
    for (Arg operand : operands) {
      Remote remote = remote(operand.text());
      there =
          remote == null ? call : call.onHost(Ssh.destination(remote.address(), arguments), false);
    }
    if (operands.size() < 2) {
      return there;
    }
    List<Arg> sources = operands.subList(0, operands.size() - 1);
    Arg to = path(operands.getLast());
    if (remote(operands.getLast().text()) != null) {
      Uploading.files(call, sources, skipped);
    } else {
      Reading.content(call, sources.stream().filter(s -> remote(s.text()) == null).toList());
    }
    boolean folder =
        to.text().endsWith("/") || SystemPaths.isRoot(there.target(to).path(), false, null);
    for (Arg source : sources) {
      String name =
          folder && !source.text().endsWith("/") ? "/" + PathText.name(path(source).text()) : "";
      Writing.overwrite(there, to.with(to.text() + name), Content.UNKNOWN);
    }
    return there;
  }

  private static Arg path(Arg operand) {
    Remote remote = remote(operand.text());
    return remote == null ? operand : operand.with(remote.path().isEmpty() ? "." : remote.path());
  }

  static void rsync(Call call, Arguments arguments) {
    List<String> excluded = new ArrayList<>(Call.texts(arguments.values("--exclude")));
    boolean mayInclude = arguments.has("--include");
    Call there = copy(call, arguments, path -> !mayInclude && isExcluded(path, excluded));
    List<Arg> operands = arguments.operands();
    if (operands.size() < 2) {
      return;
    }
    for (Arg program : arguments.values("--rsync-path")) {
      // It runs at the far end, and must finish by starting rsync itself.
      Scripts.text(there, "sh", program);
    }
    Arg from = operands.getFirst();
    if (arguments.has("--remove-source-files")) {
      for (Arg source : operands.subList(0, operands.size() - 1)) {
        if (remote(source.text()) == null) {
          Deleting.takesRoot(call, source, call.target(source), true, "paths.move-root");
          call.effect(new Effect.Deletes(call.target(source), true, call.lineSpan()));
        }
      }
    }
    boolean deletes = false;
    for (Option option : arguments.options()) {
      deletes |= option.named(DELETES);
    }
    if (deletes) {
      mirrors(call, there, arguments);
    }
    // Without a final slash the source lands inside the destination, and only there are files lost.
    if (deletes && isContents(from)) {
      Arg to = path(operands.getLast());
      Target target = there.target(to);
      boolean empty = EMPTY_SOURCES.matches(PathText.name(from.text()));
      Deleting.takesRoot(
          there, to, target, true, empty ? "paths.delete-root" : "transfers.mirror-root");
    }
  }

  private static boolean isContents(Arg source) {
    return source.text().endsWith("/") || PathText.name(path(source).text()).equals(".");
  }

  private static void mirrors(Call call, Call there, Arguments arguments) {
    List<Arg> operands = arguments.operands();
    Arg to = path(operands.getLast());
    List<String> kept =
        arguments.has("--delete-excluded") ? List.of() : Call.texts(arguments.values("--exclude"));
    boolean filtered = arguments.options().stream().anyMatch(option -> option.named(FILTERS));
    for (Arg source : operands.subList(0, operands.size() - 1)) {
      Remote remote = remote(source.text());
      Call origin =
          remote == null ? call : call.onHost(Ssh.destination(remote.address(), arguments), false);
      String name = isContents(source) ? "" : "/" + PathText.name(path(source).text());
      call.effect(
          new Effect.Mirrors(
              there.target(to.with(to.text() + name)),
              origin.target(path(source)),
              kept,
              filtered,
              call.lineSpan()));
    }
  }

  private static boolean isExcluded(String path, List<String> patterns) {
    for (String pattern : patterns) {
      String bare = PathText.resolve(null, "./" + pattern);
      for (String shape : List.of(bare, bare + "/*", "*/" + bare, "*/" + bare + "/*")) {
        if (Glob.matches(shape, path)) {
          return true;
        }
      }
    }
    return false;
  }

  static void sftp(Call call, Arguments arguments) {
    if (arguments.operands().isEmpty()) {
      return;
    }
    String first = arguments.operands().getFirst().text();
    Remote remote = remote(first);
    Destination destination = Ssh.destination(remote == null ? first : remote.address(), arguments);
    call.ledger().connects(destination);
    Arg batch = arguments.value("-b");
    if (batch != null) {
      Scripts.file(call, "sftp", batch);
    } else if (call.hasInput()) {
      Scripts.input(call, "sftp");
    } else if (remote != null && !remote.path().isEmpty() && !remote.path().endsWith("/")) {
      call.routine();
    } else {
      call.ledger().logsIn(destination.host());
    }
  }
}
