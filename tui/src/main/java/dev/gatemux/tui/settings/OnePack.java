package dev.gatemux.tui.settings;

import dev.gatemux.gate.config.PackFile;
import dev.gatemux.gate.config.WrittenRule;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.tui.dialog.FormPage;
import dev.gatemux.tui.dialog.ListPage.Row;
import dev.gatemux.tui.widget.Hue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one pack holds, to edit if it is the user's.
 *
 * @param folder where a typed path starts from
 */
record OnePack(Editor editor, Path path, Path folder) {
  private static final WrittenRule BLANK =
      new WrittenRule(WrittenRule.Kind.ASK, "", "", "", List.of(), List.of());

  List<Row> rows() {
    return editor.held().packs().stream()
        .filter(file -> file.pack().file().equals(path))
        .findFirst()
        .map(this::rows)
        .orElse(List.of(Row.of("This pack has been removed.", "", "")));
  }

  private List<Row> rows(PackFile file) {
    Pack pack = file.pack();
    List<Row> rows = new ArrayList<>();
    rows.add(Row.action("Add a rule…", "A command to ask about or deny.", () -> form(file, BLANK)));
    rows.add(
        Row.of(
                "Floor",
                pack.floor() == Profile.PERSONAL ? "none" : pack.floor().title(),
                "The least profile while this pack is there.")
            .onChoose(() -> floorForm(file)));
    rows.add(
        Row.of("Force", pack.force() ? "on" : "off", "Whether deny blocks under Personal too.")
            .onChoose(
                () ->
                    editor.save(
                        "pack edit " + pack.name() + " force: " + !pack.force(),
                        () -> file.setForce(!pack.force()))));
    file.rules().forEach(rule -> rows.add(row(file, rule)));
    String inFile = "To change it, edit " + path;
    pack.hosts().forEach(host -> rows.add(Row.of("host " + host.title(), "", inFile)));
    pack.contexts()
        .forEach(
            floor -> rows.add(Row.of("context " + floor.pattern(), floor.floor().title(), inFile)));
    if (!editor.packs.isOwn(file)) {
      rows.removeFirst();
      rows.replaceAll(row -> new Row(row.line(), editor.origin(path), null, null));
    }
    rows.add(Row.action("Export…", "Write a copy to hand out.", () -> exportForm(file)));
    return rows;
  }

  private Row row(PackFile file, WrittenRule rule) {
    String help = rule.title() + (rule.reason().isEmpty() ? "" : ": " + rule.reason());
    return Row.of(rule.title(), rule.reason(), help)
        .onChoose(() -> form(file, rule))
        .onRemove(
            () ->
                editor.save(
                    "pack remove-rule " + file.pack().name() + " " + rule.title(),
                    () -> file.remove(rule::equals)));
  }

  private void form(PackFile file, WrittenRule old) {
    boolean fresh = old.equals(BLANK);
    FormPage form = new FormPage(fresh ? "Add" : "Edit", "save");
    var pattern =
        form.text(
            "Pattern", old.pattern(), "Words (kubectl delete), a glob (helm * prod-*) or re:REGEX");
    var kind =
        form.choice(
            "Kind",
            List.of("ask", "deny"),
            old.kind().key(),
            "Under Personal, deny only asks, unless Force is on.");
    var reason = form.text("Reason", old.reason(), "Optional. The dialog shows it.");
    var host = form.text("Host", old.host(), "Optional. Only on hosts that match this glob.");
    var example =
        form.text(
            "Example",
            old.examples().stream().findFirst().orElse(""),
            "Optional. A line that the pattern must match.");
    form.onEnter(
        () -> {
          WrittenRule rule =
              new WrittenRule(
                  Words.parse(WrittenRule.Kind.values(), kind.value(), "a kind of rule"),
                  pattern.value(),
                  reason.value(),
                  host.value(),
                  Stream.concat(Stream.of(example.value()), old.examples().stream().skip(1))
                      .filter(line -> !line.isEmpty())
                      .toList(),
                  old.lookAlikes());
          editor.saveAndLeave(
              (fresh ? "pack add-rule " : "pack edit ") + file.pack().name() + " " + rule.title(),
              () -> file.replace(fresh ? rule : old, rule));
        });
    editor.pages.open(form);
  }

  private void floorForm(PackFile file) {
    FormPage form = new FormPage("Floor", "save");
    var floor =
        form.choice(
            "Floor",
            Arrays.stream(Profile.values()).map(Profile::word).toList(),
            file.pack().floor().word(),
            "Personal is no floor at all.");
    form.onEnter(
        () -> {
          Profile profile = Profile.named(floor.value()).orElseThrow();
          editor.saveAndLeave(
              "pack edit " + file.pack().name() + " floor: " + profile.word(),
              () -> file.setFloor(profile));
        });
    editor.pages.open(form);
  }

  private void exportForm(PackFile file) {
    FormPage form = new FormPage("Export", "write");
    var name = form.text("File", path.getFileName().toString(), "A new file, from " + folder);
    Runnable export =
        () -> {
          Path target = folder.resolve(editor.expanded(name.value()));
          editor.later(
              () -> {
                file.export(target);
                return target;
              },
              written -> {
                editor.pages.leave(form);
                editor.pages.say("Exported to " + written, Hue.GREEN);
              });
        };
    editor.pages.open(form.onEnter(editor.checked(export)));
  }
}
