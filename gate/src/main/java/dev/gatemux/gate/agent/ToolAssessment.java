package dev.gatemux.gate.agent;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Says of a tool's call what the classifier says of a line. A call that changes files is judged as
 * the command that does the same, so the two cannot differ about a disk, a home or {@code /etc}.
 */
public final class ToolAssessment {
  private ToolAssessment() {}

  public static Assessment of(ToolUse use, Surroundings place) {
    String path = path(use.path(), place);
    return switch (use.kind()) {
      case READ, SEARCH, FILTERED_SEARCH, LIST, LOOK -> as(use, place, plain(Tier.SAFE, List.of()));
      case FETCH -> as(use, place, routine("tools.fetch", "Fetches from the network"));
      case UNKNOWN -> as(use, place, routine("tools.unknown", "Uses a tool that is not known"));
      // Unlike a redirect, sponge is the same whether or not the file exists, as is a write that
      // has a checkpoint.
      case WRITE -> like(use, place, List.of("sponge", path, place.files().real(path)));
      case EDIT -> like(use, place, List.of("tee", "-a", "--", path, place.files().real(path)));
      case MOVE ->
          like(
              use,
              place,
              List.of("mv", "-T", "--", path, path(Objects.requireNonNull(use.second()), place)));
      case DELETE -> {
        boolean folder = place.files().kind(path) == FileView.Kind.FOLDER;
        yield like(use, place, List.of("rm", folder ? "-r" : "-f", "--", path));
      }
    };
  }

  /** With any {@code ..} left in, since a link may come before it. */
  static String path(String given, Surroundings place) {
    return PathText.startsAtHome(given) && place.home() != null
        ? place.home() + given.substring(1)
        : given.startsWith("/") || place.folder() == null ? given : place.folder() + "/" + given;
  }

  private static Assessment like(ToolUse use, Surroundings place, List<String> words) {
    String line = Quoting.join(words.stream().distinct().toList(), Dialect.BASH);
    Surroundings bare = place.withDefinitions(Map.of(), Map.of());
    return as(use, place, new Classifier().assess(line, Language.BASH, bare));
  }

  private static Assessment routine(String rule, String message) {
    String explanation = "What comes of it cannot be seen beforehand.";
    return plain(
        Tier.CAUTION, List.of(Finding.of(rule, Tier.CAUTION, message, Span.all(""), explanation)));
  }

  private static Assessment plain(Tier tier, List<Finding> findings) {
    return new Assessment(
        tier,
        tier,
        findings,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        null,
        null,
        Particulars.NONE);
  }

  /** The same judgement, about the call's own words, which packs' patterns then read. */
  private static Assessment as(ToolUse use, Surroundings place, Assessment judged) {
    Span all = Span.all(use.text());
    List<String> argv = new ArrayList<>(List.of(use.tool(), use.path()));
    if (use.second() != null) {
      argv.add(use.second());
    }
    return new Assessment(
        judged.tier(),
        judged.tierBeforeRaise(),
        judged.findings().stream()
            .map(
                it ->
                    new Finding(
                        it.rule(),
                        it.tier(),
                        it.message(),
                        all,
                        it.explanation(),
                        null,
                        true,
                        it.never(),
                        it.ask(),
                        null))
            .toList(),
        judged.effects(),
        List.of(new Invocation(argv, null, all, Map.of(), false, place.folder(), false)),
        List.of(),
        List.of(),
        judged.doubt(),
        null,
        judged.particulars());
  }
}
