package dev.gatemux.tui.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.vt.Capture;
import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.input.KeyEncoder;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.ByteArrayOutputStream;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Verbs that send keys to a pane, and read what it shows. */
final class TextVerbs {
  private static final int MOST_REPEATS = 10_000;

  private TextVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "send-keys send",
            "[-FHlRX] [-N repeat-count] [-t target-pane] [key ...]",
            "Send keys to a pane; the lines that they enter pass the gate",
            TextVerbs::sendKeys),
        new Verb(
            "send-prefix",
            "[-2] [-t target-pane]",
            "Send the prefix key to a pane",
            TextVerbs::sendPrefix),
        new Verb(
            "capture-pane capturep",
            "[-CeJNpqT] [-b buffer-name] [-E end-line] [-S start-line] [-t target-pane]",
            "Copy a pane's text to a buffer, or print it with -p",
            TextVerbs::capture),
        new Verb(
            "clear-history clearhist",
            "[-t target-pane]",
            "Forget a pane's scrollback",
            call -> {
              call.server().sessions().discarding(call.tile().pane().terminal());
              call.tile().pane().terminal().clearHistory();
            }));
  }

  private static void sendKeys(Call call) {
    Tile tile = call.tile();
    if (call.has('R')) {
      tile.pane().terminal().reset();
      call.server().sessions().changed();
    }
    int repeats = Arguments.number("repeat count", call.value('N', "1"), 1, MOST_REPEATS);
    if (call.has('X')) {
      CopyVerbs.command(call, tile, repeats);
      return;
    }
    var keys = new ByteArrayOutputStream();
    for (int i = 0; i < repeats; i++) {
      for (String word : call.operands()) {
        if (!CopyVerbs.takes(call, tile, word)) {
          keys.writeBytes(bytes(call, tile, word));
        }
      }
    }
    send(call, tile, keys.toByteArray());
  }

  private static byte[] bytes(Call call, Tile tile, String written) {
    String word = call.has('F') ? call.expand(written, tile) : written;
    if (call.has('H')) {
      String digits = word.startsWith("0x") ? word.substring(2) : word;
      if (digits.isEmpty()
          || digits.length() > 2
          || !digits.chars().allMatch(HexFormat::isHexDigit)) {
        throw new VerbException("invalid hex: " + word);
      }
      return new byte[] {(byte) HexFormat.fromHexDigits(digits)};
    }
    Optional<Key> key = call.has('l') ? Optional.empty() : Key.parse(word);
    return key.map(named -> KeyEncoder.key(named, tile.keyModes()))
        .orElseGet(() -> OsText.encode(word));
  }

  private static void sendPrefix(Call call) {
    Tile tile = call.tile();
    Key.parse(call.session().options().text(call.has('2') ? Option.PREFIX2 : Option.PREFIX))
        .ifPresent(key -> send(call, tile, KeyEncoder.key(key, tile.pane().terminal().modes())));
  }

  static void send(Call call, Tile tile, byte[] keys) {
    if (keys.length > 0 && !tile.inputOff()) {
      report(call, tile, tile.input(keys, author(call)));
    }
  }

  static Author author(Call call) {
    return call.run().byPerson() ? Author.TYPED : Author.SCRIPT;
  }

  /** Tells a script what became of the lines that it entered. A person has seen it on screen. */
  static void report(Call call, Tile tile, CompletableFuture<Fate> entered) {
    if (call.run().caller() instanceof Viewer) {
      return;
    }
    call.after(
        entered,
        fate -> {
          String line =
              tile.pane()
                  .lastDecision()
                  .map(last -> ": " + Visible.text(last.command() + " (" + last.reason() + ")"))
                  .orElse("");
          switch (fate) {
            case SENT, WAITING -> {}
            case DRY_RUN -> call.run().warn("Dry run, not executed" + line);
            case BLOCKED -> throw new VerbException(Clearance.BLOCKED, "Blocked" + line);
            case DECLINED ->
                throw new VerbException(
                    Clearance.NOT_CONFIRMED, "Not run, as nobody confirmed it" + line);
          }
        });
  }

  private static void capture(Call call) {
    Terminal terminal = call.tile().pane().terminal();
    var options = EnumSet.noneOf(Capture.Option.class);
    if (call.has('J')) {
      options.add(Capture.Option.JOIN);
    }
    if (call.has('e')) {
      options.add(Capture.Option.ESCAPES);
    }
    if (call.has('N')) {
      options.add(Capture.Option.TRAILING_SPACES);
    }
    int last = terminal.rows() - 1;
    int start = row(call.value('S', ""), -terminal.historySize(), 0);
    String text = Capture.text(terminal, start, row(call.value('E', ""), last, last), options);
    if (call.has('C')) {
      text = text.replace("\\", "\\\\").replace("\033", "\\033");
    }
    if (call.has('p')) {
      call.run().result().write(text.getBytes(UTF_8));
    } else {
      call.server().buffers().set(call.value('b'), text.getBytes(UTF_8));
    }
  }

  /** As in tmux, what is not a number means the default. */
  private static int row(String written, int furthest, int otherwise) {
    try {
      return written.equals("-") ? furthest : Integer.parseInt(written);
    } catch (NumberFormatException notANumber) {
      return otherwise;
    }
  }
}
