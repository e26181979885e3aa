/** Saves what a line would destroy, and puts it back. The format is in docs/backups.md. */
@NullMarked
package dev.gatemux.gate.backup;

import org.jspecify.annotations.NullMarked;
