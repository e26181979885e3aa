package dev.gatemux.gate.policy;

import java.nio.file.Path;

/**
 * Where gatemux keeps what no agent may change.
 *
 * @param temporary holds the user's socket folder
 */
public record OwnFolders(Path config, Path state, Path system, Path temporary) {}
