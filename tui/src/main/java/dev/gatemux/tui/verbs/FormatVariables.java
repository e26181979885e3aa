package dev.gatemux.tui.verbs;

import dev.gatemux.gate.config.Machine;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Options;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.panes.vt.Capture;
import dev.gatemux.panes.vt.Modes;
import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.copy.CopyMode;
import dev.gatemux.tui.verbs.format.Facts;
import dev.gatemux.tui.verbs.syntax.Words;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of {@code #{…}} for one pane, with its window and session, and one client. */
final class FormatVariables implements Facts {
  private final Server server;
  private final @Nullable Tile tile;
  private final @Nullable Viewer viewer;
  private final Map<String, String> extra = new HashMap<>();

  FormatVariables(Server server, @Nullable Tile tile, @Nullable Viewer viewer) {
    this.server = server;
    this.tile = tile;
    this.viewer = viewer;
  }

  FormatVariables with(String name, String value) {
    var more = new FormatVariables(server, tile, viewer);
    more.extra.putAll(extra);
    more.extra.put(name, value);
    return more;
  }

  FormatVariables with(Buffers.Buffer buffer) {
    return with("buffer_name", buffer.name())
        .with("buffer_size", String.valueOf(buffer.size()))
        .with("buffer_sample", buffer.sample())
        .with("buffer_created", String.valueOf(buffer.created().getEpochSecond()));
  }

  @Override
  public @Nullable String value(String name) {
    Object value = extra.containsKey(name) ? extra.get(name) : option(name);
    if (value == null && tile != null) {
      value =
          name.startsWith("session_")
              ? ofSession(name, tile.window().session())
              : name.startsWith("window_") ? ofWindow(name, tile.window()) : ofPane(name, tile);
    }
    if (value == null && tile != null) {
      value = ofCopyMode(name, server.copyModes().of(tile));
    }
    if (value == null && viewer != null && server.clients().has(viewer)) {
      value = ofClient(name, viewer);
    }
    return switch (value != null ? value : ofServer(name)) {
      case null -> null;
      case Boolean flag -> flag ? "1" : "0";
      case Instant time -> String.valueOf(time.getEpochSecond());
      case Object other -> other.toString();
    };
  }

  @Override
  public List<FormatVariables> each(char kind) {
    Stream<Tile> tiles = Stream.empty();
    if (kind == 'S') {
      tiles = server.sessions().all().stream().map(session -> session.current().active());
    } else if (tile != null) {
      Window window = tile.window();
      tiles =
          kind == 'W'
              ? window.session().windows().stream().map(Window::active)
              : window.tiles().stream();
    }
    return tiles.map(each -> new FormatVariables(server, each, viewer)).toList();
  }

  @Override
  public List<String> screen() {
    return tile == null ? List.of() : Capture.screen(tile.pane().terminal()).lines().toList();
  }

  private @Nullable Object option(String name) {
    List<Options> levels =
        List.of(
            server.sessions().options(Option.Scope.SERVER),
            tile != null ? tile.options() : server.sessions().options(Option.Scope.WINDOW),
            tile != null
                ? tile.window().session().options()
                : server.sessions().options(Option.Scope.SESSION));
    for (Options level : levels) {
      String value = level.find(name);
      if (value != null) {
        Option option = Option.named(name);
        return option != null && option.type() == Option.Type.FLAG ? level.flag(option) : value;
      }
    }
    return null;
  }

  private static @Nullable Object ofCopyMode(String name, @Nullable CopyMode mode) {
    if (name.equals("pane_in_mode")) {
      return mode != null;
    }
    return mode == null ? null : name.equals("pane_mode") ? "copy-mode" : mode.variable(name);
  }

  private @Nullable Object ofServer(String name) {
    return switch (name) {
      case "pid" -> server.sessions().pid();
      case "socket_path" -> server.sessions().socket();
      case "version" -> server.version();
      case "start_time" -> server.started();
      case "server_sessions" -> server.sessions().all().size();
      case "buffer_name", "buffer_size", "buffer_sample", "buffer_created" -> {
        Buffers.Buffer top = server.buffers().find(null);
        yield top == null ? null : with(top).value(name);
      }
      case "host" -> Machine.hostName();
      case "host_short" -> Machine.hostName().split("\\.", 2)[0];
      case "safety_profile" -> server.gate().controls().effectiveProfile().word();
      case "dry_run" -> server.gate().controls().dryRun();
      default ->
          (tile != null ? tile.window().session().variables() : server.sessions().variables())
              .get(name);
    };
  }

  private @Nullable Object ofClient(String name, Viewer client) {
    Clients.Client known = server.clients().get(client);
    return switch (name) {
      case "client_name", "client_tty" -> client.name();
      case "client_width" -> client.cols();
      case "client_height" -> client.rows();
      case "client_session" -> client.session().name();
      case "client_last_session" -> known.lastSession == null ? null : known.lastSession.name();
      case "client_created" -> known.created;
      case "client_activity" -> known.used;
      case "client_readonly" -> client.readOnly();
      case "client_flags" -> client.readOnly() ? "attached,read-only" : "attached";
      case "client_key_table" -> known.keyboard.table();
      case "client_prefix" -> !known.keyboard.table().equals(KeyTables.ROOT);
      default -> null;
    };
  }

  private @Nullable Object ofSession(String name, Session session) {
    Tile marked = server.sessions().marked();
    return switch (name) {
      case "session_id" -> "$" + session.id();
      case "session_name" -> session.name();
      case "session_path" -> session.folder();
      case "session_windows" -> session.windows().size();
      case "session_attached" -> session.viewers();
      case "session_many_attached" -> session.viewers() > 1;
      case "session_created" -> session.created();
      case "session_activity" -> session.used();
      case "session_last_attached" -> session.attached();
      case "session_attached_list" ->
          String.join(",", server.clients().of(session).stream().map(Viewer::name).toList());
      case "session_marked" -> marked != null && marked.window().session().equals(session);
      case "session_grouped" -> false;
      default -> null;
    };
  }

  private static @Nullable Object ofWindow(String name, Window window) {
    Session session = window.session();
    return switch (name) {
      case "window_id" -> "@" + window.id();
      case "window_index" -> window.index();
      case "window_name" -> {
        // A program can start without a word of output, and nothing polls for that.
        window.refreshName();
        yield window.name();
      }
      case "window_width" -> window.cols();
      case "window_height" -> window.rows();
      case "window_panes" -> window.tiles().size();
      case "window_layout" -> window.layout();
      case "window_flags" -> window.flags().replace("#", "##");
      case "window_raw_flags" -> window.flags();
      case "window_active" -> window.equals(session.current());
      case "window_last_flag" -> window.equals(session.last());
      case "window_start_flag" -> window.equals(session.windows().getFirst());
      case "window_end_flag" -> window.equals(session.windows().getLast());
      case "window_zoomed_flag" -> window.zoomed();
      case "window_activity_flag" -> window.activity();
      case "window_bell_flag" -> window.bell();
      case "window_visible_layout" -> window.visibleLayout();
      case "window_marked_flag" -> window.flags().contains("M");
      case "window_activity" -> window.used();
      case "window_active_clients" -> window.equals(session.current()) ? session.viewers() : 0;
      case "window_linked_sessions" -> 1;
      case "window_linked", "window_silence_flag" -> false;
      default -> null;
    };
  }

  private @Nullable Object ofPane(String name, Tile place) {
    Pane pane = place.pane();
    Terminal terminal = pane.terminal();
    Window window = place.window();
    Area area = place.area();
    return switch (name) {
      case "pane_id" -> "%" + place.id();
      case "pane_index" -> place.index();
      case "pane_active" -> place.equals(window.active());
      case "pane_last" -> place.equals(window.last());
      case "pane_marked" -> place.equals(server.sessions().marked());
      case "pane_marked_set" -> server.sessions().marked() != null;
      case "pane_width" -> area.cols();
      case "pane_height" -> area.rows();
      case "pane_left" -> area.x();
      case "pane_top" -> area.y();
      case "pane_right" -> area.right() - 1;
      case "pane_bottom" -> area.bottom() - 1;
      case "pane_at_left" -> area.x() == 0;
      case "pane_at_top" -> area.y() == 0;
      case "pane_at_right" -> area.right() == window.cols();
      case "pane_at_bottom" -> area.bottom() == window.rows();
      case "pane_title" -> title(place);
      case "pane_pid" -> pane.pid();
      case "pane_tty" -> pane.ttyName();
      case "pane_current_command" -> pane.currentCommand();
      case "pane_current_path" -> pane.folder();
      case "pane_start_path" -> place.launch().folder();
      case "pane_start_command" -> Words.join(place.launch().command());
      case "pane_dead" -> place.dead();
      case "pane_dead_status" -> place.dead() ? pane.exitStatus().orElseThrow() : null;
      case "pane_pipe" -> place.pipe() != null;
      case "pane_synchronized" -> place.options().flag(Option.SYNCHRONIZE_PANES);
      case "pane_input_off" -> place.inputOff();
      case "pane_hold" -> pane.holdState().name().toLowerCase(Locale.ROOT);
      case "pane_host" -> pane.host().orElse(null);
      case "keypad_flag" -> terminal.modes().applicationKeypad();
      case "keypad_cursor_flag" -> terminal.modes().applicationCursor();
      case "mouse_any_flag" -> terminal.modes().mouse() != Modes.Mouse.OFF;
      case "mouse_sgr_flag" -> terminal.modes().sgrMouse();
      case "active_window_index" -> window.session().current().index();
      case "last_window_index" -> window.session().windows().getLast().index();
      case "cursor_x" -> terminal.wrapPending() ? terminal.cols() : terminal.cursorX();
      case "cursor_y" -> terminal.cursorY();
      case "cursor_flag" -> terminal.cursorVisible();
      case "alternate_on" -> terminal.alternateScreen();
      case "history_size" -> terminal.historySize();
      case "history_limit" -> terminal.historyLimit();
      case "history_bytes" -> terminal.historyBytes();
      default -> null;
    };
  }

  private static String title(Tile tile) {
    return Optional.of(tile.ownTitle())
        .filter(title -> !title.isEmpty())
        .or(() -> Optional.of(tile.pane().terminal().title()).filter(title -> !title.isEmpty()))
        .orElseGet(Machine::hostName);
  }
}
