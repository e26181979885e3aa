package dev.gatemux.tui.view;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.vt.Glyphs;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.Menu;
import dev.gatemux.tui.dialog.Picker;
import dev.gatemux.tui.dialog.Prompt;
import dev.gatemux.tui.settings.SettingsPages;
import dev.gatemux.tui.verbs.Binding;
import dev.gatemux.tui.verbs.Buffers;
import dev.gatemux.tui.verbs.Verb;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Fills the profile menu, Settings, the key help, the buffer chooser and the command prompt. */
record Panels(Views views, View view) {
  private static final int KEY_COLS = 13;
  private static final int VERB_COLS = 20;
  private static final int NOTE_COLS = 30;

  Dialog profiles() {
    List<Menu.Choice> choices = new ArrayList<>();
    for (Profile profile : Profile.values()) {
      choices.add(
          new Menu.Choice(
              profile.title(), profile.meaning(), () -> view.run("profile", profile.word())));
    }
    return new Menu("Safety Profile", choices, views.gate().controls().profile().ordinal());
  }

  Dialog settings() {
    Pane pane = view.active().pane();
    Path folder = pane.folder();
    Surroundings surroundings =
        pane.draft()
            .map(Request::surroundings)
            .filter(seen -> seen.host() == null)
            .orElseGet(
                () ->
                    Surroundings.local(
                        folder.toString(), Variables.atLeast(pane.spec().environment())));
    var here = new SettingsPages.Here(folder, surroundings, pane.host().orElse(""));
    return SettingsPages.open(
        views.verbs().folders(), views.gate(), here, views.loop(), () -> view.redraw(true));
  }

  /** Every binding. Choosing one presses it. */
  Dialog keys() {
    String prefix = new KeyNames(views.verbs(), view).prefix();
    List<Picker.Item> items = new ArrayList<>();
    for (String table : List.of(KeyNames.PREFIX, KeyNames.ROOT)) {
      for (Binding binding : views.verbs().bindings(table)) {
        Line line = Line.of(table.equals(KeyNames.PREFIX) ? prefix + " " : "", Ink.MUTED);
        line.add(binding.key() + " ", Ink.KEY).padTo(KEY_COLS).add(binding.description());
        line.padTo(KEY_COLS + NOTE_COLS).add(" " + binding.verb(), Ink.MUTED);
        Runnable press =
            () -> {
              view.run("switch-client", "-T", table);
              views.verbs().press(view, binding.key());
            };
        items.add(new Picker.Item(table + binding.key(), line, binding.text(), press, null));
      }
    }
    return new Picker("Keys", () -> items, "");
  }

  Optional<Dialog> buffers() {
    List<Picker.Item> items = new ArrayList<>();
    for (Buffers.Buffer buffer : views.verbs().buffers().all()) {
      Line line = Line.of(buffer.name() + " ", Ink.STRONG).padTo(KEY_COLS);
      line.add(buffer.size() + " bytes ", Ink.MUTED).padTo(2 * KEY_COLS).add(buffer.sample());
      items.add(
          new Picker.Item(
              buffer.name(),
              line,
              "",
              () -> view.run("paste-buffer", "-p", "-b", buffer.name()),
              (cols, rows) -> beginning(buffer.text(), cols, rows)));
    }
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(new Picker("Buffers", () -> items, "").numbered());
  }

  private static Text beginning(String text, int cols, int rows) {
    List<Line> lines = new ArrayList<>();
    text.lines()
        .limit(rows)
        .forEach(line -> lines.add(new Line().add(Glyphs.crop(line, cols + 1))));
    while (lines.size() < rows) {
      lines.add(new Line());
    }
    return new Text(lines, null);
  }

  Dialog commandPrompt() {
    return new Prompt(
        ":",
        "",
        views.commandHistory(),
        this::complete,
        line -> {
          if (line != null && !line.isBlank()) {
            views.verbs().enter(view, line);
          }
        });
  }

  /** The verbs that the last command's first word could be, and after that word, its usage. */
  private List<Prompt.Completion> complete(String line) {
    String command = line.substring(line.lastIndexOf(';') + 1).stripLeading();
    String before = line.substring(0, line.length() - command.length());
    int space = command.indexOf(' ');
    KeyNames keys = new KeyNames(views.verbs(), view);
    List<Verb> verbs = new ArrayList<>(views.verbs().all());
    verbs.sort(Comparator.comparing(Verb::name));
    List<Prompt.Completion> found = new ArrayList<>();
    for (Verb verb : verbs) {
      if (space < 0 && (verb.name().startsWith(command) || verb.alias().startsWith(command))) {
        found.add(new Prompt.Completion(before + verb.name(), row(verb, keys)));
      } else if (space > 0
          && List.of(verb.name(), verb.alias()).contains(command.substring(0, space))) {
        Line usage = Line.of(verb.name(), Ink.STRONG).add(" " + verb.usage(), Ink.MUTED);
        found.add(new Prompt.Completion(line.stripTrailing(), usage));
      }
    }
    if (found.isEmpty() && space < 0) {
      for (Verb verb : verbs) {
        if (verb.name().contains(command)) {
          found.add(new Prompt.Completion(before + verb.name(), row(verb, keys)));
        }
      }
    }
    return found;
  }

  private static Line row(Verb verb, KeyNames keys) {
    Line row = Line.of(verb.name() + " ", Ink.STRONG).padTo(VERB_COLS);
    row.add(keys.of(verb.name()) + " ", Ink.KEY).padTo(VERB_COLS + KEY_COLS - 2);
    return row.add(verb.summary(), Ink.MUTED);
  }
}
