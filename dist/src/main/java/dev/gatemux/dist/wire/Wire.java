package dev.gatemux.dist.wire;

import dev.gatemux.panes.os.OsText;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Messages as bytes: a tag, a 32-bit length and a body. An instance reassembles them from a stream.
 *
 * <p>The framing and the tags H, O, E and X never change, so that any two versions can at least
 * tell each other that they differ.
 */
public final class Wire {
  /** Raised whenever a message changes its form or its meaning. */
  public static final int PROTOCOL = 1;

  /** Above the system's own limit on a command line and its environment. */
  public static final int LARGEST_BODY = 8 << 20;

  private static final int HEADER = 5;
  private static final byte[] EMPTY = {};

  private byte[] buffer = EMPTY;
  private int start;
  private int end;

  public static byte[] encode(Message message) {
    return switch (message) {
      case Message.Hello hello -> frame('H', number(hello.protocol()));
      case Message.Output output -> frame('O', output.bytes());
      case Message.Complaint complaint -> frame('E', complaint.bytes());
      case Message.Exit exit -> frame('X', number(exit.code()));
      case Message.Terminal _ -> frame('T', EMPTY);
      case Message.Input input -> frame('I', input.bytes());
      case Message.Command command -> frame('C', body(command));
      case Message.Attached _ -> frame('A', EMPTY);
      case Message.Resized _ -> frame('R', EMPTY);
      case Message.Leaving _ -> frame('L', EMPTY);
      case Message.Agent agent -> frame('G', body(agent));
    };
  }

  /** Takes the next bytes of the stream. */
  public void feed(byte[] bytes, int length) {
    if (end + length > buffer.length) {
      int held = end - start;
      buffer = Arrays.copyOfRange(buffer, start, start + 2 * held + length);
      start = 0;
      end = held;
    }
    System.arraycopy(bytes, 0, buffer, end, length);
    end += length;
  }

  /** The next whole message, or null until more has been fed. */
  public @Nullable Message next() throws ProtocolException {
    if (end - start < HEADER) {
      return null;
    }
    int length = ByteBuffer.wrap(buffer).getInt(start + 1);
    if (length < 0 || length > LARGEST_BODY) {
      throw new ProtocolException("a message is over the limit of " + LARGEST_BODY + " bytes");
    }
    if (end - start < HEADER + length) {
      return null;
    }
    byte tag = buffer[start];
    start += HEADER + length;
    return decode(tag, Arrays.copyOfRange(buffer, start - length, start));
  }

  private static Message decode(byte tag, byte[] body) throws ProtocolException {
    return switch (tag) {
      case 'H' -> new Message.Hello(number(body));
      case 'O' -> new Message.Output(body);
      case 'E' -> new Message.Complaint(body);
      case 'X' -> new Message.Exit(number(body));
      case 'C' -> command(body);
      case 'I' -> new Message.Input(body);
      case 'A' -> new Message.Attached();
      case 'T' -> new Message.Terminal();
      case 'R' -> new Message.Resized();
      case 'L' -> new Message.Leaving();
      case 'G' ->
          new Message.Agent(number(body), Arrays.copyOfRange(body, Integer.BYTES, body.length));
      default -> throw new ProtocolException("unknown message " + tag);
    };
  }

  private static byte[] body(Message.Agent agent) {
    ByteBuffer body = ByteBuffer.allocate(Integer.BYTES + agent.body().length);
    return body.putInt(agent.call()).put(agent.body()).array();
  }

  /** Fields end in NUL, which none can hold: the folder, NAME=value pairs, "", then the words. */
  private static byte[] body(Message.Command command) {
    StringBuilder text = new StringBuilder(command.folder()).append('\0');
    for (Map.Entry<String, String> variable : command.environment().entrySet()) {
      text.append(variable.getKey()).append('=').append(variable.getValue()).append('\0');
    }
    text.append('\0');
    for (String word : command.words()) {
      text.append(word).append('\0');
    }
    return OsText.encode(text.toString());
  }

  private static Message.Command command(byte[] body) throws ProtocolException {
    List<String> fields = Arrays.asList(OsText.decode(body).split("\0", -1));
    Map<String, String> environment = new LinkedHashMap<>();
    int at = 1;
    for (; at < fields.size() && fields.get(at).contains("="); at++) {
      String[] pair = fields.get(at).split("=", 2);
      environment.put(pair[0], pair[1]);
    }
    if (at >= fields.size() - 1 || !fields.get(at).isEmpty()) {
      throw new ProtocolException("a malformed command");
    }
    List<String> words = new ArrayList<>(fields.subList(at + 1, fields.size() - 1));
    return new Message.Command(fields.getFirst(), environment, words);
  }

  private static byte[] frame(char tag, byte[] body) {
    ByteBuffer frame = ByteBuffer.allocate(HEADER + body.length);
    return frame.put((byte) tag).putInt(body.length).put(body).array();
  }

  private static byte[] number(int value) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
  }

  private static int number(byte[] body) throws ProtocolException {
    if (body.length < Integer.BYTES) {
      throw new ProtocolException("a message is cut short");
    }
    return ByteBuffer.wrap(body).getInt();
  }
}
