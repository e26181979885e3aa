/**
 * The short-lived process that a person or script starts: it finds or starts the server, hands it a
 * command and, to attach, the terminal.
 */
@NullMarked
package dev.gatemux.dist.client;

import org.jspecify.annotations.NullMarked;
