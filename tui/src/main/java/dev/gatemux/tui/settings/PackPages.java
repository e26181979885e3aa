package dev.gatemux.tui.settings;

import dev.gatemux.gate.config.PackFile;
import dev.gatemux.gate.config.PackFolder;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.tui.dialog.FormPage;
import dev.gatemux.tui.dialog.ListPage;
import dev.gatemux.tui.dialog.ListPage.Row;
import dev.gatemux.tui.dialog.Page;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The list of packs, and the ways to add to it.
 *
 * @param folder where a typed path starts from
 */
record PackPages(Editor editor, Path folder) {
  Page list() {
    return new ListPage("Packs", this::rows);
  }

  private List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    rows.add(Row.action("Import a file…", "You see what it tightens first.", this::importForm));
    rows.add(Row.action("New pack…", "Write one of your own, rule by rule.", this::newForm));
    List<PackFile> packs = editor.held().packs();
    packs.forEach(pack -> rows.add(row(pack)));
    for (String name : PackFolder.SHIPPED) {
      if (packs.stream().noneMatch(pack -> pack.pack().name().equals(name))) {
        String help = "It comes with gatemux. You see what it tightens first.";
        rows.add(Row.action("Import " + name + "…", help, () -> examine(name, null)));
      }
    }
    return rows;
  }

  private Row row(PackFile file) {
    Pack pack = file.pack();
    boolean own = editor.packs.isOwn(file);
    String summary =
        pack.deny().size()
            + " deny, "
            + pack.ask().size()
            + " ask"
            + (pack.floor() == Profile.PERSONAL ? "" : ", floor " + pack.floor().title())
            + (own ? "" : ", administrator's");
    Row row =
        Row.of(pack.name(), summary, own ? file.description() : editor.origin(pack.file()))
            .onChoose(() -> open(pack.file(), pack.name()));
    return own ? row.onRemove(() -> confirmRemoval(pack)) : row;
  }

  private void open(Path file, String name) {
    editor.pages.open(new ListPage(name, new OnePack(editor, file, folder)::rows));
  }

  /** The file may be the only copy of someone's work. */
  private void confirmRemoval(Pack pack) {
    Runnable remove =
        () ->
            editor.saveAndLeave(
                "pack remove " + pack.name(), () -> editor.packs.delete(pack.file()));
    Row row = Row.action("Delete " + pack.name(), "This deletes " + pack.file(), remove);
    editor.pages.open(new ListPage("Remove", () -> List.of(row)));
  }

  private void importForm() {
    FormPage form = new FormPage("Import", "check");
    var file = form.text("File", "", "From " + folder);
    editor.pages.open(form.onEnter(() -> examine(editor.expanded(file.value()), form)));
  }

  private void examine(String source, @Nullable Page form) {
    Policy now = editor.held().settings().policy();
    Page asker = editor.pages.top();
    editor.later(
        () -> editor.packs.examine(source, folder, now),
        plan -> {
          if (asker.equals(editor.pages.top())) {
            if (form != null) {
              editor.pages.leave(form);
            }
            List<Row> rows = changes(plan);
            editor.pages.open(new ListPage("Import", () -> rows));
          }
        });
  }

  private List<Row> changes(PackFolder.Import plan) {
    List<Row> rows = new ArrayList<>();
    rows.add(
        Row.action(
            "Import " + plan.name() + (plan.tightens().isEmpty() ? ", which adds no new rule" : ""),
            plan.source().description(),
            () -> editor.saveAndLeave("pack import " + plan.name(), plan::save)));
    plan.drops().forEach(rule -> rows.add(change("  drops     ", Hue.RED, rule)));
    plan.tightens().forEach(rule -> rows.add(change("  tightens  ", Hue.GREEN, rule)));
    return rows;
  }

  private static Row change(String how, Hue hue, String rule) {
    return new Row(Line.of(how, Ink.of(hue)).add(rule), rule, null, null);
  }

  private void newForm() {
    FormPage form = new FormPage("New", "save");
    var name = form.text("Name", "", "Dialogs show it when one of its rules decides.");
    var description = form.text("Description", "", "Optional.");
    form.onEnter(
        () -> {
          String named = name.value();
          String described = description.value();
          editor.saveAndLeave(
              "pack new " + named,
              () -> editor.packs.create(named, described, Profile.PERSONAL, false));
        });
    editor.pages.open(form);
  }
}
