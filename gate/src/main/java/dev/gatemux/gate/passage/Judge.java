package dev.gatemux.gate.passage;

import dev.gatemux.gate.agent.AgentStep;
import dev.gatemux.gate.agent.ToolAssessment;
import dev.gatemux.gate.contexts.Contexts;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Checks;
import dev.gatemux.gate.policy.Conduct;
import dev.gatemux.gate.policy.Context;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Situation;
import dev.gatemux.gate.policy.ToolClass;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Tier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers what the checks need about a request, and makes them. It never throws. */
final class Judge {
  private final Gate.Assessor assessor;
  private final HostNames hostNames;

  Judge(Gate.Assessor assessor, HostNames hostNames) {
    this.assessor = assessor;
    this.hostNames = hostNames;
  }

  /**
   * Judges a line.
   *
   * @param atEnter whether someone waits for the line to run. No floor can then hold up a Safe
   *     line, so {@code ssh db} starts while the other names of {@code db} are still unknown; the
   *     pane asks for them next, before any line of the session.
   */
  Decision decide(Request request, Controls.State state, boolean atEnter) {
    Policy policy = state.policy();
    Surroundings surroundings = request.surroundings();
    Assessment assessment;
    Map<String, Set<String>> names = new LinkedHashMap<>();
    List<Context> contexts = List.of();
    String doubt = request.doubt();
    // Each part fails alone, so that what the others found still counts.
    try {
      ToolUse use = request.use();
      assessment =
          use != null
              ? ToolAssessment.of(use, surroundings)
              : assessor.assess(request.text(), request.language(), surroundings);
    } catch (RuntimeException | StackOverflowError | LinkageError | OutOfMemoryError e) {
      assessment = Assessment.doubtful(request.text(), failure(e));
    }
    try {
      contexts = Contexts.actedOn(assessment.invocations(), surroundings, policy);
      List<Destination> connected = connected(request);
      List<Destination> all = new ArrayList<>(connected);
      all.addAll(reachedBy(assessment));
      boolean settled =
          atEnter && assessment.tier() == Tier.SAFE && !all.isEmpty() && !policy.hasPatterns();
      addNames(all, settled ? connected : all, state, names);
    } catch (RuntimeException | StackOverflowError | LinkageError | OutOfMemoryError e) {
      doubt = failure(e);
    }
    Conduct conduct = null;
    if (request.author() == Author.AGENT) {
      conduct = conduct(request, assessment, policy, atEnter && !state.dryRun());
      doubt = doubt != null ? doubt : conduct.doubt();
    }
    Decision decision =
        Checks.decide(
            policy,
            new Situation(
                request.text(),
                request.language(),
                request.author(),
                request.standing(),
                conduct,
                surroundings,
                assessment,
                state.profile().max(request.floor()),
                names,
                contexts,
                doubt));
    return decision.verdict() == Verdict.RUN ? decision : withUser(decision, request);
  }

  private static Conduct conduct(
      Request request, Assessment assessment, Policy policy, boolean mayRun) {
    try {
      return new AgentStep(
              request.text(),
              request.use(),
              assessment,
              request.surroundings(),
              request.standing().project(),
              policy)
          .conduct(mayRun);
    } catch (RuntimeException | StackOverflowError | LinkageError | OutOfMemoryError e) {
      String why = "it could not be judged";
      return new Conduct(
          ToolUse.SHELL,
          ToolClass.SHELL_DANGEROUS,
          why,
          request.text(),
          true,
          null,
          null,
          failure(e));
    }
  }

  /** A pane's first host, or else the line's own, is the one that this machine logs in to. */
  private Decision withUser(Decision decision, Request request) {
    List<Destination> connected = connected(request);
    List<Destination> first =
        connected.isEmpty() ? reachedBy(decision.assessment()) : connected.subList(0, 1);
    try {
      return first.stream()
          .filter(host -> host.name().equals(decision.host()))
          .flatMap(host -> hostNames.user(host).stream())
          .findFirst()
          .map(decision::withUser)
          .orElse(decision);
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      // The verdict does not rest on the user's name.
      return decision;
    }
  }

  Optional<HostProfile> hostProfile(List<Destination> hosts, Controls.State state) {
    Map<String, Set<String>> names = new LinkedHashMap<>();
    try {
      addNames(hosts, hosts, state, names);
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      // The given names still count, and the pane's next line will report the failure.
    }
    return state.policy().hostProfile(names.values().stream().flatMap(Set::stream).toList());
  }

  private void addNames(
      List<Destination> hosts,
      List<Destination> lookedUp,
      Controls.State state,
      Map<String, Set<String>> names) {
    List<Glob> wanted =
        hosts.isEmpty() && !state.overSsh() ? List.of() : state.policy().hostPatterns();
    if (wanted.isEmpty()) {
      return;
    }
    // The given names come first: they count even if looking further fails.
    for (Destination host : hosts) {
      namesOf(host.name(), names).add(host.name());
    }
    if (state.overSsh()) {
      namesOf("localhost", names).addAll(hostNames.ownNames());
    }
    for (Destination host : lookedUp) {
      namesOf(host.name(), names).addAll(hostNames.names(host, wanted));
    }
  }

  private static Set<String> namesOf(String host, Map<String, Set<String>> names) {
    return names.computeIfAbsent(host, _ -> new LinkedHashSet<>());
  }

  private static List<Destination> connected(Request request) {
    List<Destination> hosts = new ArrayList<>(request.hosts());
    String session = request.surroundings().host();
    if (session != null && hosts.stream().noneMatch(host -> host.name().equals(session))) {
      hosts.add(Destination.named(session));
    }
    return hosts;
  }

  /** Each of the line's hosts, with every command line that mentions it. */
  private static List<Destination> reachedBy(Assessment assessment) {
    List<Destination> hosts = new ArrayList<>();
    for (String host : assessment.hosts()) {
      hosts.add(Destination.named(host));
      for (Invocation invocation : assessment.invocations()) {
        if (invocation.argv().stream().anyMatch(word -> word.contains(host))) {
          hosts.add(new Destination(host, invocation.argv(), invocation.folder()));
        }
      }
    }
    return hosts;
  }

  private static String failure(Throwable e) {
    return "it failed while judging this line (" + e + ")";
  }
}
