/** What a client and the server say to each other, and where they meet. */
@NullMarked
package dev.gatemux.dist.wire;

import org.jspecify.annotations.NullMarked;
