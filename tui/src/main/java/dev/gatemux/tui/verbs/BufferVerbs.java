package dev.gatemux.tui.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.Buffers.Buffer;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** Verbs that fill, show, save and paste the paste buffers. */
final class BufferVerbs {
  private BufferVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "set-buffer setb",
            "[-aw] [-b buffer-name] [-n new-buffer-name] [-t target-client] [data]",
            "Set a buffer; -a appends, -n renames, -w copies to the clipboard too",
            BufferVerbs::set),
        new Verb(
            "show-buffer showb",
            "[-b buffer-name]",
            "Print a buffer",
            call -> call.run().result().write(named(call).bytes())),
        new Verb(
            "load-buffer loadb",
            "[-w] [-b buffer-name] [-t target-client] path",
            "Fill a buffer from a file, or from standard input with -",
            call -> call.after(CallerFiles.read(call, file(call)), bytes -> keep(call, bytes))),
        new Verb(
            "save-buffer saveb",
            "[-a] [-b buffer-name] path",
            "Write a buffer to a file, or to standard output with -",
            call -> CallerFiles.write(call, file(call), named(call).bytes(), call.has('a'))),
        new Verb(
            "delete-buffer deleteb",
            "[-b buffer-name]",
            "Delete a buffer",
            call -> call.server().buffers().remove(toChange(call))),
        new Verb(
            "paste-buffer pasteb",
            "[-dpr] [-s separator] [-b buffer-name] [-t target-pane]",
            "Paste a buffer; -p in brackets if the program asked for them",
            BufferVerbs::paste));
  }

  private static String file(Call call) {
    return call.expand(call.operands().getFirst(), call.run().current());
  }

  private static Buffer named(Call call) {
    return call.server().buffers().get(call.value('b'));
  }

  /** tmux words a missing buffer differently in the verbs that change one. */
  private static Buffer toChange(Call call) {
    String name = call.value('b');
    return Targets.found(
        call.server().buffers().find(name), name == null ? "no buffer" : "unknown buffer: " + name);
  }

  private static void set(Call call) {
    Buffers buffers = call.server().buffers();
    String newName = call.value('n');
    if (newName != null) {
      Buffer buffer = toChange(call);
      if (newName.isEmpty()) {
        throw new VerbException("new name is empty");
      }
      buffers.remove(buffer);
      buffers.set(newName, buffer.bytes());
      return;
    }
    if (call.operands().isEmpty()) {
      throw new VerbException("no data specified");
    }
    var bytes = new ByteArrayOutputStream();
    Buffer before = call.has('a') && call.has('b') ? buffers.find(call.value('b')) : null;
    if (before != null) {
      bytes.writeBytes(before.bytes());
    }
    bytes.writeBytes(OsText.encode(call.operands().getFirst()));
    keep(call, bytes.toByteArray());
  }

  private static void keep(Call call, byte[] bytes) {
    if ("".equals(call.value('b'))) {
      throw new VerbException("empty buffer name");
    }
    call.server().buffers().set(call.value('b'), bytes);
    if (call.has('w') && call.viewerIfAny() != null) {
      call.viewer('t').copy(new String(bytes, UTF_8));
    }
  }

  private static void paste(Call call) {
    Tile tile = call.tile();
    Buffer buffer = call.has('b') ? named(call) : call.server().buffers().find(null);
    if (buffer == null) {
      return;
    }
    byte[] separator = OsText.encode(call.value('s', call.has('r') ? "\n" : "\r"));
    var text = new ByteArrayOutputStream(buffer.size());
    for (byte each : buffer.bytes()) {
      if (each == '\n') {
        text.writeBytes(separator);
      } else {
        text.write(each);
      }
    }
    if (call.has('d')) {
      call.server().buffers().remove(buffer);
    }
    if (!tile.inputOff()) {
      byte[] bytes = text.toByteArray();
      var author = TextVerbs.author(call);
      TextVerbs.report(
          call, tile, call.has('p') ? tile.paste(bytes, author) : tile.pasteBare(bytes, author));
    }
  }
}
