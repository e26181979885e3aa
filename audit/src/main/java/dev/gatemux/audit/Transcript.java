package dev.gatemux.audit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The format of a signed transcript, and its check: a heading, the log's own lines, a signature.
 *
 * <p>The chain names the first bad row. The signature is of the SHA-256 of every byte before its
 * own line, so it needs no second pass and no memory, and that line has one spelling only.
 */
public final class Transcript {
  private static final String KIND = "transcript";
  private static final String SIGNATURE = "{\"v\":1,\"kind\":\"signature\",";

  private final MessageDigest content = Link.sha256();
  private final @Nullable Signer required;
  private Walk walk = new Walk(Link.ORIGIN);
  private @Nullable Signer signer;
  private boolean signed;
  private long lines;

  private Transcript(@Nullable Signer required) {
    this.required = required;
  }

  /** Checks a transcript, which with {@code required} must be that signer's. */
  public static Verification verify(Path file, @Nullable Signer required) throws IOException {
    Transcript check = new Transcript(required);
    try (Snapshot lines = Snapshot.ofFile(file)) {
      lines.read(check::visit);
    }
    if (!check.signed) {
      check.walk.fail(
          file + ":" + (check.lines + 1), "the signature is missing: the transcript was cut short");
    }
    Verification found = check.walk.result();
    return check.signer != null && found.fault() == null ? found.by(check.signer) : found;
  }

  static boolean isOne(Path file) throws IOException {
    boolean[] found = {false};
    try (Snapshot lines = Snapshot.ofFile(file)) {
      lines.read(
          line -> {
            found[0] = heading(line).isPresent();
            return false;
          });
    }
    return found[0];
  }

  /** The heading is sealed as a record is. Its {@code prev} is that of the first row. */
  static void writeHeading(Link before, Signer signer, Instant time, ByteArrayOutputStream out)
      throws IOException {
    var _ =
        new Link(-1, "", before.hash())
            .append(
                KIND,
                time,
                json -> {
                  json.writeNumberField("first", before.seq() + 1);
                  json.writeStringField("key", signer.key());
                },
                out);
  }

  /** What is signed: the hash in hex, as sha256sum prints it. */
  static byte[] message(MessageDigest content) {
    return HexFormat.of().formatHex(content.digest()).getBytes(US_ASCII);
  }

  static byte[] signatureLine(byte[] message, byte[] signature) {
    return "%s\"sha256\":\"%s\",\"signature\":\"%s\"}\n"
        .formatted(
            SIGNATURE, new String(message, US_ASCII), Base64.getEncoder().encodeToString(signature))
        .getBytes(US_ASCII);
  }

  private static Optional<Fields> heading(Snapshot.Line line) throws IOException {
    return Fields.of(line).filter(fields -> fields.text("kind").equals(KIND));
  }

  private boolean visit(Snapshot.Line line) throws IOException {
    lines++;
    if (signed) {
      return walk.fail(line.where(), "this line was added after the signature");
    }
    if (signer != null && line.startsWith(SIGNATURE)) {
      return checkSignature(line, signer);
    }
    content.update(line.bytes(), line.start(), line.end() - line.start());
    content.update((byte) '\n');
    return signer == null ? checkHeading(line) : walk.visit(line);
  }

  private boolean checkHeading(Snapshot.Line line) throws IOException {
    Link link = Link.of(line.bytes(), line.start(), line.end());
    Fields heading = heading(line).orElse(null);
    if (heading != null && line.endsWith("\r")) {
      return walk.fail(
          line.where(), "its line ends were changed to CRLF; copy it as a binary file");
    }
    if (link == null || heading == null) {
      return walk.fail(
          line.where(),
          "a transcript's heading belongs here; for a copy of the log itself, use --unsigned");
    }
    if (!link.seals(line.bytes(), line.start(), line.end(), Link.sha256())) {
      return walk.fail(line.where(), "the heading was changed after it was written");
    }
    if (!heading.text("v").equals(String.valueOf(Link.VERSION))) {
      return walk.fail(line.where(), "this transcript needs a newer gatemux");
    }
    signer = Signer.of(decode(heading.text("key")));
    walk = new Walk(new Link(heading.number("first").orElse(1) - 1, "", link.prev()));
    return required == null
        || required.equals(signer)
        || walk.fail(
            line.where(),
            "the signer is " + signer.fingerprint() + ", not " + required.fingerprint());
  }

  private boolean checkSignature(Snapshot.Line line, Signer by) throws IOException {
    byte[] message = message(content);
    byte[] signature = decode(Fields.of(line).map(fields -> fields.text("signature")).orElse(""));
    byte[] expected = signatureLine(message, signature);
    signed =
        line.ended()
            && Arrays.equals(
                line.bytes(), line.start(), line.end(), expected, 0, expected.length - 1)
            && by.signed(message, signature);
    return signed
        ? walk.endsInRecord()
        : walk.fail(
            line.where(),
            "the signature does not match: it was changed, or rows before it were removed, added"
                + " or rewritten");
  }

  private static byte[] decode(String base64) {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException damaged) {
      return new byte[0];
    }
  }
}
