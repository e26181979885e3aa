package dev.gatemux.panes.session;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.hold.Awaiting;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.line.Round;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.vt.Terminal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A window's synchronized input.
 *
 * <p>Who gets a line is settled at its first key: the panes that are at a prompt then. So no pane
 * gets half a line, and a busy one has nothing waiting for it later. Its Enter opens a {@link
 * Round}, and all input waits here until that is over. Away from a prompt, keys are shared only in
 * the same full-screen program or at a yes-or-no question. Anything else may be a password.
 */
final class Broadcast {
  /** How long the next line waits for the prompts to come back from the last. */
  private static final long RETURN = Duration.ofSeconds(2).toNanos();

  private static final long START = Duration.ofSeconds(10).toNanos();
  private static final long LOOK_AGAIN = Duration.ofMillis(15).toNanos();
  private static final List<Fate> BY_GRAVITY =
      List.of(Fate.SENT, Fate.DRY_RUN, Fate.WAITING, Fate.DECLINED, Fate.BLOCKED);

  private final Sessions sessions;
  private final Window window;
  private final ArrayDeque<Input> queue = new ArrayDeque<>();
  private final Alarm alarm;

  /** The panes that have the line being typed; none between lines. */
  private List<Tile> line = List.of();

  /** Where each of those was when it began. A dropped login must not leave its rest to another. */
  private final Map<Tile, Optional<String>> hosts = new HashMap<>();

  /** The panes that have the first lines of a command. No other may get the rest. */
  private List<Tile> unfinished = List.of();

  private List<Tile> returning = List.of();
  private long returnBy = System.nanoTime();
  private @Nullable Round round;
  private String told = "";
  private boolean typed;
  private boolean pumping;

  private static final class Input {
    final Tile source;
    final byte[] bytes;
    final Author author;
    final long since = System.nanoTime();
    final CompletableFuture<Fate> fate = new CompletableFuture<>();
    CompletableFuture<Fate> soFar = CompletableFuture.completedFuture(Fate.SENT);
    boolean paste;
    int at;

    Input(Tile source, byte[] bytes, Author author, boolean paste) {
      this.source = source;
      this.bytes = bytes;
      this.author = author;
      this.paste = paste;
    }

    void add(CompletableFuture<Fate> part) {
      soFar = soFar.thenCombine(part, Broadcast::graver);
    }

    void finish(Fate least) {
      var _ = soFar.thenAccept(worst -> fate.complete(graver(worst, least)));
    }
  }

  Broadcast(Sessions sessions, Window window) {
    this.sessions = sessions;
    this.window = window;
    alarm = new Alarm(sessions.loop(), this::pump);
  }

  /** The panes that take part. As in tmux, a zoom hides the others from it. */
  List<Tile> members() {
    return window.visible().stream().filter(Tile::wantsSync).toList();
  }

  CompletableFuture<Fate> send(Tile source, byte[] bytes, Author author, boolean paste) {
    if (source.syncGroup().size() < 2) {
      // What this pane does alone may take it anywhere, so it no longer has the shared line.
      hosts.remove(source);
      return paste ? source.pane().paste(bytes, author) : source.pane().input(bytes, author);
    }
    var input = new Input(source, bytes, author, paste);
    if (!paste && bytes.length == 1 && bytes[0] == Keys.CTRL_C) {
      if (round != null && round.asking()) {
        round.cancel();
        return CompletableFuture.completedFuture(Fate.SENT);
      }
      if (round == null) {
        drop();
      }
    }
    queue.add(input);
    if (round != null && round.asking()) {
      input.fate.complete(Fate.WAITING);
    }
    pump();
    return input.fate;
  }

  private void pump() {
    if (pumping) {
      return;
    }
    pumping = true;
    try {
      while (round == null && !queue.isEmpty()) {
        Input input = queue.element();
        if (input.at == input.bytes.length) {
          queue.remove().finish(Fate.SENT);
        } else if (!step(input)) {
          alarm.ringBy(System.nanoTime() + LOOK_AGAIN);
          return;
        }
      }
    } finally {
      pumping = false;
    }
  }

  /** Sends an interrupt, an Enter, or the keys up to one. Returns false if they have to wait. */
  private boolean step(Input input) {
    List<Tile> members = members();
    if (!members.contains(input.source)) {
      line = List.of();
      deliver(input, List.of(input.source), input.bytes.length);
      return true;
    }
    if (!input.paste && input.bytes[input.at] == Keys.CTRL_C) {
      line = List.of();
      unfinished = List.of();
      deliver(input, members, input.at + 1);
      expectBack(members);
      return true;
    }
    line =
        line.stream()
            .filter(tile -> members.contains(tile) && tile.pane().host().equals(hosts.get(tile)))
            .toList();
    Awaiting awaiting = awaitingAtSource(input);
    boolean begun = line.contains(input.source) && awaiting != Awaiting.PASSWORD;
    List<Tile> targets = line;
    if (!begun) {
      if (waitsForPrompts(input, awaiting, members)) {
        return false;
      }
      List<Tile> eligible = unfinished.contains(input.source) ? unfinished : members;
      targets =
          members.stream()
              .filter(tile -> eligible.contains(tile) && shares(input.source, awaiting, tile))
              .toList();
      line = awaiting == Awaiting.COMMAND ? targets : List.of();
      typed = false;
      hosts.clear();
      line.forEach(tile -> hosts.put(tile, tile.pane().host()));
      tellLeftOut(input.source, awaiting, members, targets);
    }
    send(input, members, targets);
    return true;
  }

