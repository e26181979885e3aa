package dev.gatemux.tui.verbs;

import dev.gatemux.gate.config.Workspace;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.tui.verbs.syntax.VerbException;
import dev.gatemux.tui.workspace.Opening;
import dev.gatemux.tui.workspace.Restore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The {@code restore} verb, and the notice that offers it. */
final class RestoreVerbs {
  private static final String VERB = "restore";

  private RestoreVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            VERB,
            "[-dlx] [session-name]",
            "Bring back the sessions that a reboot or a crash ended; -l lists, -x dismisses them",
            call -> call.after(call.server().restore().read(), _ -> restore(call))));
  }

  /** Tells a client that has just attached what is on offer. */
  static void offer(Server server, Viewer viewer) {
    var _ = server.restore().read().thenRunAsync(() -> tell(server, viewer), server.loop());
  }

  private static void tell(Server server, Viewer viewer) {
    if (!server.clients().has(viewer) || viewer.readOnly()) {
      return;
    }
    List<String> lines = new ArrayList<>(server.restore().takeTroubles());
    List<Restore.Offer> offers = server.restore().offers();
    if (!offers.isEmpty()) {
      String key =
          server.keys().table(KeyTables.PREFIX).values().stream()
              .filter(binding -> binding.commands().stream().anyMatch(RestoreVerbs::restores))
              .map(binding -> viewer.session().options().text(Option.PREFIX) + " " + binding.key())
              .findFirst()
              .map(keys -> keys + " or ")
              .orElse("");
      int panes = offers.stream().mapToInt(offer -> offer.workspace().paneCount()).sum();
      lines.addFirst(
          ("Restore " + count(offers.size(), "session") + " (" + count(panes, "pane") + ")")
              + (" from last time? " + key + ":restore does; :restore -x dismisses"));
    }
    if (!lines.isEmpty()) {
      viewer.message(String.join("\n", lines));
    }
  }

  /** After a reboot, {@code attach} is the first thing that people try. */
  static void refuseAttach(Call call) {
    boolean offer = !call.server().restore().offers().isEmpty();
    throw new VerbException(
        "no sessions" + (offer ? "; `gatemux restore` brings back those from last time" : ""));
  }

  private static boolean restores(Command command) {
    return command.verb().name().equals(VERB) && !command.arguments().has('x');
  }

  private static void restore(Call call) throws IOException {
    Restore restore = call.server().restore();
    restore.takeTroubles().forEach(call.run()::warn);
    List<Restore.Offer> chosen =
        restore.offers().stream()
            .filter(offer -> call.operands().stream().allMatch(offer.workspace().name()::equals))
            .toList();
    if (call.has('l')) {
      chosen.forEach(offer -> call.print(summary(offer.workspace())));
      return;
    }
    if (chosen.isEmpty()) {
      throw new VerbException("Nothing to restore");
    }
    if (call.has('x')) {
      restore.withdraw(chosen);
    } else {
      bringBack(call, chosen);
    }
    call.after(restore.written(), _ -> {});
  }

  private static void bringBack(Call call, List<Restore.Offer> chosen) throws IOException {
    List<Session> sessions = new ArrayList<>();
    for (Restore.Offer offer : chosen) {
      String name = freeName(call.server().sessions(), offer.workspace().name());
      Opening opening = WorkspaceVerbs.build(call, offer.workspace(), name);
      opening.placeLines();
      sessions.add(opening.session());
      call.server().restore().withdraw(List.of(offer));
    }
    WorkspaceVerbs.goTo(call, sessions.getFirst());
    if (call.run().caller() instanceof Viewer viewer) {
      viewer.message("Restored " + count(sessions.size(), "session") + "; nothing was run");
    }
  }

  private static String freeName(Sessions sessions, String saved) {
    String wanted = SessionVerbs.validName(saved.isEmpty() ? "restored" : saved);
    String name = wanted;
    for (int copy = 2; sessions.named(name) != null; copy++) {
      name = wanted + "-" + copy;
    }
    return name;
  }

  private static String summary(Workspace workspace) {
    String windows = count(workspace.windows().size(), "window");
    return Visible.text(workspace.name() + ": " + windows + ", ")
        + count(workspace.paneCount(), "pane");
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
