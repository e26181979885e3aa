/** What is known about tools, loaded from one data file for each family. */
@NullMarked
package dev.gatemux.gate.catalogue;

import org.jspecify.annotations.NullMarked;
