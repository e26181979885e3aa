package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.copy.CopyMode;
import dev.gatemux.tui.copy.Outcome;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.List;
import java.util.Optional;

/** Copy mode as verbs reach it, and where the text that it takes goes. */
final class CopyVerbs {

  private CopyVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "copy-mode",
            "[-equ] [-t target-pane]",
            "Scroll back, search and copy; -u starts a page up",
            CopyVerbs::copyMode));
  }

  private static void copyMode(Call call) {
    Tile tile = call.tile();
    if (call.has('q')) {
      call.server().copyModes().close(tile);
    } else {
      CopyMode mode = call.server().copyModes().open(tile, call.has('e'));
      if (call.has('u')) {
        mode.run("page-up", List.of(), 1);
      }
    }
    call.server().sessions().changed();
  }

  /** Runs {@code send-keys -X}. */
  static void command(Call call, Tile tile, int count) {
    CopyMode mode = call.server().copyModes().of(tile);
    if (mode == null) {
      throw new VerbException("not in a mode");
    }
    String name = call.arguments().operand(0, "");
    List<String> arguments =
        call.operands().stream()
            .skip(1)
            .map(word -> call.has('F') ? call.expand(word, tile) : word)
            .toList();
    Outcome outcome =
        mode.run(name, arguments, count)
            .orElseThrow(() -> new VerbException("unknown copy mode command: " + name));
    conclude(call.server(), tile, outcome);
    String pipe = outcome.pipe();
    if (pipe != null && !outcome.text().isEmpty()) {
      pipe(call, tile, pipe, outcome.text());
    }
  }

  /** Gives one word of {@code send-keys} to the pane's copy mode, and says whether it has one. */
  static boolean takes(Call call, Tile tile, String word) {
    if (call.server().copyModes().of(tile) == null) {
      return false;
    }
    Optional<Key> named = call.has('l') ? Optional.empty() : Key.parse(word);
    for (Key key : named.map(List::of).orElse(word.codePoints().mapToObj(Key::of).toList())) {
      CopyMode mode = call.server().copyModes().of(tile);
      Binding binding =
          mode == null || mode.press(key)
              ? null
              : call.server().keys().table(mode.keyTable()).get(key);
      if (binding != null) {
        Run run = call.run().nested(false);
        run.focus(tile);
        call.include(run, binding.commands());
      }
    }
    call.server().sessions().changed();
    return true;
  }

  /** Keeps the text that was taken, and closes the mode if it has ended. */
  static void conclude(Server server, Tile tile, Outcome outcome) {
    String text = outcome.text();
    Buffers.Buffer newest = server.buffers().find(null);
    if (outcome.buffer() == Outcome.Buffer.APPEND_TO_NEWEST && newest != null) {
      text = newest.text() + text;
      server.buffers().remove(newest);
    }
    if (outcome.buffer() != Outcome.Buffer.NONE) {
      server.buffers().add(text);
    }
    String setting = server.sessions().options(Option.Scope.SERVER).text(Option.SET_CLIPBOARD);
    if (outcome.clipboard() && !text.isEmpty() && !setting.equals("off")) {
      for (Viewer viewer : server.clients().of(tile.window().session())) {
        viewer.copy(text);
      }
    }
    if (outcome.closed()) {
      server.copyModes().close(tile);
    }
    server.sessions().changed();
  }

  private static void pipe(Call call, Tile tile, String given, String text) {
    String usual = call.server().sessions().options(Option.Scope.SERVER).text(Option.COPY_COMMAND);
    String written = given.isEmpty() ? usual : given;
    if (written.isEmpty()) {
      return;
    }
    ShellCommand.of(call, written, tile).feed(text);
  }
}
