/** The checks of {@code gatemux doctor}. None changes the user's settings, log or sessions. */
@NullMarked
package dev.gatemux.dist.doctor;

import org.jspecify.annotations.NullMarked;
