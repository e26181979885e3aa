package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A wrapper's {@code runs} entry that matched.
 *
 * @param own the wrapper's own words
 * @param inner the words from the wrapped command on
 * @param asLine whether those are joined and read again as text
 */
record Handover(Runs runs, Arguments own, int named, List<Arg> inner, boolean asLine) {
  /** Wrappers that, unlike env and sudo, take {@code A=1} for the name of a program. */
  private static final Choice STARTS_DIRECTLY =
      Choice.of("command exec nice nohup timeout setsid stdbuf ionice chrt taskset flock");

  /** Judges what is handed on and gives its output, or null if there was nothing. */
  @Nullable Content follow(Call wrapper) {
    List<Arg> hosts = runs.host().pick(own, named);
    Call call = arrive(wrapper, hosts);
    String language = runs.language();
    List<Content> outputs = new ArrayList<>();
    if (!inner.isEmpty()) {
      outputs.add(handOn(call));
    }
    for (Arg script : runs.script().pick(own, named)) {
      outputs.add(Scripts.text(call, language, script));
    }
    for (Arg file : runs.file().pick(own, named)) {
      Scripts.file(call, language, file);
      outputs.add(Content.UNKNOWN);
    }
    if (outputs.isEmpty() && runs.stdin() && call.hasInput()) {
      outputs.add(Scripts.input(call, language));
    }
    if (outputs.isEmpty() && !hosts.isEmpty() && runs.where() == Runs.Where.REMOTE) {
      call.ledger().logsIn(Destination.parse(hosts.getFirst().text()).host());
      outputs.add(Content.UNKNOWN);
    }
    if (outputs.isEmpty()) {
      return null;
    }
    if (runs.tier() != Tier.SAFE) {
      wrapper.routine();
    }
    return Outputs.inTurn(outputs);
  }

  private Content handOn(Call call) {
    boolean shell = runs.language().equals(Runs.SHELL);
    if (shell && !asLine) {
      if (STARTS_DIRECTLY.matches(call.program())) {
        Dispatch.takesNoAssignment(call, inner.getFirst());
      }
      boolean here = runs.where() == Runs.Where.HERE;
      return (here ? call : call.at(call.site().within(Trail.Step.CROSSING))).run(inner);
    }
    Arg line = Call.joined(inner);
    return Scripts.text(
        call,
        runs.language(),
        asLine ? line : line.with(Quoting.join(Call.texts(inner), Dialect.BASH)));
  }

  private Call arrive(Call wrapper, List<Arg> hosts) {
    Destination destination =
        Destination.parse(hosts.isEmpty() ? "another host" : hosts.getFirst().text());
    Call call =
        switch (runs.where()) {
          case HERE -> wrapper;
          case CONTAINER -> {
            if (!hosts.isEmpty()) {
              wrapper.ledger().connects(destination);
            }
            yield wrapper.inContainer(hosts.isEmpty() ? "a container" : destination.host());
          }
          case REMOTE -> {
            Uploading.content(wrapper, wrapper.stdin());
            // A parallel shell takes a list, and the floor of each host in it holds.
            hosts.stream()
                .flatMap(list -> Stream.of(list.text().replace(' ', ',').split(",", -1)))
                .forEach(host -> wrapper.ledger().connects(Destination.parse(host)));
            yield wrapper.onHost(destination, true);
          }
        };
    for (Arg folder : runs.folder().pick(own, named)) {
      call = call.inFolder(folder);
    }
    return runs.elevated() ? call.at(call.site().asRoot()).in(call.scope().child()) : call;
  }
}
