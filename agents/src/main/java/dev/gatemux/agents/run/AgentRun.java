package dev.gatemux.agents.run;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.panes.hold.steps.Steps;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Tile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One agent's session: what a person has granted it, its panes, and its calls in flight. */
public final class AgentRun {
  /** How a run began, which also says when it ends. */
  enum Origin {
    /** It ends with its link. */
    MCP,
    /** Each call is a link of its own, and nothing says that one was the last. */
    HOOK,
    /** From {@code gatemux agent}: it ends with the agent, whose links all join it. */
    LAUNCHED
  }

  final String id;
  final Origin origin;
  final Path project;
  final Set<String> trusted = new HashSet<>();
  final Set<String> rejected = new HashSet<>();
  final List<Flight> flights = new ArrayList<>();
  final Presence presence;
  final String name;
  Mode mode;
  boolean planAccepted;
  boolean stopped;
  @Nullable Proposal proposal;

  /** The pane that the agent itself runs in. */
  @Nullable Tile home;

  private @Nullable Tile work;

  /** Its claim on each pane that it uses. */
  private final Map<Tile, Steps.Work> claims = new LinkedHashMap<>();

  /** For a hook's run: the agent's id of its session, and the mode that it last named. */
  String session = "";

  @Nullable Mode claimed;

  AgentRun(String id, Origin origin, String name, Mode mode, Path project, Presence presence) {
    this.id = id;
    this.origin = origin;
    this.name = name;
    this.mode = mode;
    this.project = project;
    this.presence = presence;
  }

  public String name() {
    return name;
  }

  public Mode mode() {
    return mode;
  }

  public Path project() {
    return project;
  }

  /** Whether it can work in a pane. An agent behind a hook alone runs its own commands. */
  public boolean takesPanes() {
    return origin != Origin.HOOK;
  }

  /** Whether it may run commands in a pane, and read it. */
  public boolean uses(Tile tile) {
    return claims.containsKey(tile);
  }

  Standing standing() {
    return Standing.of(name, mode, project.toString())
        .withTrusted(trusted)
        .withRejected(rejected)
        .withPlanAccepted(planAccepted);
  }

  @Nullable Tile work() {
    return work;
  }

  @Nullable Tile homeIfOpen() {
    return home == null || home.ended() ? null : home;
  }

  /** The panes that it {@link #uses}. */
  List<Tile> usable() {
    return List.copyOf(claims.keySet());
  }

  List<Tile> panes() {
    return Stream.concat(claims.keySet().stream(), Stream.ofNullable(homeIfOpen())).toList();
  }

  /** Whether there is reason to think that the agent is still there. */
  boolean live() {
    return !stopped && (origin != Origin.HOOK || presence.seen() || !flights.isEmpty());
  }

  RunStatus status() {
    int waiting = (int) flights.stream().filter(Flight::waits).count();
    List<Tile> handed = usable().stream().filter(tile -> !tile.equals(work)).toList();
    return new RunStatus(id, name, mode, project, waiting, proposal, panes(), handed);
  }

  /** Declines those of its calls that have not been released. */
  void decline(Predicate<Flight> which, Answer how) {
    flights.stream().filter(which).toList().forEach(flight -> flight.decline(how));
  }

  /** Also interrupts those that run. */
  void cancel(Predicate<Flight> which) {
    flights.stream().filter(which).toList().forEach(flight -> flight.cancel(Answer.CLOSED));
  }

  void workIn(Tile tile) {
    claim(tile);
    work = tile;
    // What a person types for their own panes is not for this one.
    tile.options().set(Option.SYNCHRONIZE_PANES, "off");
  }

  /** It has the pane until that closes, is taken back, or other work starts there. */
  void claim(Tile tile) {
    claims.put(tile, tile.pane().steps().begin(() -> lose(tile)));
  }

  /** Takes a pane from it. */
  void release(Tile tile) {
    cancel(flight -> tile.equals(flight.tile()));
    Steps.Work claim = claims.get(tile);
    if (claim != null) {
      lose(tile);
      claim.end();
    }
  }

  private void lose(Tile tile) {
    claims.remove(tile);
    if (tile.equals(work)) {
      work = null;
    }
    decline(flight -> tile.equals(flight.tile()), Answer.CLOSED);
  }
}
