package dev.gatemux.tui.verbs;

import dev.gatemux.agents.runbook.Runbooks;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.tui.workspace.Restore;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/**
 * Everything that verbs act on.
 *
 * @param stopped completed when the server should end
 */
record Server(
    EventLoop loop,
    Gate gate,
    Folders folders,
    String version,
    Instant started,
    Sessions sessions,
    Table table,
    Clients clients,
    KeyTables keys,
    Buffers buffers,
    Channels channels,
    CopyModes copyModes,
    Runbooks runbooks,
    Restore restore,
    Agents agents,
    CompletableFuture<Void> stopped) {}
