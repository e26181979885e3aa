/** The steps of agents and runbooks in a pane: their queue, their questions and their output. */
@NullMarked
package dev.gatemux.panes.hold.steps;

import org.jspecify.annotations.NullMarked;
