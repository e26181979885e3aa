/** What a line would touch, found by reading alone: files, uncommitted work and commits. */
@NullMarked
package dev.gatemux.gate.preview;

import org.jspecify.annotations.NullMarked;
