package dev.gatemux.agents.run;

import dev.gatemux.gate.policy.Mode;
import dev.gatemux.panes.session.Tile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run as it stands now, for the screen. The sessions' listeners hear of every change.
 *
 * @param id what its checkpoints go by
 * @param waiting how many of its steps and plans wait for a person
 * @param panes every pane that it runs in, works in or was handed
 * @param handed those of them that a person handed over
 */
public record RunStatus(
    String id,
    String name,
    Mode mode,
    Path project,
    int waiting,
    @Nullable Proposal plan,
    List<Tile> panes,
    List<Tile> handed) {}
