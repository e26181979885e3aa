/** Run by the build, and not shipped: lays out the folder that users run. */
@NullMarked
package dev.gatemux.dist.packaging;

import org.jspecify.annotations.NullMarked;
