package dev.gatemux.tui.verbs;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.layout.Direction;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.verbs.format.Match;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds what {@code session:window.pane} means, by tmux's rules. A bare word is tried as the kind
 * of thing that the verb wants, then as each larger kind.
 */
final class Targets {
  enum Kind {
    SESSION,
    WINDOW,
    PANE
  }

  /** Where a window is to go. The index is {@link #ANY} if only a session was named. */
  record Place(Session session, int index) {
    static final int ANY = -1;
  }

  /** A target's three parts, each empty if left out. */
  private record Parts(String session, String window, String pane, boolean colon, boolean dot) {
    static Parts of(String text, Kind kind) {
      int colon = text.indexOf(':');
      int dot = text.indexOf('.', colon + 1);
      if (colon < 0 && dot < 0) {
        Kind meant =
            switch (text.isEmpty() ? ' ' : text.charAt(0)) {
              case '$' -> text.length() > 1 ? Kind.SESSION : kind;
              case '@' -> Kind.WINDOW;
              case '%' -> Kind.PANE;
              default -> kind;
            };
        return new Parts(
            meant == Kind.SESSION ? text : "",
            meant == Kind.WINDOW ? text : "",
            meant == Kind.PANE ? text : "",
            false,
            false);
      }
      return new Parts(
          colon < 0 ? "" : text.substring(0, colon),
          text.substring(colon + 1, dot < 0 ? text.length() : dot),
          dot < 0 ? "" : text.substring(dot + 1),
          colon >= 0,
          dot >= 0);
    }
  }

  private static final int MAX_DIGITS = 9;

  private final Sessions sessions;
  private final @Nullable Tile current;

  Targets(Sessions sessions, @Nullable Tile current) {
    this.sessions = sessions;
    this.current = current;
  }

  Tile find(String text, Kind kind) {
    if (text.equals("~") || text.equals("{marked}")) {
      return found(sessions.marked(), "no marked target");
    }
    if (text.equals("=") || text.equals("{mouse}")) {
      throw new VerbException("no mouse target");
    }
    Parts parts = Parts.of(text, kind);
    boolean inSession = !parts.session.isEmpty();
    Tile start = inSession ? session(parts).current().active() : current();
    if (!parts.window.isEmpty()) {
      Window window = window(start.window().session(), parts.window, inSession, !parts.colon);
      start = found(window, "can't find window: " + plain(parts.window)).active();
    }
    if (parts.pane.isEmpty()) {
      return start;
    }
    Tile tile = pane(start, parts.pane);
    if (tile == null && !parts.dot) {
      Window window = window(start.window().session(), parts.pane, false, true);
      tile = window == null ? null : window.active();
    }
    boolean strayed =
        tile != null
            && ((!parts.window.isEmpty() && !tile.window().equals(start.window()))
                || (inSession && !tile.window().session().equals(start.window().session())));
    return found(strayed ? null : tile, "can't find pane: " + parts.pane);
  }

  /** A window's index, which need not be in use. */
  Place place(String text) {
    Parts parts = Parts.of(text, Kind.WINDOW);
    if (!parts.pane.isEmpty()) {
      throw new VerbException("can't specify pane here");
    }
    boolean inSession = !parts.session.isEmpty();
    Session session = inSession ? session(parts) : current().window().session();
    if (parts.window.isEmpty()) {
      return new Place(session, Place.ANY);
    }
    Integer offset = offset(parts.window);
    int index = offset != null ? session.current().index() + offset : number(plain(parts.window));
    if (index >= 0) {
      return new Place(session, index);
    }
    Window window = offset != null ? null : window(session, parts.window, inSession, false);
    if (window != null) {
      return new Place(window.session(), window.index());
    }
    Session named = parts.colon ? null : session(parts.window);
    return new Place(found(named, "can't find window: " + plain(parts.window)), Place.ANY);
  }

  private Tile current() {
    return found(current, "no current target");
  }

  private Session session(Parts parts) {
    return found(session(parts.session), "can't find session: " + plain(parts.session));
  }

  private @Nullable Session session(String word) {
    return word.startsWith("$")
        ? byId(sessions.all(), Session::id, word)
        : byName(sessions.all(), Session::name, word);
  }

