package dev.gatemux.audit;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.config.Reasons;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Instant;

/** Writes a {@link Transcript}. It checks the chain as it copies, and signs no broken one. */
public final class Export {
  private static final int BUFFER = 1 << 16;

  private final Range range;
  private final Range.Extent extent;
  private final Walk walk;
  private final MessageDigest content = Link.sha256();
  private long lines;

  private Export(Range range, Snapshot log) throws IOException {
    this.range = range;
    extent = range.locate(log);
    walk = new Walk(extent.before);
  }

  /** The file appears whole or not at all; if the result has a fault, not at all. */
  public static Verification write(LogFolder folder, Range range, Path file, Instant now)
      throws IOException {
    SigningKey key = SigningKey.of(folder);
    Path draft = draftFor(file.toAbsolutePath(), folder);
    try (Snapshot log = Snapshot.of(folder);
        FileChannel channel = FileChannel.open(draft, WRITE)) {
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER);
      Verification found = new Export(range, log).copy(log, key, now, out);
      if (found.fault() == null) {
        out.flush();
        channel.force(false);
        Files.move(draft, file, ATOMIC_MOVE);
      }
      return found;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static Path draftFor(Path file, LogFolder log) throws IOException {
    if (Files.exists(file) && !isReplaceable(file)) {
      throw new IOException(file + " exists and is not a transcript; choose another name");
    }
    if (log.owns(file)) {
      throw new IOException(file + " is a name that the log itself uses; choose another");
    }
    try {
      return Files.createTempFile(requireNonNull(file.getParent()), ".transcript", "");
    } catch (FileSystemException e) {
      throw new IOException(file + ": " + Reasons.of(e), e);
    }
  }

  private static boolean isReplaceable(Path file) throws IOException {
    return Files.isRegularFile(file) && (Files.size(file) == 0 || Transcript.isOne(file));
  }

  private Verification copy(Snapshot log, SigningKey key, Instant now, OutputStream out)
      throws IOException {
    OutputStream signed = new DigestOutputStream(out, content);
    ByteArrayOutputStream heading = new ByteArrayOutputStream();
    Transcript.writeHeading(extent.before, key.signer(), now, heading);
    heading.writeTo(signed);
    log.read(line -> copy(line, signed));
    byte[] digest = Transcript.message(content);
    out.write(Transcript.signatureLine(digest, key.sign(digest)));
    return walk.result().by(key.signer());
  }

  /** A torn last line is reported but left out: no record vouches for it yet. */
  private boolean copy(Snapshot.Line line, OutputStream out) throws IOException {
    lines++;
    if (lines < extent.firstLine) {
      return true;
    }
    if (lines > extent.lastLine) {
      return range.openEnded() && walk.visit(line);
    }
    out.write(line.bytes(), line.start(), line.end() - line.start());
    out.write('\n');
    return walk.visit(line);
  }
}
