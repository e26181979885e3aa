package dev.gatemux.tui.dialog;

import dev.gatemux.gate.policy.AgentCall;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Step;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A decision in rows of text: the command, what is wrong with it, where it runs and who asks. */
final class Report {
  static final int LABEL_COLS = 7;
  private static final String ROUTINE = "general.routine";

  private final Decision decision;
  private final @Nullable String user;
  private final List<Finding> findings;
  private final BitSet guilty = new BitSet();

  Report(Decision decision, @Nullable String user) {
    this.decision = decision;
    this.user = user;
    List<Finding> all = decision.assessment().findings();
    findings = all.stream().filter(finding -> !addsNothing(finding, all)).toList();
    markGuilty();
  }

  /** That a command is routine is no news beside what else is said of it. */
  private static boolean addsNothing(Finding finding, List<Finding> all) {
    return finding.rule().equals(ROUTINE)
        && all.stream()
            .anyMatch(
                other -> !other.rule().equals(ROUTINE) && other.span().equals(finding.span()));
  }

  /** The worst findings' spans. One about the whole line would only drown those about a part. */
  private void markGuilty() {
    int length = decision.command().length();
    for (Finding finding : findings) {
      Span span = finding.span();
      boolean part = span.start() > 0 || span.end() < length;
      if (part && finding.tier().atLeast(decision.dialogTier())) {
        guilty.set(Math.clamp(span.start(), 0, length), Math.clamp(span.end(), 0, length));
      }
    }
    if (guilty.isEmpty() && !findings.isEmpty()) {
      guilty.set(0, length);
    }
  }

  /** The rows of a command, and the first of them that is marked. */
  record Command(List<Line> rows, int firstGuilty) {}

  /** The columns that the command needs not to wrap. */
  int longestLine() {
    return decision.command().lines().mapToInt(String::length).max().orElse(0) + 2;
  }

  /** An agent's stands behind the bar, under the agent's name. */
  Command command(int cols) {
    AgentCall call = decision.call();
    if (call == null) {
      return command(cols, "$ ");
    }
    Command bare =
        command(Math.max(1, cols - Quote.BAR_COLS), call.tool().equals(ToolUse.SHELL) ? "$ " : "");
    List<Line> rows = new ArrayList<>(bare.rows());
    rows.addFirst(Quote.name(call.agent(), cols).add(" · " + call.toolClass().word(), Ink.MUTED));
    return new Command(Quote.barred(rows), bare.firstGuilty() == 0 ? 0 : bare.firstGuilty() + 1);
  }

  private Command command(int cols, String sign) {
    String text = decision.command();
    Ink marked = Ink.of(Hue.of(decision.dialogTier())).marked();
    List<Line> rows = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int lineBreak = text.indexOf('\n', start);
      int end = lineBreak < 0 ? text.length() : lineBreak;
      Line line = new Line();
      for (int at = start; at < end; ) {
        int change = guilty.get(at) ? guilty.nextClearBit(at) : guilty.nextSetBit(at);
        int next = change < 0 ? end : Math.min(change, end);
        line.add(text.substring(at, next), guilty.get(at) ? marked : Ink.STRONG);
        at = next;
      }
      rows.addAll(line.after(Line.of(start == 0 ? sign : "> ", Ink.MUTED), cols));
      start = end + 1;
    }
    int first = 0;
    while (first < rows.size() && !rows.get(first).has(marked)) {
      first++;
    }
    return new Command(rows, first < rows.size() ? first : 0);
  }

  @Nullable String safer() {
    return findings.stream().map(Finding::safer).filter(Objects::nonNull).findFirst().orElse(null);
  }

  @Nullable String dryRun() {
    return decision.assessment().dryRun();
  }

  List<Line> findings(int cols) {
    List<Line> rows = new ArrayList<>();
    for (Finding finding : findings) {
      Line line = new Line().add(finding.message());
      Finding.Source source = finding.source();
      if (source != null) {
        line.add(" (" + source.file() + ", line " + source.line() + ")", Ink.MUTED);
      }
      rows.addAll(hanging(line, Line.of("● ", Ink.of(Hue.of(finding.tier()))), cols));
    }
    return rows;
  }

  List<Line> facts(int cols) {
    List<Line> rows = new ArrayList<>(hanging(where(), label("Where"), cols));
    if (decision.author() != Author.TYPED && decision.call() == null) {
      rows.addAll(fact("From", new Line().add(decision.author().word()), cols));
    }
    rows.addAll(hanging(step(decision.deciding()), label("Check"), cols));
    return rows;
  }

  /** Each finding at length, then what every check said. */
  List<Line> explanation(int cols) {
    List<Line> rows = new ArrayList<>();
    for (Finding finding : findings) {
      rows.addAll(Line.of(finding.rule(), Ink.KEY).wrapped(cols));
      rows.addAll(new Line().add(finding.explanation()).wrapped(cols));
      rows.add(new Line());
    }
    rows.add(Line.of("The checks, in order", Ink.KEY));
    for (Step step : decision.steps()) {
      boolean objects = step.verdict() != Verdict.RUN;
      Line mark = objects ? Line.of("▲ ", Ink.of(Hue.RED)) : Line.of("· ", Ink.MUTED);
      rows.addAll(hanging(step(step), mark, cols));
    }
    return rows;
  }

  static List<Line> fact(String label, Line value, int cols) {
    return value.after(label(label), cols);
  }

  private static Line label(String word) {
    return Line.of(word, Ink.MUTED).padTo(LABEL_COLS);
  }

  private List<Line> hanging(Line text, Line label, int cols) {
    return decision.call() == null ? text.after(label, cols) : Quote.hanging(text, label, cols);
  }

  private static Line step(Step step) {
    String title = step.check().title();
    String reason = step.reason();
    return Line.of(title, Ink.STRONG)
        .add(reason.startsWith(title) ? reason.substring(title.length()) : " · " + reason);
  }

  private Line where() {
    Line line = new Line();
    HostProfile profile = decision.hostProfile();
    if (profile != null) {
      line.add(Labels.floor(profile.label(), profile.tint())).add(" ");
    }
    String host = decision.host();
    line.add(host == null ? "this machine" : host, host == null ? Ink.PLAIN : Ink.STRONG);
    if (user != null) {
      line.add(", as " + user);
    }
    if (decision.assessment().invocations().stream().anyMatch(Invocation::elevated)) {
      line.add(" with raised rights");
    }
    if (decision.folder() != null) {
      line.add((host == null ? ", in " : ", from ") + decision.folder());
    }
    ContextFloor.Match floor = decision.contextFloor();
    if (floor != null) {
      line.add(", on " + floor.context().title() + " ");
      line.add(Labels.floor(floor.rule().label(), floor.rule().tint()));
    }
    return line;
  }
}
