package dev.gatemux.tui.settings;

import dev.gatemux.gate.config.ConfigFile.Listed;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.TextEntry;
import dev.gatemux.gate.risk.AskKind;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.tui.dialog.FormPage;
import dev.gatemux.tui.dialog.ListPage;
import dev.gatemux.tui.dialog.ListPage.Row;
import dev.gatemux.tui.dialog.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Never allowed, Always ask and the protected file types. */
record ListPages(Editor editor) {
  private static final String MATCHING = "A command matches if it contains the text, in any case.";

  Page texts(Listed list) {
    Check check = list == Listed.NEVER ? Check.NEVER : Check.ALWAYS_ASK;
    return new ListPage(check.title(), () -> textRows(list));
  }

  private List<Row> textRows(Listed list) {
    Policy policy = editor.held().settings().policy();
    List<Row> rows = new ArrayList<>();
    rows.add(Row.action("Add a text…", MATCHING, () -> form(list, "Text", MATCHING)));
    for (Pack pack : policy.packs()) {
      for (TextEntry entry : list == Listed.NEVER ? pack.never() : pack.alwaysAsk()) {
        rows.add(
            entry.file().equals(editor.folders.configFile())
                ? own(list, entry.text())
                : Row.of(entry.text(), "administrator", editor.origin(entry.file())));
      }
    }
    if (list == Listed.NEVER) {
      for (NeverGroup group : NeverGroup.values()) {
        boolean lifted = policy.lifted().contains(group);
        String who =
            lifted
                ? "Lifted in " + policy.systemFile()
                : "Only this lifts it: sudo gatemux never lift " + group.word();
        rows.add(
            Row.of(
                group.word(),
                lifted ? "lifted" : "built in",
                "Covers " + group.covers() + ". " + who));
      }
    } else {
      for (AskKind kind : AskKind.values()) {
        rows.add(
            Row.of(
                kind.word(),
                "built in",
                "Covers " + kind.covers() + ", unless a person types it."));
      }
    }
    return rows;
  }

  Page protectedTypes() {
    return new ListPage("Protected types", this::typeRows);
  }

  private List<Row> typeRows() {
    Listed list = Listed.PROTECTED_TYPES;
    List<String> own = editor.held().protectedTypes();
    List<Row> rows = new ArrayList<>();
    rows.add(preset("documents", "PDFs, texts, spreadsheets and slides."));
    rows.add(preset("email", "Messages and mailboxes."));
    rows.add(preset("keys", "Keys, key stores and .env files."));
    rows.add(preset("media", "Photos and video."));
    String help = "With its dot, such as .xlsx";
    rows.add(Row.action("Add an extension…", help, () -> form(list, "Extension", help)));
    own.stream().filter(type -> type.startsWith(".")).forEach(type -> rows.add(own(list, type)));
    for (Pack pack : editor.held().settings().policy().packs()) {
      if (!pack.file().equals(editor.folders.configFile()) && !pack.protectedTypes().isEmpty()) {
        String names =
            pack.protectedTypes().stream().map(Glob::text).collect(Collectors.joining(" "));
        rows.add(Row.of("administrator", names, editor.origin(pack.file()) + ": " + names));
      }
    }
    return rows;
  }

  private Row preset(String name, String help) {
    Listed list = Listed.PROTECTED_TYPES;
    boolean on = editor.held().protectedTypes().stream().anyMatch(name::equalsIgnoreCase);
    return Row.of((on ? "[x] " : "[ ] ") + name, "", help)
        .onChoose(
            on
                ? () -> remove(list, name)
                : () -> editor.save(row(list, "add", name), () -> editor.config.add(list, name)));
  }

  private Row own(Listed list, String entry) {
    return Row.of(entry, "", "In your config.").onRemove(() -> remove(list, entry));
  }

  private void remove(Listed list, String entry) {
    editor.save(row(list, "remove", entry), () -> editor.config.remove(list, entry));
  }

  private void form(Listed list, String label, String help) {
    FormPage form = new FormPage("Add", "save");
    var input = form.text(label, "", help);
    form.onEnter(
        () -> {
          String entry = input.value();
          editor.saveAndLeave(row(list, "add", entry), () -> editor.config.add(list, entry));
        });
    editor.pages.open(form);
  }

  private static String row(Listed list, String verb, String entry) {
    return list.key() + " " + verb + " \"" + entry + "\"";
  }
}
