package dev.gatemux.tui.settings;

import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.tui.dialog.FormPage;
import dev.gatemux.tui.dialog.ListPage;
import dev.gatemux.tui.dialog.ListPage.Row;
import dev.gatemux.tui.dialog.Page;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Host profiles: the config's to edit, and those of packs and the administrator to see. */
record HostPages(Editor editor) {
  private static final int FLOOR_COLS = 14;

  Page list() {
    return new ListPage("Hosts", this::rows);
  }

  private List<Row> rows() {
    HostProfile template = HostProfile.template();
    List<Row> rows = new ArrayList<>();
    rows.add(Row.action("Add a host…", "Guard the hosts that match a glob.", () -> form(null)));
    rows.add(
        Row.action(
            "Add the template",
            "In one step: prod-*, Production, red, PROD.",
            () -> editor.save("host add " + template.title(), editor.config::addTemplate)));
    for (Pack pack : editor.held().settings().policy().packs()) {
      pack.hosts().forEach(host -> rows.add(row(host, pack)));
    }
    return rows;
  }

  private Row row(HostProfile host, Pack pack) {
    Glob pattern = host.pattern();
    Line value = new Line().add(host.floor().title()).padTo(FLOOR_COLS);
    value.add(Labels.floor(host.label(), host.tint()));
    if (!pack.file().equals(editor.folders.configFile())) {
      return Row.of(pattern.text(), value.add("  " + pack.name()), editor.origin(pack.file()));
    }
    return Row.of(pattern.text(), value, "In your config.")
        .onChoose(() -> form(host))
        .onRemove(
            () -> editor.save("host remove " + pattern, () -> editor.config.removeHost(pattern)));
  }

  private void form(@Nullable HostProfile old) {
    HostProfile start = old == null ? HostProfile.template() : old;
    FormPage form = new FormPage(old == null ? "Add" : "Edit", "save");
    var pattern =
        form.text(
            "Pattern", old == null ? "" : old.pattern().text(), "A name or a glob, such as db-*");
    var floor =
        form.choice(
            "Floor",
            List.of("work", "production", "locked-down"),
            start.floor().word(),
            "The least profile while connected there.");
    var tint =
        form.choice(
            "Tint",
            Tint.NAMED.stream().map(Tint::name).toList(),
            start.tint().name(),
            "The colour of the pane's ring and label.");
    var label =
        form.text("Label", old == null ? "" : old.label(), "If empty, the pattern's first word.");
    Runnable save =
        () -> {
          Glob glob = HostProfile.pattern(pattern.value());
          HostProfile host =
              new HostProfile(
                  glob,
                  HostProfile.floor(floor.value()),
                  Tint.parse(tint.value()),
                  label.value().isEmpty()
                      ? HostProfile.labelFor(glob)
                      : HostProfile.label(label.value()));
          editor.saveAndLeave(
              (old == null ? "host add " : "host edit " + old.pattern() + ": ") + host.title(),
              () -> editor.config.replaceHost(old == null ? glob : old.pattern(), host));
        };
    editor.pages.open(form.onEnter(editor.checked(save)));
  }
}
