package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.verbs.format.Format;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/** Verbs that print one line for each thing, by a format ({@code -F}) and a filter ({@code -f}). */
final class ListVerbs {
  private static final String SESSION =
      "#{session_name}: #{session_windows} windows (created #{t:session_created})"
          + "#{?session_attached, (attached),}";
  private static final String WINDOW =
      "#{window_index}: #{window_name}#{window_raw_flags} (#{window_panes} panes)"
          + " [#{window_width}x#{window_height}] ";
  private static final String PANE =
      "#{pane_index}: [#{pane_width}x#{pane_height}]"
          + " [history #{history_size}/#{history_limit}, #{history_bytes} bytes]"
          + " #{pane_id}#{?pane_active, (active),}#{?pane_dead, (dead),}";
  private static final String CLIENT =
      "#{client_name}: #{session_name} [#{client_width}x#{client_height}] (#{client_flags})";
  private static final String BUFFER = "#{buffer_name}: #{buffer_size} bytes: \"#{buffer_sample}\"";
  private static final String COMMAND =
      "#{command_list_name}#{?command_list_alias, (#{command_list_alias}),} #{command_list_usage}";

  private ListVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "list-sessions ls",
            "[-F format] [-f filter]",
            "List sessions",
            call -> tiles(call, SESSION, sessions(call).map(each -> each.current().active()))),
        new Verb(
            "list-windows lsw",
            "[-a] [-F format] [-f filter] [-t target-session]",
            "List a session's windows, or with -a all",
            ListVerbs::windows),
        new Verb(
            "list-panes lsp",
            "[-as] [-F format] [-f filter] [-t target-window]",
            "List a window's panes; -s a session's, -a all",
            ListVerbs::panes),
        new Verb(
            "list-clients lsc",
            "[-F format] [-f filter] [-t target-session]",
            "List attached clients",
            ListVerbs::clients),
        new Verb(
            "list-buffers lsb",
            "[-F format] [-f filter]",
            "List paste buffers",
            ListVerbs::buffers),
        new Verb(
            "list-commands lscm", "[-F format] [command]", "List the verbs", ListVerbs::commands));
  }

  private static Stream<Session> sessions(Call call) {
    return call.server().sessions().all().stream();
  }

  private static void windows(Call call) {
    if (call.has('a')) {
      tiles(
          call,
          "#{session_name}:" + WINDOW,
          call.server().sessions().windows().stream().map(Window::active));
    } else {
      String format = WINDOW + "[layout #{window_layout}] #{window_id}#{?window_active, (active),}";
      tiles(call, format, call.session().windows().stream().map(Window::active));
    }
  }

  private static void panes(Call call) {
    if (call.has('a')) {
      tiles(
          call,
          "#{session_name}:#{window_index}." + PANE,
          call.server().sessions().tiles().stream());
    } else if (call.has('s')) {
      tiles(call, "#{window_index}." + PANE, call.session().tiles().stream());
    } else {
      tiles(call, PANE, call.window().tiles().stream());
    }
  }

  private static void clients(Call call) {
    Server server = call.server();
    List<Viewer> viewers =
        call.has('t') ? server.clients().of(call.session()) : server.clients().all();
    print(
        call,
        CLIENT,
        viewers.stream()
            .map(each -> new FormatVariables(server, each.session().current().active(), each)));
  }

  private static void buffers(Call call) {
    print(call, BUFFER, call.server().buffers().all().stream().map(call.facts(null)::with));
  }

  private static void commands(Call call) {
    Table table = call.server().table();
    List<Verb> verbs =
        call.operands().isEmpty() ? table.verbs() : List.of(table.find(call.operands().getFirst()));
    print(
        call,
        COMMAND,
        verbs.stream()
            .map(
                verb ->
                    call.facts(null)
                        .with("command_list_name", verb.name())
                        .with("command_list_alias", verb.alias())
                        .with("command_list_usage", verb.usage())));
  }

  private static void tiles(Call call, String format, Stream<Tile> tiles) {
    print(call, format, tiles.map(call::facts));
  }

  private static void print(Call call, String usual, Stream<FormatVariables> items) {
    Clock clock = call.server().sessions().clock();
    items
        .filter(facts -> Format.isTrue(Format.expand(call.value('f', "1"), facts, clock)))
        .forEach(facts -> call.print(Format.expand(call.value('F', usual), facts, clock)));
  }
}
