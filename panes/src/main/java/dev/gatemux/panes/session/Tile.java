package dev.gatemux.panes.session;

import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.layout.Beside;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.vt.Modes;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A pane's place in a window. It keeps its id and options when its program is started again. */
public final class Tile {
  /** Takes a copy of a pane's output, on the server's thread. */
  public interface Pipe {
    void write(byte[] output);

    void close();
  }

  private final Sessions sessions;
  private final int id;
  private final Options options = new Options(null);
  private Launch launch;
  private Pane pane;
  private @Nullable Window window;
  private IntConsumer onExit = _ -> {};
  private String ownTitle = "";
  private @Nullable Pipe pipe;
  private boolean inputOff;
  private boolean sharesPlace;
  private boolean ended;

  Tile(Sessions sessions, int id, Session session, Launch launch, int cols, int rows)
      throws IOException {
    this.sessions = sessions;
    this.id = id;
    this.launch = launch;
    pane = sessions.start(id, session, launch, cols, rows, new Events());
  }

  public int id() {
    return id;
  }

  public Pane pane() {
    return pane;
  }

  public Launch launch() {
    return launch;
  }

  public Options options() {
    return options;
  }

  public Window window() {
    return Objects.requireNonNull(window, "the pane is in no window yet");
  }

  public int index() {
    return window().tiles().indexOf(this) + window().options().number(Option.PANE_BASE_INDEX);
  }

  /** Where it is drawn: the whole window while it is zoomed. */
  public Area area() {
    return within(window().area(this));
  }

  /** The part of its place that it has given up to a runbook. */
  public @Nullable Area aside() {
    return sharesPlace ? Beside.within(window().area(this)).aside() : null;
  }

  public void makeRoomAside(boolean wanted) {
    sharesPlace = wanted;
    if (!ended) {
      pane.resize(area().cols(), area().rows());
      sessions.changed();
    }
  }

  private Area within(Area place) {
    return sharesPlace ? Beside.within(place).pane() : place;
  }

  public Area unzoomedArea() {
    return window().unzoomedArea(this);
  }

  /** The title that a user gave it, or nothing. */
  public String ownTitle() {
    return ownTitle;
  }

  public void setTitle(String title) {
    ownTitle = Visible.text(title);
    sessions.changed();
  }

  /** Sends keys to the pane, and to those that are synchronized with it. */
  public CompletableFuture<Fate> input(byte[] keys, Author author) {
    return window().broadcast().send(this, keys, author, false);
  }

  /** As {@link #input}, for a paste. */
  public CompletableFuture<Fate> paste(byte[] text, Author author) {
    return window().broadcast().send(this, text, author, true);
  }

  /** As {@link #paste}, with no brackets. */
  public CompletableFuture<Fate> pasteBare(byte[] text, Author author) {
    return syncGroup().size() < 2 ? pane().pasteBare(text, author) : input(text, author);
  }

  /** The panes that this one's input goes to, itself included; none unless it is synchronized. */
  public List<Tile> syncGroup() {
    List<Tile> members = wantsSync() ? window().broadcast().members() : List.of();
    return members.contains(this) ? members : List.of();
  }

  /** The modes to spell keys by: where they are shared, the plainest of any pane. */
  public Modes keyModes() {
    Modes plainest = pane.terminal().modes();
    for (Tile tile : syncGroup()) {
      Modes modes = tile.pane.terminal().modes();
      plainest = modes.modifyOtherKeys() < plainest.modifyOtherKeys() ? modes : plainest;
    }
    return plainest;
  }

  /** Whether it takes part in its window's synchronized input. */
  public boolean wantsSync() {
    return options.flag(Option.SYNCHRONIZE_PANES) && !inputOff && !ended && !dead();
  }

  public boolean inputOff() {
    return inputOff;
  }

  public void setInputOff(boolean off) {
    inputOff = off;
  }

  public @Nullable Pipe pipe() {
    return pipe;
  }

  /** Closes the pipe that there is, and sends further output to this one. */
  public void setPipe(@Nullable Pipe next) {
    if (pipe != null) {
      pipe.close();
    }
    pipe = next;
    pane.tap(next == null ? null : next::write);
  }

  /** Whether its program has ended while the pane remains. */
  public boolean dead() {
    return pane.exitStatus().isPresent();
  }

  /** Whether it has been closed. */
  public boolean ended() {
    return ended;
  }

  /** Gives the exit code of the present program, should it end by itself. */
  public void onExit(IntConsumer action) {
    onExit = action;
  }

  /** Replaces the program. If the new one cannot start, the old one stays. */
  public void respawn(Launch next) throws IOException {
    Pane old = pane;
    pane = sessions.start(id, window().session(), next, area().cols(), area().rows(), new Events());
    launch = next;
    onExit = _ -> {};
    old.tap(null);
    old.close();
    sessions.discarding(old.terminal());
    pane.tap(pipe == null ? null : pipe::write);
    window().refreshName();
    sessions.changed();
  }

  public void close() {
    if (!ended) {
      end();
      window().remove(this);
    }
  }

  /** What runs in it. A shell that only carries the pane's command goes by that command's name. */
  String program() {
    List<String> command = launch.command();
    if (command.size() != 1 || !pane.currentArgv().contains(command.getFirst())) {
      return pane.currentCommand();
    }
    String line = command.getFirst().strip();
    String first =
        (line.startsWith("exec ") ? line.substring("exec ".length()) : line).split(" ", 2)[0];
    return Visible.text(first.substring(first.lastIndexOf('/') + 1));
  }

  void place(Window window, Area area) {
    this.window = window;
    options.moveUnder(window.options());
    pane.resize(within(area).cols(), within(area).rows());
  }

  void end() {
    ended = true;
    setPipe(null);
    pane.close();
    sessions.discarding(pane.terminal());
  }

  private final class Events implements Pane.Listener {
    @Override
    public void output(Pane from) {
      if (current(from)) {
        window().noteOutput();
        sessions.tell(listener -> listener.output(Tile.this));
      }
    }

    @Override
    public void changed(Pane from) {
      if (current(from)) {
        window().refreshName();
        sessions.changed();
      }
    }

    @Override
    public void notice(Pane from, String text) {
      if (current(from)) {
        sessions.tell(listener -> listener.notice(Tile.this, text));
      }
    }

    @Override
    public void bell(Pane from) {
      if (current(from)) {
        window().noteBell();
        sessions.tell(listener -> listener.bell(Tile.this));
      }
    }

    @Override
    public void clipboard(Pane from, String text) {
      if (current(from)) {
        sessions.tell(listener -> listener.clipboard(Tile.this, text));
      }
    }

    @Override
    public void exited(Pane from, int status) {
      if (current(from)) {
        onExit.accept(status);
        String remain = options.text(Option.REMAIN_ON_EXIT);
        if (remain.equals("off") || (remain.equals("failed") && status == 0)) {
          close();
        }
        sessions.changed();
      }
    }

    @Override
    public Profile floor(Pane from) {
      return window().session().floor();
    }

    @Override
    public boolean attended(Pane from) {
      return current(from) && window().session().viewers() > 0;
    }

    private boolean current(Pane from) {
      return !ended && window != null && from.equals(pane);
    }
  }
}
