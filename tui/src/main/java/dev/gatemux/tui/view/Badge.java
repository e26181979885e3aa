package dev.gatemux.tui.view;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.tui.dialog.Popover;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tier in one client's strip, and the popover behind it: for the line being typed in the
 * focused pane, or else for the last one entered there.
 *
 * <p>An echo only notes that something stirred. Once the pane has been quiet for a moment, the line
 * is read off its screen and judged on another thread, which asks nobody and logs nothing. One
 * judgement runs at a time, and an idle pane sets no timer.
 */
final class Badge {
  private static final Duration PAUSE = Duration.ofMillis(70);

  private final Views views;
  private final View view;
  private final Overlays overlays;
  private final Alarm alarm;
  private boolean stirred;
  private boolean judging;
  private @Nullable Judged judged;

  /** It is out of date once the pane has a decision later than {@code after}. */
  private record Judged(Pane pane, Optional<Decision> after, Request request, Tier tier) {}

  Badge(Views views, View view, Overlays overlays) {
    this.views = views;
    this.view = view;
    this.overlays = overlays;
    alarm = new Alarm(views.loop(), this::look);
  }

  @Nullable Tier tier() {
    Pane pane = view.active().pane();
    if (pane.question().isPresent()) {
      return pane.question().get().decision().tier();
    }
    Judged draft = judged;
    if (draft != null && draft.pane().equals(pane) && draft.after().equals(last(pane))) {
      return draft.tier();
    }
    return last(pane).map(Decision::tier).orElse(null);
  }

  private static Optional<Decision> last(Pane pane) {
    return pane.question().map(Question::decision).or(pane::lastDecision);
  }

  /** The focused pane has printed something, or is another one. */
  void stir() {
    if (alarm.isSet()) {
      stirred = true;
    } else {
      alarm.ringIn(PAUSE);
    }
  }

  void close() {
    alarm.cancel();
  }

  private void look() {
    if (view.closed()) {
      return;
    }
    if (stirred || judging) {
      stirred = false;
      stir();
      return;
    }
    Pane pane = view.active().pane();
    Optional<Decision> after = last(pane);
    Request request = typedIn(pane);
    if (request == null) {
      show(null);
    } else if (judged == null || !judged.equals(new Judged(pane, after, request, judged.tier()))) {
      judging = true;
      judge(
          request,
          decision -> {
            judging = false;
            show(new Judged(pane, after, request, decision.tier()));
          });
    }
  }

  private void show(@Nullable Judged draft) {
    if (!view.closed()) {
      Tier before = tier();
      judged = draft;
      if (tier() != before) {
        view.changed();
      }
    }
  }

  void openPopover() {
    Pane pane = view.active().pane();
    Request request = typedIn(pane);
    if (request != null) {
      judge(request, decision -> open(pane, decision, true));
    } else {
      last(pane)
          .ifPresentOrElse(
              last -> open(pane, last, false),
              () -> view.message("No command has been typed here"));
    }
  }

  private void open(Pane pane, Decision decision, boolean draft) {
    Survey survey = new Survey(views.loop(), view, pane, decision);
    Consumer<String> place =
        line -> {
          if (hasPromptFor(pane, decision)) {
            pane.replaceDraft(line);
          } else {
            view.message("The prompt has changed, so nothing was put there");
          }
        };
    boolean places = !view.readOnly() && hasPromptFor(pane, decision);
    Popover popover =
        new Popover(decision, draft, places ? place : null, survey.offered(), survey::stop);
    survey.fill(popover);
    overlays.open(popover);
  }

  /** A line that was built for one folder or host must not be put at another's prompt. */
  private static boolean hasPromptFor(Pane pane, Decision decision) {
    Request prompt = pane.draft().orElse(null);
    if (prompt == null || prompt.text().contains("\n")) {
      return false;
    }
    String host = prompt.surroundings().host();
    return Objects.equals(prompt.surroundings().folder(), decision.folder())
        && (host == null || host.equals(decision.host()));
  }

  private static @Nullable Request typedIn(Pane pane) {
    return pane.draft().filter(request -> !request.text().isBlank()).orElse(null);
  }

  private void judge(Request request, Consumer<Decision> then) {
    var _ = views.gate().decideLater(request).thenAcceptAsync(then, views.loop());
  }
}
