package dev.gatemux.tui.view;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.LogViewer;
import dev.gatemux.tui.dialog.Pager;
import dev.gatemux.tui.dialog.Prompt;
import dev.gatemux.tui.dialog.YesNo;
import dev.gatemux.tui.frame.Display;
import dev.gatemux.tui.frame.OuterTerminal;
import dev.gatemux.tui.verbs.Viewer;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * One attached client. It knows no descriptor: the server gives it input and sizes, it asks for a
 * redraw, and the server takes a frame whenever the terminal has room for one. {@link Router}
 * decides where input goes, {@link Overlays} what is open, and {@link Compositor} what shows.
 */
public final class View implements Viewer {
  /** The most columns, and rows, of a terminal that are used. */
  public static final int MAX_SIZE = 2000;

  /**
   * A client that is smaller still sees part of a window of this size. Passing through one or two
   * columns would push the scrollback out, and has killed bash with a division by zero.
   */
  private static final int MIN_WINDOW_COLS = 20;

  private static final int MIN_WINDOW_ROWS = 5;

  private final Views views;
  private final Client client;
  private final Link link;
  private final Overlays overlays;
  private final Compositor compositor;
  private final Router router;
  private final Badge badge;
  private final Sidebars sidebars;
  private Session session;
  private Viewport viewport;
  private boolean strip;
  private boolean closed;

  /** The server's side of a view. */
  public interface Link {
    /** A frame is due. An urgent one answers a key, and should not wait for the next tick. */
    void redraw(boolean urgent);

    /** The terminal has answered {@link OuterTerminal#queryStatus}. */
    default void answered() {}

    /** The client should give its terminal back. */
    void detached(String why);
  }

  View(Views views, Session session, Client client, int cols, int rows, Link link) {
    this.views = views;
    this.session = session;
    this.client = client;
    this.link = link;
    strip = session.options().flag(Option.STATUS);
    viewport = viewport(cols, rows);
    Theme theme = new Theme(Display.of(client.environment()));
    sidebars = new Sidebars(views, this, theme);
    overlays = new Overlays(views, this, theme);
    badge = new Badge(views, this, overlays);
    compositor = new Compositor(views, this, overlays, theme);
    router = new Router(views, this, overlays, compositor);
  }

  /** Says what the profile does and how to get help and leave, until the first line. */
  public void welcome() {
    overlays.welcome();
  }

  /** Takes bytes from the client's terminal. */
  public void input(byte[] bytes, int offset, int length) {
    if (!closed) {
      router.feed(bytes, offset, length);
    }
  }

  public void resize(int cols, int rows) {
    if (!closed) {
      viewport = viewport(cols, rows);
      views.verbs().resized(this);
      refresh();
    }
  }

  /** The next frame's bytes, all of which must be sent. The first sets the terminal up. */
  public byte[] frame(Extent extent) {
    if (closed) {
      return new byte[0];
    }
    if (strip != session.options().flag(Option.STATUS)) {
      strip = !strip;
      resize(cols(), rows());
    }
    router.followFocus();
    return compositor.frame(extent);
  }

  /** Whether a frame now would only flicker, because the focused shell is about to draw again. */
  public boolean midEnter() {
    return !closed && active().pane().midEnter();
  }

  /** Ends the view. What it alone was asking is cancelled; a pane's question waits for another. */
  public void close() {
    if (!closed) {
      closed = true;
      List.<Runnable>of(
              router::close, compositor::close, overlays::close, badge::close, sidebars::close)
          .forEach(views.loop()::guarded);
      views.closed(this);
    }
  }

  @Override
  public String name() {
    return client.name();
  }

  @Override
  public int cols() {
    return viewport.screen().cols();
  }

  @Override
  public int rows() {
    return viewport.screen().rows();
  }

  @Override
  public int windowCols() {
    return Math.max(MIN_WINDOW_COLS, viewport.windowCols());
  }

  @Override
  public int windowRows() {
    return Math.max(MIN_WINDOW_ROWS, viewport.windowRows());
  }

