package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.PathEffect;
import dev.gatemux.gate.catalogue.Rule;
import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.catalogue.Tool;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A command read as one of the catalogue's tools, by the steps in docs/writing-rules.md. */
final class ToolCall {
  private final Call call;
  private final Tool tool;
  private final List<Handover> handovers = new ArrayList<>();

  /** The tool's own words: for a wrapper, those before the command inside it. */
  private Arguments own;

  private @Nullable Content output;

  private ToolCall(Call call, Tool tool, Function<List<Arg>, Arguments> read) {
    this.call = call;
    this.tool = tool;
    Arguments all = read.apply(call.words());
    own = all;
    for (Runs runs : tool.runs()) {
      int named = runs.forms().namedByVerbs(all);
      if (named < 0) {
        continue;
      }
      int start = Math.min(runs.command().start(all, named), runs.line().start(all, named));
      Arguments cut = start < all.words().size() ? read.apply(all.words().subList(0, start)) : all;
      int matched = runs.forms().named(all.withOptions(cut.options()));
      if (matched >= 0) {
        List<Arg> inner = all.words().subList(start, all.words().size());
        boolean asLine = runs.line().start(all, named) == start;
        handovers.add(new Handover(runs, cut, matched, inner, asLine));
        own = cut.words().size() < own.words().size() ? cut : own;
      }
    }
  }

  static Content judge(Call call, List<Tool> tools) {
    List<ToolCall> readings = new ArrayList<>(tools.size());
    for (Tool tool : tools) {
      ToolCall reading = new ToolCall(call, tool, tool.syntax()::read);
      if (tool.harmless().match(reading.own)) {
        return Content.UNKNOWN;
      }
      readings.add(reading);
    }
    boolean matched = false;
    for (ToolCall reading : readings) {
      reading.apply(reading.tool.effects(), 0);
      if (!reading.tool.code().isEmpty()) {
        Content printed = Programs.judge(reading.tool.code(), call, reading.own);
        reading.output = printed == null ? reading.output : printed;
      }
      matched |= reading.matchRules();
      reading.offerDryRun();
    }
    matched = matched || readings.stream().anyMatch(ToolCall::matchCaution);
    matched = matched || readings.stream().anyMatch(ToolCall::matchSafe);
    for (ToolCall reading : readings) {
      if (!matched && reading.own.guessable() && !reading.own.operands().isEmpty()) {
        Tool tool = reading.tool;
        ToolCall guess = new ToolCall(call, tool, tool.syntax()::readGuessing);
        if (reading.keepsLastOperand(guess)) {
          matched =
              guess.matchRules()
                  || guess.matchCaution()
                  || (reading.hasOtherVerb(guess) && guess.matchSafe());
        }
      }
    }
    if (!matched) {
      otherwise(call, tools);
      readings.forEach(ToolCall::downloadedScript);
    }
    Content processes = ProcessIds.filtered(call);
    if (processes != null) {
      return processes;
    }
    for (ToolCall reading : readings) {
      if (reading.output != null && !reading.output.equals(Content.UNKNOWN)) {
        return reading.output;
      }
    }
    return Outputs.mixed(call.stdin(), Content.UNKNOWN);
  }

  /** A Windows namesake has no say in what an unmatched Unix command is. */
  private static void otherwise(Call call, List<Tool> tools) {
    boolean onlyWindows = tools.stream().allMatch(tool -> tool.syntax().style().onWindows());
    Tool.Otherwise strictest = Tool.Otherwise.SAFE;
    for (Tool tool : tools) {
      boolean counts = onlyWindows || !tool.syntax().style().onWindows();
      if (counts && tool.otherwise().compareTo(strictest) > 0) {
        strictest = tool.otherwise();
      }
    }
    if (strictest != Tool.Otherwise.SAFE) {
      call.routine();
      Guess.unlistedForm(call);
    }
    if (strictest == Tool.Otherwise.GUESS) {
      Passengers.afterHandingVerb(call);
    }
    // An interpreter's script is as unknown as any other program.
    boolean interpreter =
        tools.stream()
            .flatMap(tool -> tool.runs().stream())
            .anyMatch(runs -> runs.stdin() && Scripts.isProgramming(runs.language()));
    if (strictest == Tool.Otherwise.GUESS || interpreter) {
      Guess.byWords(call);
    }
  }