  private @Nullable Window window(
      Session session, String word, boolean confined, boolean orSession) {
    if (word.startsWith("@")) {
      return byId(confined ? session.windows() : sessions.windows(), Window::id, word);
    }
    Integer offset = offset(word);
    Window window =
        switch (word) {
          case "!", "{last}" -> session.last();
          case "^", "{start}" -> session.windows().getFirst();
          case "$", "{end}" -> session.windows().getLast();
          default ->
              offset != null
                  ? session.after(session.current(), offset)
                  : session.window(number(plain(word)));
        };
    if (window == null) {
      window = byName(session.windows(), Window::name, word);
    }
    Session named = window == null && orSession ? session(word) : null;
    return named == null ? window : named.current();
  }

  private @Nullable Tile pane(Tile start, String word) {
    if (word.startsWith("%")) {
      return byId(sessions.tiles(), Tile::id, word);
    }
    Window window = start.window();
    Integer offset = offset(word);
    if (offset != null) {
      return window.after(window.active(), offset);
    }
    return switch (word) {
      case "!", "{last}" -> window.last();
      case "{up-of}" -> window.beside(window.active(), Direction.UP);
      case "{down-of}" -> window.beside(window.active(), Direction.DOWN);
      case "{left-of}" -> window.beside(window.active(), Direction.LEFT);
      case "{right-of}" -> window.beside(window.active(), Direction.RIGHT);
      default ->
          number(word) >= 0
              ? only(window.tiles(), tile -> tile.index() == number(word))
              : atSide(window, word.replace("{", "").replace("}", ""));
    };
  }

  private static @Nullable Tile atSide(Window window, String side) {
    if (!List.of(
            "top",
            "bottom",
            "left",
            "right",
            "top-left",
            "top-right",
            "bottom-left",
            "bottom-right")
        .contains(side)) {
      return null;
    }
    int x = side.contains("left") ? 0 : side.contains("right") ? window.cols() : window.cols() / 2;
    int y = side.contains("top") ? 0 : side.contains("bottom") ? window.rows() : window.rows() / 2;
    return only(
        window.visible(),
        tile -> {
          Area area = tile.area();
          return x >= area.x() && x <= area.right() && y >= area.y() && y <= area.bottom();
        });
  }

  /** By its whole name; unless that starts with {@code =}, then by prefix, then as a glob. */
  private static <T> @Nullable T byName(List<T> all, Function<T, String> name, String word) {
    List<Predicate<String>> tests =
        List.of(plain(word)::equals, each -> each.startsWith(word), each -> Match.glob(word, each));
    for (Predicate<String> test : tests.subList(0, word.startsWith("=") ? 1 : tests.size())) {
      List<T> matches = all.stream().filter(each -> test.test(name.apply(each))).toList();
      if (!matches.isEmpty()) {
        return matches.size() == 1 ? matches.getFirst() : null;
      }
    }
    return null;
  }

  private static <T> @Nullable T byId(List<T> all, ToIntFunction<T> id, String word) {
    int wanted = number(word.substring(1));
    return only(all, each -> id.applyAsInt(each) == wanted);
  }

  private static <T> @Nullable T only(List<T> all, Predicate<T> test) {
    return all.stream().filter(test).findFirst().orElse(null);
  }

  private static @Nullable Integer offset(String word) {
    return switch (word) {
      case "+", "{next}" -> 1;
      case "-", "{previous}" -> -1;
      default -> {
        boolean signed = word.startsWith("+") || word.startsWith("-");
        yield signed && number(word.substring(1)) >= 0 ? Integer.valueOf(word) : null;
      }
    };
  }

  /** The number that the word is, or -1. */
  private static int number(String word) {
    boolean digits = word.chars().allMatch(c -> c >= '0' && c <= '9');
    return digits && !word.isEmpty() && word.length() <= MAX_DIGITS ? Integer.parseInt(word) : -1;
  }

  private static String plain(String word) {
    return word.startsWith("=") ? word.substring(1) : word;
  }

  static <T> T found(@Nullable T value, String otherwise) {
    if (value == null) {
      throw new VerbException(otherwise);
    }
    return value;
  }
}
