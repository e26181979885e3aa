package dev.gatemux.panes.hold.watched;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.watched.Prompt.Kind;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One Enter, from the moment it is held until it is forwarded or its line is cleared. */
final class HeldEnter {
  interface Listener {
    void lookAgainAt(long time);

    /** {@code decision} is null if no command was entered. */
    void forwarded(@Nullable Decision decision);

    void cleared(@Nullable String lost);
  }

  private enum Stage {
    READING,
    WEIGHING,
    AT_GATE,
    OVER
  }

  private static final String UNKNOWN_PROGRAM = "general.unknown-program";
  private static final String UNECHOED =
      "it was not echoed, so it may be a password or a command for a prompt that has not come yet";
  private static final String FROM_HISTORY =
      "it takes text from the far shell's history, which cannot be read from here";

  private final byte[] keys;
  private final Author author;
  private final Conversation talk;
  private final FarSide far;
  private final LineReader reader = new LineReader();
  private final Listener listener;
  private Stage stage = Stage.READING;

  HeldEnter(byte[] keys, Author author, Conversation talk, FarSide far, Listener listener) {
    this.keys = keys;
    this.author = author;
    this.talk = talk;
    this.far = far;
    this.listener = listener;
  }

  byte[] keys() {
    return keys;
  }

  Author author() {
    return author;
  }

  boolean atGate() {
    return stage == Stage.AT_GATE;
  }

  void cancel() {
    stage = Stage.OVER;
  }

  void begin() {
    look();
    if (stage == Stage.READING
        && far.typed.plain()
        && !far.typed.overlong()
        && !far.checkpoint.inRound()) {
      tryToGoAhead(far.typed.text());
    }
  }

  /** The keys are a paste, which is judged whole before any of it is sent. */
  void judgePaste() {
    byte[] pasted = Keys.pasted(keys, 0, Keys.pasteAt(keys, 0));
    String text = far.typed.text() + new String(pasted, UTF_8).replace('\r', '\n');
    Request request = talk.request(talk.unfinished() + text, author);

    weigh(
        request,
        decision -> {
          if (decision.verdict() == Verdict.RUN && !far.checkpoint.dryRun()) {
            sendPaste();
          } else {
            Consumer<Decision> released =
                _ -> {
                  far.approve(request.text());
                  sendPaste();
                };
            submit(request, released, "", null);
          }
        });
  }

  private void sendPaste() {
    far.type(keys, 0, keys.length, talk);
    listener.forwarded(null);
  }

  void look() {
    if (stage != Stage.READING) {
      return;
    }
    Look look = far.look(talk);
    boolean marked = reader.marked();
    Reading reading = reader.read(look, far.hidesLines());
    if (marked && !(reading instanceof Reading.Wait)) {
      far.send("\u007f");
    }
    switch (reading) {
      case Reading.Wait wait -> listener.lookAgainAt(wait.until());
      case Reading.Pass _ -> pass();
      case Reading.NeedsMarker _ -> {
        far.send(EditedReader.MARKER);
        look();
      }
      case Reading.Command command -> command(command, look.area());
      case Reading.TypedAhead ahead -> typedAhead(ahead.text());
      case Reading.Aside aside -> aside(aside);
    }
  }

  /** A plainly typed line that can do no harm need not wait a round trip for its echo. */
  private void tryToGoAhead(String text) {
    if (!talk.unfinished().isEmpty()) {
      String whole = talk.unfinished() + text;
      if (talk.continuationSeen()
          && talk.wantsMore(whole)
          && talk.otherReading(whole, text) == null) {
        lengthen(whole);
      }
      return;
    }
    if (talk.takesText()
        || text.isBlank()
        || !text.equals(talk.expand(text, true))
        || talk.wantsMore(text)) {
      return;
    }
    Request request = talk.request(text, author);
    far.checkpoint.weigh(
        request,
        decision -> {
          boolean harmless =
              decision.tier() == Tier.SAFE
                  && decision.verdict() == Verdict.RUN
                  && decision.assessment().logins().isEmpty();
          if (stage == Stage.READING && !reader.marked() && harmless && !far.checkpoint.dryRun()) {
            far.enter(keys);
            far.wentAhead(request, decision);
            talk.sent(System.nanoTime());
            listener.forwarded(null);
          }
        });
  }

  private void command(Reading.Command command, CursorArea area) {
    talk.at(command.prompt());
    WatchedHold.checkHops(area, talk, command.prompt());
    String text = talk.unfinished() + command.text();
    if ((text.isBlank() && command.doubt() == null) || far.isApproved(text)) {
      pass();
      return;
    }
    if (command.doubt() == null && talk.wantsMore(text)) {
      Language other = talk.otherReading(text, command.text());
      if (other == null) {
        lengthen(text);
      } else {
        Request request = talk.request(text, other, author);
        ifDestructive(request, () -> judge(request, command.prompt(), text), () -> lengthen(text));
      }
      return;
    }
    String expanded = talk.expand(text, area.alternate());
    Request request =
        talk.request(expanded == null ? text : expanded, author)
            .withDoubt(expanded == null ? FROM_HISTORY : command.doubt());
    strictest(request, command.rival(), chosen -> judge(chosen, command.prompt(), text));
  }

