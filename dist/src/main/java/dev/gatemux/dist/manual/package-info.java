/**
 * What gatemux says about its own command line. Commands and verbs become one kind of topic, from
 * which help, suggestions, the man page and the completions are all made.
 */
@NullMarked
package dev.gatemux.dist.manual;

import org.jspecify.annotations.NullMarked;
