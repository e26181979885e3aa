/**
 * What an agent's step would do: its class, the private files that it reads, and what is barred.
 */
@NullMarked
package dev.gatemux.gate.agent;

import org.jspecify.annotations.NullMarked;
