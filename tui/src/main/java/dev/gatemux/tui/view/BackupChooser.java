package dev.gatemux.tui.view;

import dev.gatemux.audit.Secrets;
import dev.gatemux.gate.backup.Backup;
import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import dev.gatemux.tui.dialog.Menu;
import dev.gatemux.tui.dialog.Picker;
import dev.gatemux.tui.widget.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The list of backups. Each choice runs {@code gatemux undo} in a window of its own, so it passes
 * the gate and asks its questions just as it does when typed.
 */
record BackupChooser(Views views, View view) {
  void open() {
    Map<String, String> environment = view.active().pane().spec().environment();
    Thread.startVirtualThread(
        () -> {
          try {
            List<Backup> all = new Backups(Folders.of(environment).state()).list((_, _) -> {});
            views.loop().execute(() -> show(all.reversed()));
          } catch (IOException e) {
            views.loop().execute(() -> view.message("cannot list backups: " + Reasons.of(e)));
          } catch (ConfigException e) {
            views.loop().execute(() -> view.message("cannot list backups: " + e.getMessage()));
          }
        });
  }

  private void show(List<Backup> backups) {
    if (view.closed()) {
      return;
    }
    List<Picker.Item> items = new ArrayList<>();
    for (Backup backup : backups) {
      Line line = new Line().add(Secrets.mask(backup.summary()));
      items.add(new Picker.Item(backup.id(), line, backup.folder(), () -> choose(backup), null));
    }
    if (items.isEmpty()) {
      view.message("No backups. Press b in a confirmation to make one");
    } else {
      view.open(new Picker("Backups", () -> items, ""));
    }
  }

  private void choose(Backup backup) {
    List<Menu.Choice> choices =
        List.of(
            new Menu.Choice("Inspect", "what it holds", () -> undo("inspect", backup)),
            new Menu.Choice("Restore", "asks about newer work", () -> undo("restore", backup)),
            new Menu.Choice("Delete", "asks first", () -> undo("prune", backup)));
    view.open(new Menu("Backup " + backup.id(), choices, 0));
  }

  private void undo(String verb, Backup backup) {
    String launcher = System.getProperty("gatemux.launcher", "gatemux");
    String line = Quoting.join(List.of(launcher, "undo", verb, backup.id()), Dialect.BASH);
    view.run("new-window", "-n", "undo", "sh", "-c", line + "; echo Enter closes this.; read _");
  }
}
