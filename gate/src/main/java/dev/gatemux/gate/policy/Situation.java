package dev.gatemux.gate.policy;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that the checks read about one line. Gathering it may touch files; judging it does not.
 *
 * @param conduct null unless the author is an agent
 * @param profile the user's own, or a higher one that the caller asks for
 * @param hostNames for each host that the pane or the line involves, every name that it goes by
 * @param contexts those that the line's commands act on
 * @param doubt why the line is not known for certain, if the caller or the gate has a reason
 */
public record Situation(
    String command,
    Language language,
    Author author,
    Standing standing,
    @Nullable Conduct conduct,
    Surroundings surroundings,
    Assessment assessment,
    Profile profile,
    Map<String, Set<String>> hostNames,
    List<Context> contexts,
    @Nullable String doubt) {}
