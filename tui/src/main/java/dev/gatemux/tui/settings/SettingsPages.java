package dev.gatemux.tui.settings;

import dev.gatemux.gate.config.ConfigFile.Listed;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.ListPage;
import dev.gatemux.tui.dialog.ListPage.Row;
import dev.gatemux.tui.dialog.Page;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/** The first page of Settings. Every edit made here follows a key press, so it may loosen. */
public final class SettingsPages {
  /** Where the person is: paths start from that folder, and commands are tried there. */
  public record Here(Path folder, Surroundings surroundings, String host) {}

  private final Editor editor;
  private final Gate gate;
  private final Here here;

  private SettingsPages(Editor editor, Gate gate, Here here) {
    this.editor = editor;
    this.gate = gate;
    this.here = here;
  }

  public static Dialog open(Folders folders, Gate gate, Here here, Executor loop, Runnable redraw) {
    Editor editor = new Editor(folders, gate.controls(), loop, redraw);
    editor.followEdits();
    editor.pages.open(new ListPage("Settings", new SettingsPages(editor, gate, here)::rows));
    return editor.pages;
  }

  private List<Row> rows() {
    Row trial =
        opening(
            "Try a command",
            "",
            "See what each check says about a command. Nothing is run.",
            () -> new TrialPage(editor, gate, here).page());
    String error = editor.held().error();
    if (!error.isEmpty()) {
      return List.of(
          Row.action("A file cannot be used; read it again", error, editor::readAgain), trial);
    }
    Settings saved = editor.held().settings();
    Profile now = editor.controls.effectiveProfile();
    String dryRun = saved.dryRun() ? "off" : "on";
    ListPages lists = new ListPages(editor);
    int builtIn = NeverGroup.values().length - saved.policy().lifted().size();
    return List.of(
        opening(
            "Profile",
            saved.profile().title() + (now == saved.profile() ? "" : " (now " + now.title() + ")"),
            "The profile now and at each start. A floor can still raise it.",
            this::profiles),
        Row.of(
                "Dry Run at start",
                saved.dryRun() ? "on" : "off",
                "Judge and log every command, and run none. A change holds at once, too.")
            .onChoose(
                () ->
                    editor.save(
                        "dry-run at start: " + dryRun,
                        () -> editor.config.setDryRun(!saved.dryRun()))),
        opening(
            "Hosts",
            count(total(Pack::hosts)),
            "A floor, a ring and a label for panes connected to matching hosts.",
            new HostPages(editor)::list),
        opening(
            "Packs",
            count(editor.held().packs().size()),
            "Files of rules that a team hands out. They can only tighten.",
            new PackPages(editor, here.folder())::list),
        opening(
            "Never allowed",
            builtIn + " built in, " + count(total(Pack::never)) + " added",
            "What does not run under any profile or approval.",
            () -> lists.texts(Listed.NEVER)),
        opening(
            "Always ask",
            count(total(Pack::alwaysAsk)) + " added",
            "What waits for a person, whatever the profile or mode.",
            () -> lists.texts(Listed.ALWAYS_ASK)),
        opening(
            "Protected types",
            editor.held().protectedTypes().isEmpty()
                ? count(total(Pack::protectedTypes))
                : String.join(", ", editor.held().protectedTypes()),
            "Files that an agent may not read.",
            lists::protectedTypes),
        trial);
  }

  private Row opening(String name, String value, String help, Supplier<Page> page) {
    return Row.of(name, value, help).onChoose(() -> editor.pages.open(page.get()));
  }

  private int total(Function<Pack, List<?>> part) {
    List<Pack> packs = editor.held().settings().policy().packs();
    return packs.stream().map(part).mapToInt(List::size).sum();
  }

  private static String count(int number) {
    return number == 0 ? "none" : String.valueOf(number);
  }

  private Page profiles() {
    return new ListPage("Profile", () -> Arrays.stream(Profile.values()).map(this::row).toList())
        .selecting(editor.held().settings().profile().ordinal());
  }

  private Row row(Profile profile) {
    Profile floor = editor.held().settings().policy().floor();
    String mark = profile == editor.held().settings().profile() ? "● " : "  ";
    String raised = floor.stricterThan(profile) ? "; a floor raises it to " + floor.title() : "";
    return Row.of(mark + profile.title(), "", "It " + profile.meaning() + raised + ".")
        .onChoose(
            () ->
                editor.saveAndLeave(
                    "profile at start: " + profile.word(),
                    () -> {
                      editor.config.setProfile(profile);
                      // The file may say so already, while the menu has chosen another since.
                      editor.controls.setProfile(profile);
                    }));
  }
}
