package dev.gatemux.panes.hold;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.panes.os.EventLoop;
import java.util.List;
import java.util.Optional;

/** The hosts and contexts that a pane's commands reach, as its title, ring and label show them. */
public final class Hosts {
  private final EventLoop loop;
  private final Gate gate;
  private final Runnable changed;
  private List<Destination> all = List.of();
  private int certain;
  private Optional<HostProfile> profile = Optional.empty();
  private Surroundings shell = Surroundings.UNKNOWN;
  private Optional<ContextFloor.Match> contextFloor = Optional.empty();
  private boolean unsure;
  private int lookups;

  Hosts(EventLoop loop, Gate gate, Runnable changed) {
    this.loop = loop;
    this.gate = gate;
    this.changed = changed;
    lookUpProfile();
  }

  /** Outermost first. */
  public List<Destination> all() {
    return all;
  }

  /** A local shell's contexts say nothing about a remote one's. */
  public Optional<ContextFloor.Match> contextFloor() {
    return all.isEmpty() ? contextFloor : Optional.empty();
  }

  public Optional<HostProfile> profile() {
    return profile;
  }

  /** Whether what is shown rests on a hop that may have ended. */
  public boolean unsure() {
    return unsure;
  }

  /** Looks the floors up again. */
  public void rulesChanged() {
    lookUpProfile();
    setShell(shell);
  }

  /** The local shell is at a prompt, where any command may have switched a context. */
  void setShell(Surroundings surroundings) {
    shell = surroundings;
    var _ =
        gate.contextFloor(surroundings)
            .thenAcceptAsync(
                floor -> {
                  if (!floor.equals(contextFloor)) {
                    contextFloor = floor;
                    changed.run();
                  }
                },
                loop);
  }

  private void lookUpProfile() {
    int lookup = ++lookups;
    boolean doubtful = certain < all.size();
    var ofAll = gate.hostProfile(all);
    var ofCertain = doubtful ? gate.hostProfile(all.subList(0, certain)) : ofAll;
    var _ =
        ofAll.thenAcceptBothAsync(
            ofCertain,
            (strictest, known) -> {
              if (lookup == lookups) {
                show(strictest, doubtful && (known.isEmpty() || !known.equals(strictest)));
              }
            },
            loop);
  }

  /** The first {@code certain} of {@code hosts} are known to be connected. */
  void set(List<Destination> hosts, int certain) {
    if (!hosts.equals(all) || certain != this.certain) {
      all = hosts;
      this.certain = certain;
      if (profile.isEmpty()) {
        // The names as given need no file, so their label does not wait for the look-up.
        List<String> given = hosts.stream().limit(certain).map(Destination::name).toList();
        profile = gate.controls().policy().hostProfile(given);
      }
      lookUpProfile();
      changed.run();
    }
  }

  private void show(Optional<HostProfile> strictest, boolean doubtful) {
    if (!strictest.equals(profile) || doubtful != unsure) {
      profile = strictest;
      unsure = doubtful;
      changed.run();
    }
  }
}
