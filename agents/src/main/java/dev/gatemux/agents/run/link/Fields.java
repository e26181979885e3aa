package dev.gatemux.agents.run.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message's fields as bytes. A text is its length and then its UTF-8, so it can hold anything.
 */
final class Fields {
  private Fields() {}

  /** Adds one field after another. */
  static final class Writer {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Writer number(int value) {
      bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
      return this;
    }

    Writer flag(boolean value) {
      return number(value ? 1 : 0);
    }

    Writer choice(Enum<?> value) {
      return text(value.name());
    }

    /** Anything past 24 days is cut to that. */
    Writer time(Duration value) {
      return number(Math.clamp(value.toMillis(), 0, Integer.MAX_VALUE));
    }

    Writer text(String value) {
      byte[] encoded = value.getBytes(UTF_8);
      number(encoded.length);
      bytes.writeBytes(encoded);
      return this;
    }

    Writer textIfAny(@Nullable String value) {
      return value == null ? flag(false) : flag(true).text(value);
    }

    Writer texts(List<String> values) {
      number(values.size());
      for (String value : values) {
        text(value);
      }
      return this;
    }

    byte[] bytes() {
      return bytes.toByteArray();
    }
  }

  /** Reads them in the same order, and trusts none. */
  static final class Reader {
    private final ByteBuffer bytes;

    Reader(byte[] bytes) {
      this.bytes = ByteBuffer.wrap(bytes);
    }

    int number() throws ProtocolException {
      if (bytes.remaining() < Integer.BYTES) {
        throw malformed();
      }
      return bytes.getInt();
    }

    /** How many of something follow, each of which takes a byte at least. */
    int count() throws ProtocolException {
      int count = number();
      if (count < 0 || count > bytes.remaining()) {
        throw malformed();
      }
      return count;
    }

    boolean flag() throws ProtocolException {
      return number() != 0;
    }

    <E extends Enum<E>> E choice(E[] choices) throws ProtocolException {
      String name = text();
      for (E choice : choices) {
        if (choice.name().equals(name)) {
          return choice;
        }
      }
      throw malformed();
    }

    Duration time() throws ProtocolException {
      int millis = number();
      if (millis < 0) {
        throw malformed();
      }
      return Duration.ofMillis(millis);
    }

    String text() throws ProtocolException {
      byte[] encoded = new byte[count()];
      bytes.get(encoded);
      return new String(encoded, UTF_8);
    }

    @Nullable String textIfAny() throws ProtocolException {
      return flag() ? text() : null;
    }

    List<String> texts() throws ProtocolException {
      var values = new ArrayList<String>();
      for (int left = count(); left > 0; left--) {
        values.add(text());
      }
      return values;
    }

    Path path() throws ProtocolException {
      try {
        return Path.of(text());
      } catch (InvalidPathException e) {
        throw malformed();
      }
    }
  }

  static ProtocolException malformed() {
    return new ProtocolException("a malformed message between an agent and the server");
  }
}
