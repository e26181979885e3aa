package dev.gatemux.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A record's place in the chain, and the envelope that holds it. The envelope is the same in every
 * version of the format:
 *
 * <pre>{"v":1,"seq":7,"prev":"…",…,"hash":"…"}</pre>
 *
 * <p>The hash is the SHA-256 of the line up to {@code ,"hash"}. All of it lies at fixed offsets
 * from the line's ends, so the chain is checked without parsing JSON.
 */
record Link(long seq, String prev, String hash) {
  static final int VERSION = 1;

  private static final int HEX = 64;
  private static final int MAX_DIGITS = 18;
  private static final byte[] OPEN = "{\"v\":".getBytes(US_ASCII);
  private static final byte[] SEQ = ",\"seq\":".getBytes(US_ASCII);
  private static final byte[] PREV = ",\"prev\":\"".getBytes(US_ASCII);
  private static final byte[] HASH = ",\"hash\":\"".getBytes(US_ASCII);
  private static final byte[] CLOSE = "\"}".getBytes(US_ASCII);
  private static final int SEAL = HASH.length + HEX + CLOSE.length;

  /** What the first record follows. */
  static final Link ORIGIN = new Link(0, "", "0".repeat(HEX));

  /** The link that a line claims to be, or null if it is not a whole record. */
  static @Nullable Link of(byte[] bytes, int start, int end) {
    int seal = end - SEAL;
    if (seal < start
        || !has(bytes, start, seal, OPEN)
        || !has(bytes, seal, end, HASH)
        || !has(bytes, end - CLOSE.length, end, CLOSE)) {
      return null;
    }
    int afterVersion = digitsEnd(bytes, start + OPEN.length);
    int seq = afterVersion + SEQ.length;
    if (!has(bytes, afterVersion, seal, SEQ)) {
      return null;
    }
    int afterSeq = digitsEnd(bytes, seq);
    if (afterSeq == seq || afterSeq - seq > MAX_DIGITS || !has(bytes, afterSeq, seal - HEX, PREV)) {
      return null;
    }
    return new Link(
        Long.parseLong(new String(bytes, seq, afterSeq - seq, ISO_8859_1)),
        new String(bytes, afterSeq + PREV.length, HEX, ISO_8859_1),
        new String(bytes, seal + HASH.length, HEX, ISO_8859_1));
  }

  /** Whether the line from which this link was read is as it was written. */
  boolean seals(byte[] bytes, int start, int end, MessageDigest sha256) {
    sha256.update(bytes, start, end - SEAL - start);
    return hash.equals(HexFormat.of().formatHex(sha256.digest()));
  }

  /** Writes the record that follows this one, as a whole line. */
  Link append(String kind, Instant time, Json.Fields fields, ByteArrayOutputStream out)
      throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream(512);
    try (JsonGenerator json = Json.writer(body)) {
      json.writeStartObject();
      json.writeNumberField("v", VERSION);
      json.writeNumberField("seq", seq + 1);
      json.writeStringField("prev", hash);
      json.writeStringField("kind", kind);
      json.writeStringField("time", Json.time(time));
      fields.write(json);
    }
    String next = HexFormat.of().formatHex(sha256().digest(body.toByteArray()));
    body.writeTo(out);
    out.write(HASH);
    out.write(next.getBytes(US_ASCII));
    out.write(CLOSE);
    out.write('\n');
    return new Link(seq + 1, hash, next);
  }

  static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  private static boolean has(byte[] bytes, int at, int end, byte[] expected) {
    return at + expected.length <= end
        && Arrays.equals(bytes, at, at + expected.length, expected, 0, expected.length);
  }

  /** The seal's comma ends any run of digits before the line does. */
  private static int digitsEnd(byte[] bytes, int start) {
    int at = start;
    while (bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }
}
