/** Where gatemux keeps its files, and how the config, the system policy and packs are read. */
@NullMarked
package dev.gatemux.gate.config;

import org.jspecify.annotations.NullMarked;
