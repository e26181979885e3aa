package dev.gatemux.gate.policy;

import dev.gatemux.gate.risk.NeverGroup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every rule in force, apart from the user's own choice of profile.
 *
 * @param lifted the built-in groups that the administrator has taken off Never allowed
 * @param systemFile the administrator's file, which a block dialog names
 * @param own null for a policy that was read from no files
 */
public record Policy(
    List<Pack> packs, Set<NeverGroup> lifted, Path systemFile, @Nullable OwnFolders own) {

  /** Only the built-in lists. */
  public static Policy of(Pack... packs) {
    return new Policy(List.of(packs), Set.of(), Path.of("/etc/gatemux/policy.toml"), null);
  }

  /** The strictest of the packs' floors. */
  public Profile floor() {
    Profile floor = Profile.PERSONAL;
    for (Pack pack : packs) {
      floor = floor.max(pack.floor());
    }
    return floor;
  }

  /** The patterns of every rule that depends on a host. With none, no names need be looked up. */
  public List<Glob> hostPatterns() {
    List<Glob> patterns = new ArrayList<>();
    for (Pack pack : packs) {
      pack.hosts().forEach(host -> patterns.add(host.pattern()));
      Stream.concat(pack.ask().stream(), pack.deny().stream())
          .map(PackRule::host)
          .filter(Objects::nonNull)
          .forEach(patterns::add);
    }
    return patterns;
  }

  /** Whether any pack has patterns, through which a floor can matter even to a Safe line. */
  public boolean hasPatterns() {
    return packs.stream().anyMatch(pack -> !pack.ask().isEmpty() || !pack.deny().isEmpty());
  }

  /** The strictest profile that matches any of the names; of equals, the first. */
  public Optional<HostProfile> hostProfile(Collection<String> names) {
    HostProfile strictest = null;
    for (Pack pack : packs) {
      for (HostProfile host : pack.hosts()) {
        if ((strictest == null || host.floor().stricterThan(strictest.floor()))
            && names.stream().anyMatch(host::matches)) {
          strictest = host;
        }
      }
    }
    return Optional.ofNullable(strictest);
  }

  /** Whether any floor is for contexts of this kind, whose files are otherwise left unread. */
  public boolean guards(Context.Kind kind) {
    for (Pack pack : packs) {
      for (ContextFloor floor : pack.contexts()) {
        if (floor.covers(kind)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The strictest floor that matches any of the contexts; of equals, the first. */
  public Optional<ContextFloor.Match> contextFloor(Collection<Context> contexts) {
    ContextFloor.Match strictest = null;
    for (Pack pack : packs) {
      for (ContextFloor floor : pack.contexts()) {
        for (Context context : contexts) {
          if (floor.matches(context)
              && (strictest == null || floor.floor().stricterThan(strictest.rule().floor()))) {
            strictest = new ContextFloor.Match(floor, context);
          }
        }
      }
    }
    return Optional.ofNullable(strictest);
  }

  public Policy with(Pack pack) {
    List<Pack> more = Stream.concat(packs.stream(), Stream.of(pack)).toList();
    return new Policy(more, lifted, systemFile, own);
  }

  /** This policy less the rules of one file. */
  public Policy without(Path file) {
    List<Pack> rest = packs.stream().filter(pack -> !pack.file().equals(file)).toList();
    return new Policy(rest, lifted, systemFile, own);
  }

  /** The rules of both, which is as strict as either. */
  public Policy and(Policy other) {
    Set<Pack> both = new LinkedHashSet<>(other.packs);
    both.addAll(packs);
    Set<NeverGroup> liftedInBoth = new HashSet<>(lifted);
    liftedInBoth.retainAll(other.lifted);
    return new Policy(List.copyOf(both), Set.copyOf(liftedInBoth), systemFile, own);
  }

  /**
   * What this policy holds and the other does not, each in a few words. Where this is empty, the
   * other is at least as strict.
   */
  public List<String> missingFrom(Policy other) {
    Set<String> missing = rules(false);
    missing.removeAll(other.rules(true));
    return List.copyOf(missing);
  }

  /** With {@code implied}, also the laxer rules that a stricter one makes needless. */
  private Set<String> rules(boolean implied) {
    Set<String> rules = new LinkedHashSet<>();
    for (NeverGroup group : NeverGroup.values()) {
      if (!lifted.contains(group)) {
        rules.add("never " + group.word());
      }
    }
    for (Pack pack : packs) {
      floors("floor", pack.floor(), implied, rules);
      for (HostProfile host : pack.hosts()) {
        floors("host " + host.pattern(), host.floor(), implied, rules);
      }
      for (ContextFloor context : pack.contexts()) {
        for (Context.Kind kind : Context.Kind.values()) {
          if (context.covers(kind)) {
            floors(kind.title() + " " + context.pattern(), context.floor(), implied, rules);
          }
        }
      }
      pack.never().forEach(entry -> rules.add("never \"" + entry.plain() + "\""));
      pack.alwaysAsk().forEach(entry -> rules.add("always-ask \"" + entry.plain() + "\""));
      pack.protectedTypes().forEach(type -> rules.add("protected " + type));
      pack.ask().forEach(rule -> rules.add("ask " + rule.title()));
      for (PackRule rule : pack.deny()) {
        rules.add((pack.force() ? "forced deny " : "deny ") + rule.title());
        if (implied) {
          rules.add("deny " + rule.title());
          rules.add("ask " + rule.title());
        }
      }
    }
    return rules;
  }

  private static void floors(String what, Profile floor, boolean implied, Set<String> rules) {
    for (Profile profile : Profile.values()) {
      if (profile != Profile.PERSONAL
          && (profile == floor || (implied && floor.stricterThan(profile)))) {
        rules.add(what + " (" + profile.title() + ")");
      }
    }
  }
}
