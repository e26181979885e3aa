/**
 * The classifier: from a line and its surroundings to what it would do. {@link
 * dev.gatemux.gate.analysis.Classifier} is the way in.
 *
 * <ul>
 *   <li>The shell's part: {@code Walk} visits the syntax tree, with {@code Expansion}, {@code
 *       Redirects}, {@code SimpleCommand} and {@code Builtins}.
 *   <li>What it carries: the shell's {@code Scope}, the {@code Site} where a command runs, and the
 *       {@code Ledger} of all that was found.
 *   <li>One command is a {@code Call}. {@code Dispatch} gives it to {@code ToolCall} if the
 *       catalogue has its program, to {@code Scripts} if it is a script, and else to {@code Guess}.
 *   <li>{@code Programs} lists the tools that need code, such as {@code Find}, {@code Ssh} and
 *       {@code Tar}.
 *   <li>What happens to a path is judged by {@code Reading}, {@code Writing}, {@code Deleting},
 *       {@code Copying}, {@code Modes} and {@code Uploading}.
 * </ul>
 *
 * <p>It is one package because a command can run shell text, so nearly every part leads back to the
 * walk.
 */
@NullMarked
package dev.gatemux.gate.analysis;

import org.jspecify.annotations.NullMarked;