  /** Keys typed ahead of a slow link may be for a password prompt that has not come yet. */
  private Awaiting awaitingAtSource(Input input) {
    Pane pane = input.source.pane();
    boolean ahead = returning.contains(input.source) && input.since - returnBy < 0;
    return ahead && showsLastLine(pane) ? Awaiting.UNKNOWN : pane.awaiting();
  }

  private void send(Input input, List<Tile> members, List<Tile> targets) {
    // Lines that would run as they land have to be entered together.
    input.paste &=
        line.isEmpty()
            || Keys.nextEnter(input.bytes, 0, false) == input.bytes.length
            || targets.stream().allMatch(Broadcast::holdsPastes);
    int end = input.paste ? input.bytes.length : endOfText(input);
    if (end > input.at) {
      typed = true;
      deliver(input, targets, end);
    } else if (line.isEmpty()) {
      deliver(input, targets, end + Keys.enterAt(input.bytes, end));
    } else {
      enter(input, members);
    }
  }

  private static boolean holdsPastes(Tile tile) {
    Terminal terminal = tile.pane().terminal();
    return terminal.modes().bracketedPaste() && !terminal.alternateScreen();
  }

  private static int endOfText(Input input) {
    int end = input.at;
    while (end < input.bytes.length
        && Keys.enterAt(input.bytes, end) == 0
        && input.bytes[end] != Keys.CTRL_C) {
      end++;
    }
    return end;
  }

  private boolean waitsForPrompts(Input input, Awaiting source, List<Tile> members) {
    if (source == Awaiting.PASSWORD) {
      return false;
    }
    long now = System.nanoTime();
    for (Tile tile : members) {
      Awaiting awaiting = tile.pane().awaiting();
      boolean away = awaiting == Awaiting.UNKNOWN || showsLastLine(tile.pane());
      if ((awaiting == Awaiting.START && now - input.since < START)
          || (away && returning.contains(tile) && now - returnBy < 0)) {
        return true;
      }
    }
    returning = List.of();
    return false;
  }

  /** Until a far side has echoed an Enter, the line still stands at its prompt. */
  private static boolean showsLastLine(Pane pane) {
    String text = pane.draft().map(Request::text).orElse("");
    return pane.holdState() == HoldState.WATCHED && !text.isEmpty() && !text.endsWith("\n");
  }

  private static boolean shares(Tile source, Awaiting awaiting, Tile tile) {
    return tile.equals(source)
        || switch (awaiting) {
          case COMMAND, YES_OR_NO -> tile.pane().awaiting() == awaiting;
          case KEYS ->
              tile.pane().awaiting() == awaiting
                  && tile.pane().currentCommand().equals(source.pane().currentCommand());
          case START, PASSWORD, UNKNOWN -> false;
        };
  }

  private void tellLeftOut(Tile source, Awaiting awaiting, List<Tile> members, List<Tile> targets) {
    String others =
        members.stream()
            .filter(tile -> !targets.contains(tile))
            .map(tile -> String.valueOf(tile.index()))
            .collect(Collectors.joining(", "));
    String text =
        switch (awaiting) {
          case COMMAND -> "Sync: not sent to pane " + others + ", which has no prompt";
          case KEYS, YES_OR_NO ->
              "Sync: not sent to pane " + others + ", which runs something else";
          case PASSWORD -> "Sync: a password goes to this pane only";
          case START, UNKNOWN -> "Sync: with no prompt here, keys go to this pane only";
        };
    if (!others.isEmpty() && (awaiting == Awaiting.COMMAND || !text.equals(told))) {
      sessions.tell(listener -> listener.notice(source, text));
    }
    told = text;
  }

  private static byte[] take(Input input, int end) {
    byte[] bytes = Arrays.copyOfRange(input.bytes, input.at, end);
    input.at = end;
    return bytes;
  }

  private static void deliver(Input input, List<Tile> targets, int end) {
    byte[] bytes = take(input, end);
    for (Tile tile : targets) {
      Pane pane = tile.pane();
      input.add(input.paste ? pane.paste(bytes, input.author) : pane.input(bytes, input.author));
    }
  }

  private void enter(Input input, List<Tile> members) {
    byte[] key = take(input, input.at + Keys.enterAt(input.bytes, input.at));
    List<Tile> targets = line;
    var opened =
        new Round(sessions.loop(), () -> queue.forEach(each -> each.fate.complete(Fate.WAITING)));
    round = opened;
    List<Round.Seat> seats =
        members.stream()
            .map(tile -> opened.seat(String.valueOf(tile.index()), targets.contains(tile)))
            .toList();
    for (Tile tile : targets) {
      Round.Seat seat = seats.get(members.indexOf(tile));
      CompletableFuture<Fate> fate = tile.pane().enter(key, input.author, seat);
      input.add(fate);
      var _ = fate.thenRun(seat::done);
    }
    var _ = opened.over().thenAccept(goOn -> ended(opened, targets, goOn));
  }

  private void ended(Round over, List<Tile> targets, boolean goOn) {
    round = null;
    line = List.of();
    unfinished = typed && !over.hadLines() ? targets : List.of();
    expectBack(targets);
    if (!goOn) {
      drop();
    }
    pump();
  }

  private void expectBack(List<Tile> tiles) {
    returning = tiles;
    returnBy = System.nanoTime() + RETURN;
  }

  private void drop() {
    List<Input> dropped = List.copyOf(queue);
    queue.clear();
    dropped.forEach(input -> input.finish(Fate.DECLINED));
  }

  private static Fate graver(Fate one, Fate other) {
    return BY_GRAVITY.indexOf(one) >= BY_GRAVITY.indexOf(other) ? one : other;
  }
}
