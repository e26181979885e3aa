package dev.gatemux.gate.passage;

import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The live profile, Dry Run switch and rules of one gate, and the rule on who may loosen them.
 *
 * <p>The {@code set} methods are for a key press in an attached client, and do as they are told.
 * The {@code request} methods and {@link #reload} are for everything else, which a program in a
 * pane could do too: they tighten at once, but a loosening only becomes {@link #waiting} until a
 * person approves it. Any thread may call these, and none blocks.
 */
public final class Controls {
  /** What a decision reads, as one value. */
  record State(Profile profile, boolean dryRun, Policy policy, boolean overSsh) {}

  /** What can be loosened. A newer change of the same thing replaces a waiting one. */
  private enum Subject {
    PROFILE,
    DRY_RUN,
    RULES,
    AGENT
  }

  /** A loosening that waits for a key press. */
  public final class Loosening {
    private final Subject subject;
    private final String question;
    private final String row;
    private final UnaryOperator<State> change;
    private final CompletableFuture<Boolean> approved = new CompletableFuture<>();

    private Loosening(Subject subject, String question, String row, UnaryOperator<State> change) {
      this.subject = subject;
      this.question = question;
      this.row = row;
      this.change = change;
    }

    /** Such as {@code Turn Dry Run off?}. */
    public String question() {
      return question;
    }

    /** Only ever call this for a key press. */
    public void approve() {
      settle(this, true);
    }

    public void refuse() {
      settle(this, false);
    }
  }

  private final Clock clock;
  private final Consumer<Row> rows;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Map<Subject, Loosening> waiting = new LinkedHashMap<>();
  private volatile State state;
  private Settings settings;

  Controls(Settings settings, Clock clock, Consumer<Row> rows) {
    this.settings = settings;
    this.clock = clock;
    this.rows = rows;
    this.state = new State(settings.profile(), settings.dryRun(), settings.policy(), false);
  }

  State state() {
    return state;
  }

  /** The profile that the user chose. */
  public Profile profile() {
    return state.profile();
  }

  /** The user's profile, or a pack's floor where that is stricter. */
  public Profile effectiveProfile() {
    State now = state;
    return now.profile().max(now.policy().floor());
  }

  public boolean dryRun() {
    return state.dryRun();
  }

  public Policy policy() {
    return state.policy();
  }

  /** Calls the listener, on any thread, after a change here or in {@link Gate#logTrouble}. */
  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  /** The oldest loosening that waits for a person. */
  public synchronized Optional<Loosening> waiting() {
    return waiting.values().stream().findFirst();
  }

  public synchronized void setProfile(Profile profile) {
    change(Subject.PROFILE, profileRow(profile), Author.TYPED, withProfile(profile));
  }

  public synchronized void setDryRun(boolean on) {
    change(Subject.DRY_RUN, dryRunRow(on), Author.TYPED, withDryRun(on));
  }

  /** Completes with whether the profile was set; at once, unless it is a lower one. */
  public synchronized CompletableFuture<Boolean> requestProfile(Profile profile) {
    if (profile().stricterThan(profile)) {
      String question = "Lower the profile from " + profile().title() + " to " + profile.title();
      return ask(Subject.PROFILE, question + "?", profileRow(profile), withProfile(profile));
    }
    change(Subject.PROFILE, profileRow(profile), Author.SCRIPT, withProfile(profile));
    return CompletableFuture.completedFuture(true);
  }

  /** Completes with whether the switch was set; at once, unless that turns Dry Run off. */
  public synchronized CompletableFuture<Boolean> requestDryRun(boolean on) {
    if (dryRun() && !on) {
      return ask(Subject.DRY_RUN, "Turn Dry Run off?", dryRunRow(false), withDryRun(false));
    }
    change(Subject.DRY_RUN, dryRunRow(on), Author.SCRIPT, withDryRun(on));
    return CompletableFuture.completedFuture(true);
  }

  /** Completes with whether a person gave leave to loosen something that an agent's run holds. */
  public synchronized CompletableFuture<Boolean> requestLeave(String question, String row) {
    return ask(Subject.AGENT, question, row, UnaryOperator.identity());
  }

  /**
   * Takes in files that were edited. New rules hold at once; rules that are gone stay in force
   * until a person approves. The profile and Dry Run follow only if the file's value has changed.
   */
  public synchronized void reload(Settings edited) {
    Settings before = settings;
    settings = edited;
    if (edited.profile() != before.profile()) {
      var _ = requestProfile(edited.profile());
    }
    if (edited.dryRun() != before.dryRun()) {
      var _ = requestDryRun(edited.dryRun());
    }
    if (!edited.policy().equals(before.policy())) {
      changeRules(edited.policy());
    }
  }

  private void changeRules(Policy next) {
    List<String> added = next.missingFrom(policy());
    String removed = String.join(", ", policy().missingFrom(next));
    String row = added.isEmpty() ? null : "rules added: " + String.join(", ", added);
    Policy inForce = removed.isEmpty() ? next : policy().and(next);
    change(Subject.RULES, row, Author.SCRIPT, withPolicy(inForce));
    if (!removed.isEmpty()) {
      String question = "Drop what the files no longer hold: " + removed + "?";
      var _ = ask(Subject.RULES, question, "rules removed: " + removed, withPolicy(next));
    }
  }

  /**
   * Takes in an edit that a person made with keys in an attached client. What that edit loosens
   * holds at once. Whatever else the files have lost meanwhile still waits for approval.
   *
   * @param row the edit, for the log
   * @param before the files just before it
   */
  public synchronized void adopt(String row, Settings before, Settings after) {
    log(row, Outcome.RAN, Author.TYPED);
    if (after.profile() != before.profile()) {
      approveWaiting(Subject.PROFILE);
      setProfile(after.profile());
    }
    if (after.dryRun() != before.dryRun()) {
      approveWaiting(Subject.DRY_RUN);
      setDryRun(after.dryRun());
    }
    Set<String> meant = Set.copyOf(before.policy().missingFrom(after.policy()));
    if (meant.containsAll(policy().missingFrom(after.policy()))) {
      approveWaiting(Subject.RULES);
      change(Subject.RULES, null, Author.TYPED, withPolicy(after.policy()));
    }
    reload(after);
  }

  /**
   * Says whether any attached client came over SSH. While one has, a host profile that matches this
   * machine's own name holds in every pane.
   */
  public synchronized void setArrivedOverSsh(boolean overSsh) {
    if (overSsh != state.overSsh()) {
      state = new State(state.profile(), state.dryRun(), state.policy(), overSsh);
      changed();
    }
  }

  /** Refuses whatever waits, as when the server ends. */
  synchronized void refuseAll() {
    List.copyOf(waiting.values()).forEach(Loosening::refuse);
  }

  void changed() {
    listeners.forEach(Runnable::run);
  }

  private void change(
      Subject subject, @Nullable String row, Author author, UnaryOperator<State> change) {
    refuseWaiting(subject);
    State next = change.apply(state);
    if (!next.equals(state)) {
      state = next;
      if (row != null) {
        log(row, Outcome.RAN, author);
      }
      changed();
    }
  }

  private CompletableFuture<Boolean> ask(
      Subject subject, String question, String row, UnaryOperator<State> change) {
    Loosening loosening = waiting.get(subject);
    if (loosening == null || !loosening.question.equals(question)) {
      refuseWaiting(subject);
      loosening = new Loosening(subject, question, row, change);
      waiting.put(subject, loosening);
      changed();
    }
    return loosening.approved.copy();
  }

  /** The watch may have seen a person's own edit first, and asked about it. */
  private void approveWaiting(Subject subject) {
    Loosening asked = waiting.get(subject);
    if (asked != null) {
      asked.approve();
    }
  }

  private void refuseWaiting(Subject subject) {
    Loosening older = waiting.get(subject);
    if (older != null) {
      older.refuse();
    }
  }

  private synchronized void settle(Loosening loosening, boolean approved) {
    if (waiting.remove(loosening.subject, loosening)) {
      if (approved) {
        state = loosening.change.apply(state);
      }
      log(loosening.row, approved ? Outcome.CONFIRMED : Outcome.DECLINED, Author.SCRIPT);
      loosening.approved.complete(approved);
      changed();
    }
  }

  /** Writes the row of a change. */
  public void log(String what, Outcome outcome, Author author) {
    rows.accept(Row.change(clock.instant(), what, outcome, author, effectiveProfile()));
  }

  private static String profileRow(Profile profile) {
    return "profile: " + profile.word();
  }

  private static String dryRunRow(boolean on) {
    return on ? "dry-run: on" : "dry-run: off";
  }

  private static UnaryOperator<State> withProfile(Profile profile) {
    return now -> new State(profile, now.dryRun(), now.policy(), now.overSsh());
  }

  private static UnaryOperator<State> withDryRun(boolean on) {
    return now -> new State(now.profile(), on, now.policy(), now.overSsh());
  }

  private static UnaryOperator<State> withPolicy(Policy policy) {
    return now -> new State(now.profile(), now.dryRun(), policy, now.overSsh());
  }
}
