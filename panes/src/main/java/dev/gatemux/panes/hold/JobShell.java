package dev.gatemux.panes.hold;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.hold.exact.ExactHold;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.steps.Shell;
import dev.gatemux.panes.hold.watched.ShellPrompt;
import dev.gatemux.panes.hold.watched.WatchedHold;
import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.pty.Pty;
import dev.gatemux.panes.vt.Terminal;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A pane's shell for its jobs, whose keys go past the backlog in which all others wait. */
final class JobShell implements Shell {
  /** Ctrl-C, Ctrl-backslash and Ctrl-Z, for a program that no signal from here can reach. */
  private static final String INTERRUPTS = "\u0003\u001c\u001a";

  /** As many as a {@code yes} that came after its prompt had gone. */
  private static final int MOST_STRAY_KEYS = 3;

  private final Pty pty;
  private final Terminal terminal;
  private final @Nullable ExactHold exact;
  private final WatchedHold watched;
  private final ShellPrompt prompt;
  private final Situation situation;
  private final Feed feed;
  private final Vacancy vacancy;
  private final Consumer<String> notices;
  private int shellGroup;
  private @Nullable String takenBack;

  JobShell(
      Pty pty,
      Terminal terminal,
      @Nullable ExactHold exact,
      WatchedHold watched,
      Situation situation,
      Feed feed,
      Consumer<String> notices) {
    this.pty = pty;
    this.terminal = terminal;
    this.exact = exact;
    this.watched = watched;
    this.situation = situation;
    this.feed = feed;
    this.notices = notices;
    prompt = watched.shellPrompt();
    vacancy = feed.vacancy;
  }

  @Override
  public Terminal terminal() {
    return terminal;
  }

  @Override
  public @Nullable Request emptyPrompt() {
    if (!feed.makesWay()
        || vacancy.unsettled()
        || (prompt.edited() && vacancy.sequenceMayBeOpen())) {
      return null;
    }
    if (exact != null && hooked()) {
      boolean empty = !vacancy.touched() || "".equals(watched.hookedDraft());
      return empty && !vacancy.continued() && editorReads() ? exact.draft("") : null;
    }
    if (prompt.emptyLine() == null || pty.hidesLines()) {
      return null;
    }
    situation.refresh();
    return prompt.emptyLine();
  }

  /** The hook speaks just before the line editor starts, and the kernel would echo the keys. */
  private boolean editorReads() {
    return !pty.gathersLines()
        && (terminal.modes().bracketedPaste()
            || terminal.cursorX() > 0
            || !situation.promptIsNew());
  }

  @Override
  public String obstacle() {
    Request draft = feed.atPrompt();
    if (hooked() || prompt.showing(true) || (draft != null && !draft.text().isEmpty())) {
      return "an unfinished line stands at its prompt";
    }
    return draft == null ? "a program is running in it" : "its prompt is not a shell's";
  }

  @Override
  public Request whereabouts() {
    List<Destination> hosts = watched.hosts();
    if (hosts.isEmpty() && exact != null && !exact.starting()) {
      return exact.draft("");
    }
    Surroundings place =
        hosts.isEmpty() ? Surroundings.UNKNOWN : Surroundings.remote(hosts.getLast().name());
    return Request.of("", Language.BASH, Author.TYPED, place).withHosts(hosts);
  }

  @Override
  public List<String> hosts() {
    if (!hooked()) {
      situation.refresh();
    }
    return watched.hosts().stream().map(Destination::name).toList();
  }

  @Override
  public boolean starting() {
    return exact != null && exact.starting();
  }

  @Override
  public boolean hooked() {
    return situation.atHookedPrompt();
  }

  @Override
  public String identity() {
    return prompt.identity();
  }

  @Override
  public boolean touched() {
    return vacancy.touched();
  }

  @Override
  public long keystrokes() {
    return vacancy.keystrokes();
  }

  @Override
  public boolean promptsAfter(Decision command) {
    return prompt.showing(startsShell(command));
  }

  @Override
  public boolean startsShell(Decision command) {
    return ShellPrompt.follows(command);
  }

  @Override
  public String shown() {
    return prompt.shown();
  }

  @Override
  public void enter(String line, @Nullable Decision released) {
    shellGroup = pty.foregroundGroup();
    byte[] text = OsText.encode(line);
    byte[] keys = terminal.modes().bracketedPaste() ? Keys.bracket(text) : text;
    vacancy.lineLeft();
    if (hooked()) {
      pty.write(keys);
      pty.write(Keys.bytes("\r"));
      watched.passed();
      return;
    }
    if (exact != null) {
      exact.alreadyReleased(line);
    }
    watched.sendReleased(keys, released);
  }

  @Override
  public void takeBack(String line) {
    takenBack = line;
    pty.discardInput();
    cancelLine();
  }

  @Override
  public boolean resetsEditor() {
    // fish takes a paste in every mode.
    boolean edited = prompt.edited() && !inHookedFish();
    if (edited) {
      askForNewPrompt();
    }
    return edited;
  }

  @Override
  public boolean dropsStrayKeys() {
    boolean atShell = hooked() ? !vacancy.continued() : prompt.leads();
    Request draft = atShell ? feed.atPrompt() : null;
    boolean stray =
        draft != null && !draft.text().isEmpty() && draft.text().length() <= MOST_STRAY_KEYS;
    if (stray) {
      askForNewPrompt();
    }
    return stray;
  }

  private void askForNewPrompt() {
    cancelLine();
    // bash may put the interrupt off, and would lose the keys before its next prompt.
    // fish announces none.
    vacancy.setContinued(hooked() && !inHookedFish());
  }

  private boolean inHookedFish() {
    return hooked() && whereabouts().language() == Language.FISH;
  }

  private void cancelLine() {
    vacancy.keys();
    vacancy.setContinued(false);
    pty.write(new byte[] {Keys.CTRL_C});
    watched.passed();
  }

  @Override
  public boolean wasTakenBack(String line) {
    boolean was = takenBack != null && line.contains(takenBack);
    takenBack = null;
    return was;
  }

  @Override
  public void place(String text) {
    feed.place(text);
  }

  @Override
  public void interrupt(int attempt) {
    vacancy.interrupted();
    int group = pty.foregroundGroup();
    if (attempt > 0 && group > 0 && group != shellGroup) {
      Pty.endGroup(group, attempt > 1);
    } else {
      // Here the foreground is the shell itself, or the program that carries a far one.
      pty.write(new byte[] {(byte) INTERRUPTS.charAt(attempt % INTERRUPTS.length())});
    }
  }

  @Override
  public void catchUp() {
    pty.catchUp();
  }

  @Override
  public void free() {
    feed.pump();
  }

  @Override
  public void notice(String text) {
    notices.accept(text);
  }
}
