package dev.gatemux.tui.dialog;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.hold.line.Round;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The one question about a line of synchronized input: every pane, its label and its verdict. */
public final class SyncConfirmation extends Guarded {
  private static final int COLS = 84;
  private static final int MAX_PLACE_COLS = 40;

  private final Question question;
  private final List<Decision> judged;
  private final List<Decision> runnable;
  private final @Nullable TypedWord word;

  public SyncConfirmation(Question question, LongSupplier nanoTime) {
    super(nanoTime);
    this.question = question;
    judged =
        question.targets().stream().map(Round.Target::decision).filter(Objects::nonNull).toList();
    runnable = judged.stream().filter(each -> each.verdict() != Verdict.BLOCK).toList();
    List<String> words =
        runnable.stream()
            .filter(each -> each.verdict() == Verdict.CONFIRM)
            .flatMap(each -> each.typedWord().stream())
            .distinct()
            .toList();
    word = words.isEmpty() ? null : new TypedWord(words.size() == 1 ? words.getFirst() : "yes");
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area room = place.screen();
    int cols = Math.min(COLS, room.cols());
    int inner = Math.max(1, cols - Card.SIDES);
    Dock dock = new Dock(new Text(body(inner), scroll)).bottom(new Text(foot(inner), null));
    Tier tier = judged.stream().map(Decision::dialogTier).max(Tier::compareTo).orElseThrow();
    Line title =
        question.blocked()
            ? Labels.pill("Blocked", Hue.RED)
            : Line.of("Run this in " + panes(runnable.size()) + "?", Ink.STRONG);
    Hue hue = question.blocked() || Hue.of(tier).equals(Hue.RED) ? Hue.RED : Hue.ORANGE;
    Card card = new Card(hue, title.add("  ").add(Labels.badge(tier)), dock);
    return Card.footnote(card.draw(theme, Card.place(cols, card.rows(), room, room)), remark());
  }

  /** The panes are listed under the line that each has, which history or completion can vary. */
  private List<Line> body(int cols) {
    int placeCols =
        question.targets().stream().mapToInt(target -> place(target).width()).max().orElse(0);
    placeCols = Math.min(placeCols, MAX_PLACE_COLS) + 2;
    var byCommand = new LinkedHashMap<String, List<Round.Target>>();
    for (Round.Target target : question.targets()) {
      Decision shown = Objects.requireNonNullElse(target.decision(), judged.getFirst());
      byCommand.computeIfAbsent(shown.command().strip(), _ -> new ArrayList<>()).add(target);
    }
    List<Line> rows = new ArrayList<>();
    for (List<Round.Target> targets : byCommand.values()) {
      List<Decision> decisions =
          targets.stream().map(Round.Target::decision).filter(Objects::nonNull).toList();
      Decision worst = Collections.max(decisions, Comparator.comparing(Decision::dialogTier));
      var report = new Report(worst, null);
      rows.add(new Line());
      rows.addAll(report.command(cols).rows());
      rows.addAll(report.findings(cols));
      rows.add(new Line());
      for (Round.Target target : targets) {
        rows.addAll(place(target).padTo(placeCols).add(verdict(target.decision())).wrapped(cols));
      }
      decisions.stream()
          .filter(each -> each.verdict() != Verdict.RUN)
          .map(Decision::reason)
          .distinct()
          .forEach(reason -> rows.addAll(Line.of(reason, Ink.MUTED).wrapped(cols)));
    }
    return rows;
  }

  private static Line place(Round.Target target) {
    Line line = Line.of("pane " + target.pane() + "  ", Ink.MUTED);
    Decision decision = target.decision();
    if (decision == null) {
      return line;
    }
    line.add(Objects.requireNonNullElse(decision.host(), "local"), Ink.STRONG);
    String folder = decision.folder();
    if (decision.host() == null && folder != null) {
      line.add(" " + folder.substring(folder.lastIndexOf('/') + 1) + "/", Ink.MUTED);
    }
    HostProfile host = decision.hostProfile();
    if (host != null) {
      line.add(" ").add(Labels.floor(host.label(), host.tint()));
    }
    ContextFloor.Match context = decision.contextFloor();
    if (context != null) {
      line.add(" ").add(Labels.floor(context.rule().label(), context.rule().tint()));
    }
    return line;
  }

  private static Line verdict(@Nullable Decision decision) {
    if (decision == null) {
      return Line.of("Skipped: no prompt there", Ink.MUTED);
    }
    Line verdict =
        switch (decision.verdict()) {
          case RUN -> Line.of("Run      ", Ink.of(Hue.GREEN));
          case CONFIRM -> Line.of("Confirm  ", Ink.of(Hue.ORANGE).bold());
          case BLOCK -> Line.of("Blocked  ", Ink.of(Hue.RED).bold());
        };
    return verdict.add(decision.tier().word() + " · " + decision.profile().title(), Ink.MUTED);
  }

  private List<Line> foot(int cols) {
    List<Line> rows = new ArrayList<>(List.of(new Line()));
    List<Line> buttons = new ArrayList<>();
    String run = "Run anyway" + (runnable.size() < judged.size() ? " where it is not blocked" : "");
    if (word != null) {
      rows.addAll(word.rows(run, cols));
    } else if (!question.blocked()) {
      buttons.add(button("y", run, () -> answer(Answer.RUN)));
    }
    buttons.add(defaultButton(question.blocked() ? "Close" : "Cancel everywhere", this::cancel));
    rows.addAll(Line.flow(buttons, "   ", cols));
    return rows;
  }

  private static String panes(int count) {
    return count + (count == 1 ? " pane" : " panes");
  }

  @Override
  void onDeliberateKey(String key) {
    boolean enter = key.equals("Enter") || key.equals("C-j");
    if (word != null && enter && !word.empty()) {
      if (word.submit()) {
        answer(Answer.RUN);
      }
    } else if (enter || (key.equals("n") && (word == null || !word.claims(key)))) {
      cancel();
    } else if (word == null && key.equals("y") && !question.blocked()) {
      answer(Answer.RUN);
    } else if (word == null) {
      otherKey(key);
    } else if (!scrolls(key)) {
      word.key(key);
    }
  }

  @Override
  public void cancel() {
    answer(Answer.CANCEL);
  }

  private void answer(Answer answer) {
    close();
    question.answer(answer);
  }
}
