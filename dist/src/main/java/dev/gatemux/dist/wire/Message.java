package dev.gatemux.dist.wire;

import java.util.List;
import java.util.Map;

/** One message on the socket. A connection carries one command, from Hello to Exit. */
public sealed interface Message {
  /** Opens a connection. A server that speaks another protocol explains, and keeps its panes. */
  record Hello(int protocol) implements Message {}

  /** Text for the client's standard output. */
  record Output(byte[] bytes) implements Message {}

  /** Text for the client's standard error. */
  record Complaint(byte[] bytes) implements Message {}

  /** Ends the client. The server has let go of the terminal by now. */
  record Exit(int code) implements Message {}

  /** Comes with the descriptor of the client's terminal, ahead of a command that may attach. */
  record Terminal() implements Message {}

  /** Part of the client's standard input, ahead of a command that reads it. */
  record Input(byte[] bytes) implements Message {}

  /** The verbs to run, with where the client stands. */
  record Command(String folder, Map<String, String> environment, List<String> words)
      implements Message {}

  /** The server is taking the terminal, so the client must restore it however this ends. */
  record Attached() implements Message {}

  /** The terminal's size may have changed. */
  record Resized() implements Message {}

  /** The client was told to end, and waits for the server to let go of the terminal. */
  record Leaving() implements Message {}

  /** An agent's call, or the reply to it. A connection of these has no command and no Exit. */
  record Agent(int call, byte[] body) implements Message {}
}
