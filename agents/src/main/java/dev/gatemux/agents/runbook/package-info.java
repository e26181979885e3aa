/** Markdown files as runbooks: reading their steps, judging them ahead, and stepping through. */
@NullMarked
package dev.gatemux.agents.runbook;

import org.jspecify.annotations.NullMarked;