  /** An interpreter's script file is not read, but it must not come straight from the network. */
  private void downloadedScript() {
    for (Runs runs : tool.runs()) {
      if (runs.stdin()
          && !own.operands().isEmpty()
          && Scripts.isFetched(call, own.operands().getFirst())) {
        Scripts.fetched(call, runs.language());
      }
    }
  }

  private boolean matchRules() {
    boolean matched = false;
    for (Handover handover : handovers) {
      Content handed = handover.follow(call);
      if (handed != null) {
        matched = true;
        output = output == null ? handed : output;
      }
    }
    for (Tool.Trigger trigger : tool.triggers()) {
      int named = trigger.forms().named(own);
      if (named >= 0) {
        matched = true;
        Rule rule = Ledger.rule(trigger.rule());
        call.finding(rule, trigger.safer() == null ? rule.safer() : trigger.safer(), own, named);
        apply(rule.effects(), named);
      }
    }
    return matched;
  }

  private void offerDryRun() {
    for (Tool.DryRun dryRun : tool.dryRuns()) {
      boolean ours = dryRun.names().isEmpty() || dryRun.names().contains(call.program());
      int named = ours ? dryRun.forms().named(own) : -1;
      if (named >= 0 && !matchSafe()) {
        call.rehearsal(dryRun.command(), own, named);
        return;
      }
    }
  }

  private boolean matchCaution() {
    boolean matched = tool.caution().match(own);
    if (matched) {
      call.routine();
    }
    return matched;
  }

  private boolean matchSafe() {
    return tool.safe().match(own);
  }

  /** A command's last word is what it acts on far more often than an unknown option's value. */
  private boolean keepsLastOperand(ToolCall guess) {
    int last = own.positions().getLast();
    return last < own.words().size() - 1 || guess.own.positions().contains(last);
  }

  /** A guess may call a command safe only if it uncovered the verb, not by hiding an argument. */
  private boolean hasOtherVerb(ToolCall guess) {
    List<Integer> guessed = guess.own.positions();
    return !guessed.isEmpty()
        && own.operands().getFirst().known()
        && !guessed.getFirst().equals(own.positions().getFirst());
  }

  private void apply(List<PathEffect> effects, int named) {
    for (PathEffect effect : effects) {
      List<Arg> paths = effect.paths().pick(own, named);
      if (paths.isEmpty()) {
        continue;
      }
      switch (effect.action()) {
        case READS ->
            output =
                Outputs.mixed(output == null ? call.stdin() : output, Reading.content(call, paths));
        case WRITES -> paths.forEach(path -> Writing.append(call, path, Content.UNKNOWN));
        case OVERWRITES -> paths.forEach(path -> Writing.overwrite(call, path, Content.UNKNOWN));
        case FILTERS -> paths.forEach(path -> Writing.filter(call, path));
        case ERASES -> paths.forEach(path -> Writing.erase(call, path));
        case CHANGES_MODE -> Modes.change(call, paths, false);
        case CHANGES_MODE_TREE -> Modes.change(call, paths, true);
        case MOVES -> paths.forEach(path -> Copying.movesAway(call, path));
        case MIRRORS ->
            paths.forEach(
                path ->
                    Deleting.takesRoot(
                        call, path, call.target(path), true, "transfers.mirror-root"));
        case UPLOADS -> Uploading.files(call, paths, _ -> false);
        case DELETES -> Deleting.paths(call, paths, false, "");
        case DELETES_TREE -> Deleting.paths(call, paths, true, "");
      }
    }
  }
}