  @Override
  public boolean readOnly() {
    return client.readOnly();
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public void switchTo(Session session) {
    this.session = session;
    changed();
  }

  @Override
  public void detach(String reason) {
    if (!closed) {
      close();
      link.detached(reason);
    }
  }

  @Override
  public void refresh() {
    compositor.forget();
    changed();
  }

  @Override
  public void message(String text) {
    overlays.notice(text);
  }

  @Override
  public void showText(List<String> lines) {
    open(new Pager("Output", String.join("\n", lines)));
  }

  @Override
  public void copy(String text) {
    compositor.send(OuterTerminal.clipboard(text));
    redraw(true);
  }

  @Override
  public void open(Panel panel) {
    Panels panels = new Panels(views, this);
    switch (panel) {
      case COMMAND_PROMPT -> open(panels.commandPrompt());
      case SESSIONS -> open(new Chooser(views, this).sessions());
      case WINDOWS -> open(new Chooser(views, this).windows());
      case BUFFERS -> panels.buffers().ifPresentOrElse(this::open, () -> message("no buffers"));
      case PANE_NUMBERS -> overlays.showNumbers();
      case SETTINGS -> open(panels.settings());
      case KEYS -> open(panels.keys());
      case LINKS -> new Links(views, this).pick();
      case BACKUPS -> new BackupChooser(views, this).open();
      case REVIEW -> new Reviews(views, this).open();
      case RUNBOOK -> sidebars.toggleFocus();
      case RISK -> badge.openPopover();
      case LOG -> open(new LogViewer(new SecurityLog(views, this)));
      case PROFILES -> open(panels.profiles());
    }
  }

  @Override
  public CompletableFuture<Optional<String>> prompt(String label, String initial) {
    CompletableFuture<Optional<String>> line = new CompletableFuture<>();
    open(
        new Prompt(
            label,
            initial,
            new ArrayList<>(),
            _ -> List.of(),
            text -> line.complete(Optional.ofNullable(text))));
    return line;
  }

  @Override
  public CompletableFuture<Boolean> confirm(String question) {
    CompletableFuture<Boolean> yes = new CompletableFuture<>();
    open(new YesNo(question, yes::complete));
    return yes;
  }

  @Override
  public CompletableFuture<Answer> ask(Decision decision) {
    return overlays.ask(decision);
  }

  /** Tells the person, and the server's log, of a part that a fault of ours has closed. */
  void failed(String part, Throwable fault) {
    views.loop().report(fault);
    message(part + " failed and was closed: " + fault);
  }

  void open(Dialog dialog) {
    overlays.open(dialog);
  }

  Map<String, String> environment() {
    return client.environment();
  }

  Window window() {
    return session.current();
  }

  Tile active() {
    return window().active();
  }

  Badge badge() {
    return badge;
  }

  Sidebars sidebars() {
    return sidebars;
  }

  Viewport viewport() {
    return viewport;
  }

  boolean closed() {
    return closed;
  }

  /** Runs a verb as this client's own key press would. */
  void run(String... argv) {
    run(List.of(argv));
  }

  void run(List<String> argv) {
    var _ = views.verbs().run(argv, this);
  }

  /** Something other than a pane's cells may look different. */
  void changed() {
    compositor.chromeChanged();
    badge.stir();
    overlays.staleIfLive();
    redraw(router.answersKey());
  }

  void output(Tile tile) {
    if (tile.equals(active())) {
      badge.stir();
    }
    if (overlays.staleIfLive()) {
      redraw(false);
    }
    if (tile.window().equals(window())) {
      redraw(tile.equals(active()) && router.takeEcho());
    }
  }

  void answered() {
    link.answered();
  }

  void ring() {
    compositor.ring();
    redraw(false);
  }

  void redraw(boolean urgent) {
    if (!closed) {
      link.redraw(urgent);
    }
  }

  private Viewport viewport(int cols, int rows) {
    return new Viewport(Math.clamp(cols, 1, MAX_SIZE), Math.clamp(rows, 1, MAX_SIZE), strip);
  }
}
