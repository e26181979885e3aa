package dev.gatemux.tui.verbs;

import dev.gatemux.gate.passage.Controls;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Verbs that steer the gate. Anyone may tighten it; only a person's own key press loosens it. */
final class GateVerbs {
  private GateVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb("profile", "[name]", "Show or set the Safety Profile", GateVerbs::profile),
        new Verb("dry-run", "[on|off|toggle]", "Show or set Dry Run", GateVerbs::dryRun),
        new Verb(
            "choose-profile",
            "[-t target-client]",
            "Choose the Safety Profile from a menu",
            GateVerbs::chooseProfile),
        new Verb(
            "settings", "", "Edit hosts, packs and lists, or try a command", GateVerbs::settings),
        new Verb(
            "choose-backup",
            "[-t target-client]",
            "Inspect, restore or delete a backup",
            call -> call.viewer('t').open(Viewer.Panel.BACKUPS)),
        new Verb(
            "show-risk",
            "[-t target-client]",
            "Show what the line being typed, or the last one, puts at risk",
            call -> call.viewer('t').open(Viewer.Panel.RISK)),
        new Verb(
            "choose-link",
            "[-t target-client]",
            "Choose a link on screen, and take it to the link gate",
            call -> call.viewer('t').open(Viewer.Panel.LINKS)),
        new Verb(
            "show-log",
            "[-t target-client]",
            "Show the security log",
            call -> call.viewer('t').open(Viewer.Panel.LOG)),
        new Verb(
            "next-question",
            "[-t target-client]",
            "Go to the next pane that waits for an answer",
            GateVerbs::nextQuestion),
        new Verb(
            "clear-host",
            "[-t target-pane]",
            "Say that an onward hop, shown with a ?, has ended",
            GateVerbs::clearHost));
  }

  private static void profile(Call call) {
    Controls controls = call.server().gate().controls();
    if (call.operands().isEmpty()) {
      call.print(controls.effectiveProfile().word());
      return;
    }
    String name = call.operands().getFirst();
    Profile profile =
        Profile.named(name)
            .orElseThrow(() -> usage(name, "personal, work, production or locked-down"));
    if (call.run().byPerson()) {
      controls.setProfile(profile);
    } else {
      awaitPerson(call, controls.requestProfile(profile), "Lowering the profile");
    }
  }

  /** The menu takes keys at once, so a script could open it under someone who is typing. */
  private static void chooseProfile(Call call) {
    requirePerson(call, "The profile menu opens only by a key: press the prefix, then P");
    call.viewer('t').open(Viewer.Panel.PROFILES);
  }

  private static void dryRun(Call call) {
    Controls controls = call.server().gate().controls();
    if (call.operands().isEmpty()) {
      call.print(controls.dryRun() ? "on" : "off");
      return;
    }
    boolean on =
        switch (call.operands().getFirst()) {
          case "on" -> true;
          case "off" -> false;
          case "toggle" -> !controls.dryRun();
          case String other -> throw usage(other, "on or off");
        };
    if (call.run().byPerson()) {
      controls.setDryRun(on);
    } else {
      awaitPerson(call, controls.requestDryRun(on), "Turning Dry Run off");
    }
  }

  static void requirePerson(Call call, String otherwise) {
    if (!call.run().byPerson()) {
      throw new VerbException(Clearance.NOT_CONFIRMED, otherwise);
    }
  }

  static VerbException usage(String given, String choices) {
    return new VerbException(2, "unknown value: " + given + "; choose " + choices);
  }

  static void awaitPerson(Call call, CompletableFuture<Boolean> set, String what) {
    boolean alone = call.server().clients().toAsk(null) == null;
    if (alone && !set.isDone()) {
      // With nobody attached, nothing else that waits could be answered either.
      Controls controls = call.server().gate().controls();
      while (!set.isDone()) {
        controls.waiting().ifPresent(Controls.Loosening::refuse);
      }
    }
    call.after(
        set,
        approved -> {
          if (!approved) {
            throw new VerbException(
                Clearance.NOT_CONFIRMED,
                what + (alone ? " takes a key press, and nobody is attached" : " was declined"));
          }
        });
  }

  private static void nextQuestion(Call call) {
    Viewer viewer = call.viewer('t');
    List<Tile> tiles = call.server().sessions().tiles();
    int here = tiles.indexOf(viewer.session().current().active());
    for (int step = 1; step <= tiles.size(); step++) {
      Tile tile = tiles.get((here + step) % tiles.size());
      if (tile.pane().question().isPresent() || call.server().agents().proposesIn(tile)) {
        tile.window().select(tile);
        tile.window().session().select(tile.window());
        call.server().clients().switchTo(viewer, tile.window().session());
        return;
      }
    }
    throw new VerbException("No pane waits for an answer");
  }

  /** Opened by a program, it would take what a person types for their pane as edits. */
  private static void settings(Call call) {
    requirePerson(call, "Settings open only by a key: press the prefix, then S");
    call.viewer('t').open(Viewer.Panel.SETTINGS);
  }

  private static void clearHost(Call call) {
    requirePerson(call, "Clearing a host lowers its floor, and takes a key press");
    call.tile().pane().clearUnsureHost();
  }
}
