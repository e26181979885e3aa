package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.paths.Device;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Target;
import java.util.ArrayList;
import java.util.List;

/** Reading a file is safe, but what is read may go on to be run or uploaded. */
final class Reading {
  private static final int MAX_MATCHES = 5000;

  private Reading() {}

  /** Records the reads, and gives what these files would yield one after another. */
  static Content content(Call call, List<Arg> paths) {
    List<Content> parts = new ArrayList<>();
    for (Arg path : paths) {
      parts.add(content(call, path));
    }
    return Outputs.inTurn(parts);
  }

  private static Content content(Call call, Arg path) {
    if (path.is("-") || path.is("/dev/stdin")) {
      return call.copiedInput();
    }
    if (path.text().startsWith("/dev/fd/")) {
      return path.content();
    }
    Target target = call.target(path);
    if (target.path().equals("/dev/null")) {
      return Outputs.NOTHING;
    }
    if (Device.at(target.path()) == Device.NETWORK) {
      return Content.FETCHED;
    }
    call.effect(new Effect.Reads(target, call.lineSpan()));
    boolean seen = target.known() && call.site().isLocal();
    Arg file = new Arg(target.path(), seen, path.glob(), "", 0, 0, Content.UNKNOWN);
    Content written = call.ledger().files().written(Scripts.key(target));
    Content own = Content.ofFiles(List.of(file));
    if (written == null) {
      return own;
    }
    Content both = Outputs.mixed(own, written);
    return new Content(written.text(), both.fetched(), both.files(), List.of());
  }

  /** The existing paths that a pattern expands to, or else the path itself. */
  static List<String> matches(Call call, Target target) {
    String pattern = target.path();
    if (!target.glob() || !target.known() || !Glob.isPattern(pattern)) {
      return List.of(pattern);
    }
    String folder = pattern;
    int depth = 0;
    for (; Glob.isPattern(folder); depth++) {
      folder = PathText.parent(folder);
    }
    String base = folder;
    List<String> found =
        call.files().below(base, depth, MAX_MATCHES).stream()
            .map(name -> PathText.resolve(base, "./" + name))
            .filter(path -> PathText.expandsTo(pattern, path))
            .toList();
    return found.isEmpty() ? List.of(pattern) : found;
  }
}
