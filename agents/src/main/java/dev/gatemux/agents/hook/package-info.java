/**
 * {@code gatemux hook}: judges a call that an agent is about to make with its own tools, and
 * answers in that agent's dialect. It runs once for each call, so it loads as little as it can.
 */
@NullMarked
package dev.gatemux.agents.hook;

import org.jspecify.annotations.NullMarked;
