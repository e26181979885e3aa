/**
 * {@code gatemux mcp}: an agent's tools, served over standard input and output. Each call goes to
 * the server's gate first. Commands then run in a pane, and file tools in this process. What the
 * agent is told of the tools lies beside this package, in {@code tools.json} and {@code
 * instructions.txt}.
 */
@NullMarked
package dev.gatemux.agents.mcp;

import org.jspecify.annotations.NullMarked;
