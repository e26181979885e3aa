package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.format.Format;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Verbs that attach, move and detach clients, and that put something on a client's screen. */
final class ClientVerbs {
  private static final String DETAILS =
      "[#{session_name}] #{window_index}:#{window_name}, current pane #{pane_index}"
          + " - (%H:%M %d-%b-%y)";

  private ClientVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "attach-session attach",
            "[-dEr] [-c working-directory] [-t target-session]",
            "Attach to a session; -d detaches its other clients, -r only watches",
            ClientVerbs::attach),
        new Verb(
            "detach-client detach",
            "[-a] [-s target-session] [-t target-client]",
            "Detach a client, leaving its session running",
            ClientVerbs::detach),
        new Verb(
            "switch-client switchc",
            "[-ElnpZ] [-c target-client] [-t target-session] [-T key-table]",
            "Show another session, or read the next key from another table",
            ClientVerbs::switchClient),
        new Verb(
            "refresh-client refresh",
            "[-S] [-t target-client]",
            "Draw a client afresh",
            call -> call.viewer('t').refresh()),
        new Verb(
            "display-message display",
            "[-lp] [-c target-client] [-d delay] [-F format] [-t target-pane] [message]",
            "Show a format on screen, or print it with -p",
            ClientVerbs::display),
        new Verb(
            "display-panes displayp",
            "[-b] [-t target-client]",
            "Show each pane's number; a digit then selects it",
            call -> call.viewer('t').open(Viewer.Panel.PANE_NUMBERS)),
        new Verb(
            "choose-tree",
            "[-swZ]",
            "Choose a window, or with -s a session",
            call ->
                call.viewer('t')
                    .open(call.has('s') ? Viewer.Panel.SESSIONS : Viewer.Panel.WINDOWS)),
        new Verb(
            "choose-buffer",
            "[-Z]",
            "Choose a buffer to paste",
            call -> call.viewer('t').open(Viewer.Panel.BUFFERS)),
        new Verb(
            "command-prompt",
            "[-b] [-I inputs] [-p prompts] [-t target-client] [-T prompt-type] [template]",
            "Ask for a command, or for the %% of a template",
            ClientVerbs::prompt),
        new Verb(
            "confirm-before confirm",
            "[-b] [-p prompt] [-t target-client] command",
            "Ask y or n before a command",
            ClientVerbs::confirm));
  }

  private static void attach(Call call) {
    List<Session> sessions = call.server().sessions().byRecency();
    if (sessions.isEmpty()) {
      call.after(call.server().restore().read(), _ -> RestoreVerbs.refuseAttach(call));
      return;
    }
    Tile target = call.tile();
    requireTerminal(call);
    Session session =
        call.has('t')
            ? select(call, target)
            : sessions.reversed().stream()
                .filter(each -> each.viewers() == 0)
                .findFirst()
                .orElse(sessions.getLast());
    if (call.has('c')) {
      session.setFolder(call.path(call.expand(call.value('c', ""), session.current().active())));
    }
    show(call, session, call.has('r'), call.has('d'));
  }

  /** The target's session, with its window and pane selected if it names those. */
  private static Session select(Call call, Tile tile) {
    tile.window().select(tile, call.has('Z'));
    tile.window().session().select(tile.window());
    return tile.window().session();
  }

  /** Attaches the caller to a session, or switches it there if it is attached already. */
  static void show(Call call, Session session, boolean readOnly, boolean alone) {
    requireTerminal(call);
    Clients clients = call.server().clients();
    Viewer own = call.run().viewer();
    if (alone) {
      clients.of(session).stream()
          .filter(other -> !other.equals(own))
          .forEach(other -> detach(clients, other));
    }
    updateEnvironment(call, session);
    if (own != null) {
      clients.switchTo(own, session);
    } else if (call.run().caller() instanceof CommandLine line) {
      Viewer viewer = line.attach(session, readOnly);
      clients.add(viewer, call.server());
      call.run().attached(viewer);
    }
    call.run().focus(session.current().active());
  }

  static CommandLine.@Nullable Size terminal(Call call) {
    return call.run().caller() instanceof CommandLine line ? line.terminal() : null;
  }

  static void requireTerminal(Call call) {
    if (call.run().viewer() != null) {
      return;
    }
    if (call.server().sessions().inside(call.run().environment()) != null) {
      throw new VerbException("sessions should be nested with care, unset $GATEMUX to force");
    }
    if (terminal(call) == null) {
      throw new VerbException("open terminal failed: not a terminal");
    }
  }

  /** Takes the variables that belong to a login, such as the ssh agent's, from the caller. */
  static void updateEnvironment(Call call, Session session) {
    if (call.has('E') || !(call.run().caller() instanceof CommandLine line)) {
      return;
    }
    for (String name : session.options().text(Option.UPDATE_ENVIRONMENT).split(" ", -1)) {
      String value = line.environment().get(name);
      if (value != null) {
        session.environment().set(name, value);
      } else if (!name.isEmpty()) {
        session.environment().hide(name);
      }
    }
  }

  private static void detach(Call call) {
    Clients clients = call.server().clients();
    if (call.has('s')) {
      clients.of(call.tile('s').window().session()).forEach(viewer -> detach(clients, viewer));
      return;
    }
    Viewer target = call.viewer('t');
    clients.all().stream()
        .filter(viewer -> viewer.equals(target) != call.has('a'))
        .forEach(viewer -> detach(clients, viewer));
  }

  private static void detach(Clients clients, Viewer viewer) {
    clients.detach(viewer, "detached (from session " + viewer.session().name() + ")");
  }

  private static void switchClient(Call call) {
    Viewer viewer = call.viewer('c');
    Clients.Client client = call.server().clients().get(viewer);
    String table = call.value('T');
    if (table != null) {
      client.keyboard.switchTo(call.server().keys().existing(table), call.run().byPerson());
      return;
    }
    List<Session> all = call.server().sessions().all();
    Session session;
    if (call.has('n') || call.has('p')) {
      int place = all.indexOf(viewer.session()) + (call.has('n') ? 1 : -1);
      session =
          Targets.found(
              all.size() == 1 ? null : all.get(Math.floorMod(place, all.size())),
              "can't find " + (call.has('n') ? "next" : "previous") + " session");
    } else if (call.has('l')) {
      Session last = client.lastSession;
      session =
          Targets.found(
              last != null && all.contains(last) ? last : null, "can't find last session");
    } else {
      session = select(call, call.tile());
    }
    call.server().clients().switchTo(viewer, session);
    call.run().focus(session.current().active());
  }

  private static void display(Call call) {
    if (call.has('F') && !call.operands().isEmpty()) {
      throw new VerbException("only one of -F or argument must be given");
    }
    String format = call.arguments().operand(0, call.value('F', DETAILS));
    Viewer viewer = call.has('c') ? call.viewer('c') : call.viewerIfAny();
    Tile tile =
        call.has('t') || !call.has('c') || viewer == null
            ? call.tileIfAny()
            : viewer.session().current().active();
    FormatVariables facts =
        call.has('c') ? new FormatVariables(call.server(), tile, viewer) : call.facts(tile);
    String text =
        call.has('l')
            ? format
            : Format.expandWithTime(format, facts, call.server().sessions().clock());
    if (call.has('p')) {
      call.print(text);
    } else if (viewer != null) {
      viewer.message(text);
    }
  }

  private static void prompt(Call call) {
    Viewer viewer = call.viewer('t');
    if (call.operands().isEmpty() && !call.has('I') && !call.has('p')) {
      viewer.open(Viewer.Panel.COMMAND_PROMPT);
      return;
    }
    String template = call.arguments().operand(0, "%1");
    String usual = call.operands().isEmpty() ? ":" : "(" + template.split("[ ,]", 2)[0] + ")";
    var labels = new ArrayList<>(List.of(call.value('p', usual).split(",", -1)));
    var inputs = new ArrayList<>(List.of(call.value('I', "").split(",", -1)));
    askEach(call, viewer, labels, inputs, template, new ArrayList<>());
  }

  private static void askEach(
      Call call,
      Viewer viewer,
      List<String> labels,
      List<String> inputs,
      String template,
      List<String> answers) {
    if (labels.isEmpty()) {
      ScriptVerbs.include(call, fill(template, answers));
      return;
    }
    Tile tile = viewer.session().current().active();
    String initial = inputs.isEmpty() ? "" : call.expand(inputs.removeFirst(), tile);
    call.afterOrLater(
        viewer.prompt(call.expand(labels.removeFirst(), tile), initial),
        (later, answer) -> {
          if (answer.isPresent()) {
            answers.add(answer.get());
            askEach(later, viewer, labels, inputs, template, answers);
          }
        });
  }

  /** {@code %1} is the first answer and {@code %%} the next unused; a further % escapes it. */
  private static String fill(String template, List<String> answers) {
    var out = new StringBuilder();
    int unused = 0;
    for (int at = 0; at < template.length(); at++) {
      char next = at + 1 < template.length() ? template.charAt(at + 1) : ' ';
      int index = template.charAt(at) != '%' ? -1 : next == '%' ? unused++ : next - '1';
      if (index < 0 || index >= answers.size()) {
        out.append(template.charAt(at));
        continue;
      }
      boolean escaped = template.startsWith("%", at + 2);
      at += escaped ? 2 : 1;
      for (char c : answers.get(index).toCharArray()) {
        out.append(escaped && "\"\\$;~".indexOf(c) >= 0 ? "\\" : "").append(c);
      }
    }
    return out.toString();
  }

  private static void confirm(Call call) {
    Viewer viewer = call.viewer('t');
    List<Command> commands = ScriptVerbs.read(call.server(), call.operands().getFirst());
    String first = commands.isEmpty() ? "" : commands.getFirst().verb().name();
    Tile tile = call.run().current();
    String question = call.expand(call.value('p', "Confirm '" + first + "'? (y/n)"), tile);
    call.afterOrLater(
        viewer.confirm(question),
        (later, yes) -> {
          if (!yes) {
            throw new VerbException("");
          }
          Run inner = later.run().nested(later.run().byPerson());
          if (tile != null) {
            // The question named this pane; if it has gone, no other may take its place.
            inner.focus(Targets.found(tile.ended() ? null : tile, "the pane has ended"));
          }
          later.include(inner, commands);
        });
  }
}
