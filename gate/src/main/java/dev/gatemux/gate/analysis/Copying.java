package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.Device;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.SystemPaths;
import dev.gatemux.gate.place.FileView.Kind;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** cp, mv, ln and install: where each source lands, and what is there already. */
final class Copying {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_ENTRIES = 5000;

  private record Landing(Arg from, Arg to) {}

  private Copying() {}

  /** The command as typed with one more option, or empty if it was not typed so. */
  static String withOption(Call call, String option) {
    Arg program = call.words().getFirst();
    if (program.typed().isEmpty() || program.start() != call.span().start()) {
      return "";
    }
    return program.typed()
        + " "
        + option
        + call.site().text().source().substring(program.end(), call.span().end());
  }

  static void copy(Call call, Arguments arguments) {
    String safer = withOption(call, "-n");
    for (Landing landing : landings(call, arguments)) {
      land(call, arguments, landing, Reading.content(call, List.of(landing.from())), safer);
      String clash = arguments.has("-r") && !spares(arguments) ? clash(call, landing) : null;
      if (clash != null) {
        call.finding("paths.replace", clash, safer);
      }
    }
  }

  static void move(Call call, Arguments arguments) {
    // A later -f would outrank -n, but it does not stop -b from keeping the old file.
    String safer = withOption(call, arguments.has("-f") ? "-b" : "-n");
    int sources = arguments.operands().size() - (arguments.has("-t") ? 0 : 1);
    for (Arg source : arguments.operands().subList(0, Math.max(0, sources))) {
      movesAway(call, source);
    }
    for (Landing landing : landings(call, arguments)) {
      Target from = call.target(landing.from());
      Target to = call.target(landing.to());
      if (to.path().equals("/dev/null") || to.path().startsWith("/dev/null/")) {
        Deleting.paths(call, List.of(landing.from()), true, "");
        continue;
      }
      call.effect(new Effect.Moves(from, to, call.lineSpan()));
      LineFiles files = call.ledger().files();
      Content written = files.written(Scripts.key(from));
      land(call, arguments, landing, written == null ? Content.UNKNOWN : written, safer);
      files.removed(Scripts.key(from));
    }
  }

  static void movesAway(Call call, Arg source) {
    Target target = call.target(source);
    String path = target.path();
    boolean empties = target.glob() || !target.known();
    if (empties && Deleting.takesRoot(call, source, target, true, "paths.move-root")) {
      return;
    }
    if (SystemPaths.isLogin(path)) {
      call.finding("paths.login", path);
    } else if (SystemPaths.isVital(path) || SystemPaths.isRoot(path, false, call.ledger().home())) {
      call.finding("paths.vital", path);
    }
  }

  /** ln and install, which are judged by the destination's path alone. */
  static void place(Call call, Arguments arguments) {
    boolean replaces = !call.program().endsWith("ln") || arguments.has("-f");
    List<Arg> operands = arguments.operands();
    boolean swapsLink = arguments.has("-f") && (arguments.has("-n") || arguments.has("-T"));
    if (swapsLink && operands.size() == 2 && SystemPaths.isFlatRoot(operands.getLast().text())) {
      call.finding("paths.vital", operands.getLast().text());
    }
    for (Landing landing : landings(call, arguments)) {
      if (replaces) {
        Writing.overwrite(call, landing.to(), Content.UNKNOWN);
      }
    }
  }

  private static boolean spares(Arguments arguments) {
    return arguments.has("-n")
        || arguments.has("-b")
        || arguments.has("--backup")
        || (arguments.has("-i") && !arguments.has("-f"));
  }

  private static void land(
      Call call, Arguments arguments, Landing landing, Content data, String safer) {
    if (spares(arguments)) {
      Writing.append(call, landing.to(), data);
    } else {
      Writing.replace(call, landing.to(), data, safer);
    }
  }

  private static List<Landing> landings(Call call, Arguments arguments) {
    List<Arg> operands = arguments.operands();
    Arg folder = arguments.value("-t");
    if (operands.size() < (folder == null ? 2 : 1)) {
      return List.of();
    }
    Arg to = folder == null ? operands.getLast() : folder;
    List<Arg> sources = folder == null ? operands.subList(0, operands.size() - 1) : operands;
    Target target = call.target(to);
    boolean into =
        !arguments.has("-T")
            && Device.at(target.path()) == Device.NONE
            && (folder != null
                || sources.size() > 1
                || to.text().endsWith("/")
                || SystemPaths.isRoot(target.path(), false, call.ledger().home())
                || call.kind(target) == Kind.FOLDER);
    List<Landing> landings = new ArrayList<>();
    for (Arg source : sources) {
      for (String match : Reading.matches(call, call.target(source))) {
        boolean expanded = source.glob() && !match.equals(call.target(source).path());
        Arg from = expanded ? call.word(match) : source;
        String name = PathText.name(from.text());
        landings.add(new Landing(from, into ? to.with(to.text() + "/" + name) : to));
      }
    }
    return landings;
  }

  /** A file that a recursive copy into an existing folder would replace. */
  private static @Nullable String clash(Call call, Landing landing) {
    Target from = call.target(landing.from());
    Target to = call.target(landing.to());
    if (call.site().text().inFile() || !from.known() || call.kind(to) != Kind.FOLDER) {
      return null;
    }
    Set<String> there = new HashSet<>(call.files().below(to.path(), MAX_DEPTH, MAX_ENTRIES));
    for (String name : call.files().below(from.path(), MAX_DEPTH, MAX_ENTRIES)) {
      if (there.contains(name) && call.files().kind(to.path() + "/" + name) == Kind.FILE) {
        return to.path() + "/" + name;
      }
    }
    return null;
  }
}
