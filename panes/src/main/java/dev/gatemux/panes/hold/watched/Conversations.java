package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.pty.Running;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the conversation that a pane's processes are in. One that is suspended or covered by
 * another is kept for as long as its process lives, with its prompts and its hops.
 */
final class Conversations {
  private final HostNames hostNames;
  private final Map<String, Conversation> alive = new HashMap<>();
  private List<Running> followed = List.of();
  private List<Destination> processHosts = List.of();
  private List<String> logins = List.of();
  private List<Destination> unseenLogins = List.of();
  private boolean logsInFirst;
  private @Nullable Conversation current;

  Conversations(HostNames hostNames) {
    this.hostNames = hostNames;
  }

  @Nullable Conversation current() {
    return current;
  }

  /** The hosts to show. A login that comes later in its line is judged by, but not shown yet. */
  List<Destination> hosts() {
    return current == null || (current.occupant().process() == null && !logsInFirst)
        ? processHosts
        : current.hosts();
  }

  /** A local line has been released, and may be about to log in somewhere. */
  void expect(Decision decision) {
    logins = decision.assessment().logins();
    List<Invocation> invocations = decision.assessment().invocations();
    logsInFirst =
        !logins.isEmpty()
            && !invocations.isEmpty()
            && String.join(" ", invocations.getFirst().argv()).contains(logins.getFirst());
    List<String> unseen = new ArrayList<>(logins);
    for (Invocation invocation : invocations) {
      if (invocation.host() == null && !unseen.isEmpty()) {
        hostNames
            .destination(invocation.argv(), null)
            .ifPresent(host -> unseen.removeIf(host.name()::equalsIgnoreCase));
      }
    }
    unseenLogins = unseen.stream().map(Destination::named).toList();
  }

  /** The hooked shell is at its prompt. */
  void leave() {
    current = null;
    followed = List.of();
    processHosts = List.of();
    logins = List.of();
    unseenLogins = List.of();
    forgetEnded();
  }

  /**
   * Takes in the processes that no hook covers.
   *
   * @param hooked the hooked shell, if it has the keys though its hook has announced no prompt
   * @param shown the prompt at the cursor, if a line editor is showing one
   */
  void follow(
      List<Running> processes,
      @Nullable Running hooked,
      Supplier<@Nullable Prompt> shown,
      long now) {
    if (!processes.equals(followed)) {
      followed = processes;
      processHosts = hostsOf(processes);
    }
    Occupant occupant = Occupant.among(processes);
    if (occupant != null && !processHosts.isEmpty()) {
      logins = List.of();
    }
    boolean fresh = occupant != null;
    if (occupant == null && !logins.isEmpty()) {
      occupant = Occupant.EXPECTED;
      fresh = true;
    } else if (occupant == null) {
      occupant = unknown(processes.isEmpty() ? hooked : processes.getLast(), hooked != null, shown);
    }
    Conversation next = occupant == null ? null : alive.get(occupant.key());
    if (occupant != null && next == null) {
      forgetEnded();
      next = new Conversation(occupant, loginsBehind(occupant), fresh, now);
      alive.put(occupant.key(), next);
    }
    if (occupant != null && next != null) {
      next.update(occupant, processHosts);
    }
    current = next;
  }

  /**
   * A program that is not known to carry prompts is taken to, once it shows an unmistakable one.
   */
  private @Nullable Occupant unknown(
      @Nullable Running process, boolean isShell, Supplier<@Nullable Prompt> shown) {
    if (process == null) {
      return null;
    }
    Occupant occupant = new Occupant(process, !isShell, null, false);
    if (!isShell && alive.containsKey(occupant.key())) {
      return occupant;
    }
    Prompt prompt = shown.get();
    boolean convincing =
        prompt != null
            && prompt.kind() != Kind.FOREIGN
            && (isShell || prompt.kind() != Kind.SHELL_LIKE);
    return convincing ? occupant : null;
  }

  /** Until some process shows a host, the line is all that says where its prompts come from. */
  private List<Destination> loginsBehind(Occupant occupant) {
    if (processHosts.isEmpty()) {
      return logins.stream().map(Destination::named).toList();
    }
    return occupant.carrier() ? unseenLogins : List.of();
  }

  /** A script that is called ssh speaks for the connection only while no real client does. */
  private List<Destination> hostsOf(List<Running> processes) {
    List<Destination> hosts = hostsOf(processes, Running::argv);
    return hosts.isEmpty() ? hostsOf(processes, Occupant::script) : hosts;
  }

  private List<Destination> hostsOf(
      List<Running> processes, Function<Running, List<String>> commandLine) {
    List<Destination> hosts = new ArrayList<>();
    for (Running process : processes) {
      List<String> argv = commandLine.apply(process);
      // The folder costs a system call, and few processes have a host.
      if (!argv.isEmpty() && hostNames.destination(argv, null).isPresent()) {
        hostNames.destination(argv, process.folder()).ifPresent(hosts::add);
      }
    }
    return hosts;
  }

  private void forgetEnded() {
    alive.values().removeIf(talk -> !talk.occupant().lives());
  }
}
