package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Options;
import dev.gatemux.tui.copy.CopyMode;
import dev.gatemux.tui.input.Key;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which key table one client's next key is looked up in, and what that key then does. */
final class Keyboard {
  private final Server server;
  private final Viewer viewer;
  private String table = KeyTables.ROOT;

  /**
   * False while a script has chosen the table or its prefix, so that a key means what its user did
   * not expect.
   */
  private boolean chosenByPerson = true;

  /** By {@link System#nanoTime}: a clock that is set back must not keep a key repeating. */
  private @Nullable Long repeatsUntil;

  Keyboard(Server server, Viewer viewer) {
    this.server = server;
    this.viewer = viewer;
  }

  /** The table that waits for a key; a key that may repeat does not count as waiting. */
  String table() {
    return repeatsUntil == null ? table : KeyTables.ROOT;
  }

  void switchTo(String table, boolean byPerson) {
    this.table = table;
    chosenByPerson = byPerson;
    repeatsUntil = null;
    server.sessions().changed();
  }

  /** Says whether the key was taken; otherwise it is the pane's. */
  boolean press(Key key) {
    Options options = viewer.session().options();
    long now = System.nanoTime();
    Binding binding = server.keys().table(table).get(key);
    if (repeatsUntil != null && (now - repeatsUntil > 0 || binding == null || !binding.repeats())) {
      switchTo(KeyTables.ROOT, true);
      return press(key);
    }
    String name = key.toString();
    boolean prefix =
        name.equals(options.text(Option.PREFIX)) || name.equals(options.text(Option.PREFIX2));
    if (prefix && !table.equals(KeyTables.PREFIX)) {
      switchTo(KeyTables.PREFIX, server.keys().isMeantAsPrefix(key));
      return true;
    }
    boolean waiting = !table.equals(KeyTables.ROOT);
    CopyMode mode = waiting ? null : server.copyModes().of(viewer.session().current().active());
    if (mode != null && !viewer.readOnly() && mode.press(key)) {
      server.sessions().changed();
      return true;
    } else if (mode != null) {
      binding = server.keys().table(mode.keyTable()).getOrDefault(key, binding);
    } else if (binding == null && prefix) {
      List<String> send =
          name.equals(options.text(Option.PREFIX))
              ? List.of("send-prefix")
              : List.of("send-prefix", "-2");
      binding = new Binding(key, "", false, server.table().read(List.of(send)), true);
    } else if (binding == null && waiting) {
      binding = server.keys().table(KeyTables.ROOT).get(key);
    }
    boolean byPerson = chosenByPerson;
    if (binding != null && binding.repeats() && waiting) {
      repeatsUntil = now + Duration.ofMillis(options.number(Option.REPEAT_TIME)).toNanos();
    } else if (waiting) {
      switchTo(KeyTables.ROOT, true);
    }
    if (binding != null) {
      List<Command> commands = binding.commands();
      var run = new Run(server, viewer, byPerson && binding.byPerson(), binding);
      var _ = Report.of(run, () -> commands);
    }
    return binding != null || waiting || mode != null;
  }
}
