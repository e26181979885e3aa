package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Option;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.SystemPaths;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Target;
import java.util.List;

/** Judges a change of mode or owner. */
final class Modes {
  /** Modes that shut everyone out, or let everyone write. */
  private static final Choice DRASTIC =
      Choice.of(
          "0 00 000 0000 ??[2367] ???[2367] -*[rx]* [au]*-*[rx]* ugo-* *-s [ao]*+*w* ugo+*w* a= =");

  /** Modes that leave a program or a folder of no use to others. */
  private static final Choice UNRUNNABLE = Choice.of("??[046] ???[046]");

  private static final Choice PROGRAMS = Choice.of("/bin/* /sbin/* /usr/bin/* /usr/sbin/* */ld-*");

  /** The letters with which a mode such as {@code -x} can pass for an option. */
  private static final Choice MODE_LETTERS = Choice.of("-[rwxXst]");

  private static final Choice ROOT_OR_UNCHANGED = new Choice(List.of("root", "0", ""));

  private Modes() {}

  static void chmod(Call call, Arguments arguments) {
    String dashed = "";
    for (Option option : arguments.options()) {
      dashed = MODE_LETTERS.matches(option.spelling()) ? option.spelling() : dashed;
    }
    boolean modeFirst = dashed.isEmpty() && !arguments.has("--reference");
    List<Arg> paths = arguments.operandsFrom(modeFirst ? 1 : 0);
    String mode = modeFirst && !paths.isEmpty() ? arguments.operands().getFirst().text() : dashed;
    change(call, paths, arguments.has("-R"));
    for (Arg path : paths) {
      Target target = call.target(path);
      String resolved = target.path();
      boolean systemFolder =
          SystemPaths.isRoot(resolved, target.glob(), null) && !SystemPaths.isHome(resolved, null);
      boolean breaks =
          (DRASTIC.matches(mode) && (systemFolder || isNeeded(resolved)))
              || (UNRUNNABLE.matches(mode) && (systemFolder || PROGRAMS.matches(resolved)));
      if (breaks && !arguments.has("-R")) {
        call.finding("paths.mode-vital", resolved);
      }
    }
  }

  private static boolean isNeeded(String path) {
    return (SystemPaths.isVital(path) && !path.startsWith("/dev/")) || SystemPaths.isLogin(path);
  }

  static void chown(Call call, Arguments arguments) {
    boolean ownerFirst = !arguments.has("--reference");
    String owner = arguments.operands().isEmpty() ? "" : arguments.operands().getFirst().text();
    for (Arg path : arguments.operandsFrom(ownerFirst ? 1 : 0)) {
      Target target = call.target(path);
      if (isOwnHome(call, target, owner.split(":", -1)[0], arguments)) {
        call.effect(new Effect.ChangesMode(target, arguments.has("-R"), call.lineSpan()));
        call.finding("paths.mode", path.text());
      } else {
        change(call, List.of(path), arguments.has("-R"));
        String user = owner.split(":", -1)[0];
        boolean fromRoot =
            ownerFirst && !ROOT_OR_UNCHANGED.matches(user) && call.program().endsWith("chown");
        if (fromRoot
            && SystemPaths.isCritical(target.path())
            && !target.path().startsWith("/var/")) {
          call.finding("paths.mode-vital", target.path());
        }
      }
    }
  }

  /** Giving a home to the user who lives in it is a repair. */
  private static boolean isOwnHome(Call call, Target target, String user, Arguments arguments) {
    String path = target.path();
    if (target.glob() || !SystemPaths.isHome(path, call.ledger().home())) {
      return false;
    }
    String typed = arguments.operands().getFirst().typed();
    return PathText.name(path).equals(user)
        || (path.equals(call.scope().home())
            && (typed.contains("USER") || typed.contains("whoami") || typed.contains("id -u")));
  }

  static void change(Call call, List<Arg> paths, boolean recursive) {
    for (Arg path : paths) {
      Target target = call.target(path);
      boolean deep = recursive || Deleting.isDeep(target);
      call.effect(new Effect.ChangesMode(target, deep, call.lineSpan()));
      if (!deep || !Deleting.takesRoot(call, path, target, true, "paths.mode-root")) {
        String resolved = target.path();
        boolean vital = deep && (resolved.equals("/etc/ssh") || isSystemTree(resolved));
        call.finding(vital ? "paths.mode-vital" : "paths.mode", path.text());
      }
    }
  }

  private static boolean isSystemTree(String path) {
    return SystemPaths.isVital(path) && !path.contains("node_modules");
  }
}
