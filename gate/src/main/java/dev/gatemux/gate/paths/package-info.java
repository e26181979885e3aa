/** What a path is, told from its text alone: a system folder, a disk, a secret. */
@NullMarked
package dev.gatemux.gate.paths;

import org.jspecify.annotations.NullMarked;