  /** Another reading takes a line's place only if it is Destructive, and the line itself is not. */
  private void strictest(Request request, @Nullable String rivalText, Consumer<Request> then) {
    if (rivalText == null) {
      then.accept(request);
      return;
    }
    Request other =
        talk.request(talk.unfinished() + rivalText, author)
            .withDoubt("the keys and the screen do not agree on the line");
    weigh(
        request,
        own ->
            weigh(
                other,
                rival -> {
                  boolean worse =
                      isDestructive(rival) && !own.dialogTier().atLeast(rival.dialogTier());
                  then.accept(worse ? other : request);
                }));
  }

  /**
   * A known program with arguments is taken for a command, unless one that reads text is running.
   */
  private void typedAhead(String text) {
    Runnable otherwise = () -> aside(new Reading.Aside(text, true));
    if (talk.takesText() || !talk.unfinished().isEmpty() || talk.wantsMore(text)) {
      otherwise.run();
      return;
    }
    Request request = talk.request(text, author);
    weigh(
        request,
        decision -> {
          boolean known =
              text.strip().contains(" ")
                  && decision.assessment().doubt() == null
                  && decision.assessment().findings().stream()
                      .noneMatch(finding -> finding.rule().equals(UNKNOWN_PROGRAM));
          if (known && text.equals(talk.expand(text, true))) {
            judge(request, talk.lastPrompt(), Keys.ERASE_TYPED, text);
          } else {
            otherwise.run();
          }
        });
  }

  private void aside(Reading.Aside aside) {
    String text = aside.text();
    String doubt = aside.echoed() ? aside.doubt() : UNECHOED;
    String clearing =
        aside.prompt() == null ? Keys.ERASE_TYPED : clearingKeys(aside.prompt().kind());
    Consumer<String> ask =
        line -> submit(talk.request(line, author).withDoubt(doubt), this::release, clearing, null);
    if (aside.doubt() != null) {
      ask.accept(text);
      return;
    }
    String whole = talk.unfinished() + text;
    Runnable harmless = () -> passAside(aside, whole);
    ifDestructive(
        talk.request(text, author),
        () -> ask.accept(text),
        whole.equals(text)
            ? harmless
            : () -> ifDestructive(talk.request(whole, author), () -> ask.accept(whole), harmless));
  }

  /** What was typed ahead may yet be the start of a command, or a login. */
  private void passAside(Reading.Aside aside, String whole) {
    if (talk.takesText() && aside.prompt() == null) {
      far.enter(keys);
      far.wentToCommand();
      listener.forwarded(null);
    } else if (!aside.echoed()) {
      pass();
    } else if (talk.wantsMore(whole)) {
      lengthen(whole);
    } else {
      weigh(
          talk.request(whole, author),
          decision -> {
            if (!decision.assessment().logins().isEmpty()) {
              talk.ran(decision, talk.lastPrompt(), System.nanoTime());
            }
            talk.finished();
            pass();
          });
    }
  }

  private void judge(Request request, Prompt prompt, String typed) {
    judge(request, prompt, clearingKeys(prompt.kind()), typed);
  }

  private void judge(Request request, Prompt prompt, String clearing, String typed) {
    submit(
        request,
        decision -> {
          talk.sent(System.nanoTime());
          talk.remember(decision.command());
          talk.ran(decision, prompt, System.nanoTime());
          far.enter(keys);
          listener.forwarded(decision);
        },
        clearing,
        typed);
  }

  private void release(Decision decision) {
    talk.finished();
    far.enter(keys);
    listener.forwarded(decision);
  }

  private void submit(
      Request request, Consumer<Decision> released, String clearing, @Nullable String lost) {
    stage = Stage.AT_GATE;
    far.checkpoint.submit(
        request,
        new Checkpoint.Outcomes() {
          @Override
          public void released(Passage passage) {
            released.accept(passage.decision());
          }

          @Override
          public void refused() {
            talk.interrupted();
            far.clear(clearing);
            listener.cleared(lost);
          }
        });
  }

  private void ifDestructive(Request request, Runnable destructive, Runnable otherwise) {
    weigh(request, decision -> (isDestructive(decision) ? destructive : otherwise).run());
  }

  private void weigh(Request request, Consumer<Decision> then) {
    stage = Stage.WEIGHING;
    far.checkpoint.weigh(
        request,
        decision -> {
          if (stage == Stage.WEIGHING) {
            then.accept(decision);
          }
        });
  }

  private void lengthen(String text) {
    talk.lengthen(text);
    far.enter(keys);
    listener.forwarded(null);
  }

  private void pass() {
    if (far.typed.begun()) {
      talk.passedUnread(System.nanoTime());
    }
    far.pass(keys);
    listener.forwarded(null);
  }

  private static boolean isDestructive(Decision decision) {
    return decision.dialogTier().atLeast(Tier.DESTRUCTIVE) || decision.never();
  }

  /** Ctrl-C alone drops a shell's earlier lines too, but it ends redis-cli and some mysqls. */
  private static String clearingKeys(Kind kind) {

    return switch (kind) {
      case SHELL, SHELL_LIKE, SHELL_CONTINUED, POSTGRES, POSTGRES_CONTINUED -> "\u0003";
      case MYSQL_CONTINUED -> Keys.ERASE_LINE + "\\c\r";
      // sqlite3 cannot drop a statement, so it is ended as one that does not parse.
      case SQLITE_CONTINUED -> Keys.ERASE_LINE + "! cancelled;\r";
      default -> Keys.ERASE_LINE;
    };
  }
}
