package dev.gatemux.audit;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TranscriptTest {
  private static final Instant NOW = Instant.parse("2026-03-05T00:00:00Z");
  private static final int ROWS = 6;

  @TempDir Path scratch;
  private LogFolder log;
  private Path file;

  @BeforeEach
  void writeALogOfSeveralFiles() throws IOException {
    log = new LogFolder(scratch.resolve("state"));
    file = scratch.resolve("transcript.jsonl");
    write(log, ROWS);
  }

  private static void write(LogFolder folder, int rows) throws IOException {
    try (AuditLog writer = new AuditLog(folder.folder(), 1200, AuditLog::write)) {
      for (int i = 0; i < rows; i++) {
        writer.append(AuditLogTest.row("echo 'é \\ " + i + "'"), false);
      }
    }
  }

  private Verification export(Range range) throws IOException {
    return Export.write(log, range, file, NOW);
  }

  private String faultAfter(Consumer<List<String>> edit) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(file));
    edit.accept(lines);
    return Transcript.verify(Files.write(scratch.resolve("edited"), lines), null).fault();
  }

  @Test
  void aWholeLogVerifiesAndNamesItsSigner() throws IOException {
    Verification written = export(Range.WHOLE);
    assertThat(log.rotated()).isNotEmpty();
    assertThat(written.fault()).isNull();
    assertThat(written.records()).isGreaterThan(ROWS);
    assertThat(written.signer()).isEqualTo(SigningKey.of(log).signer());
    assertThat(Transcript.verify(file, written.signer())).isEqualTo(written);
    assertThat(Files.getPosixFilePermissions(log.signingKey()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aChangeOfAnyByteIsNamedByItsLine() throws IOException {
    export(new Range(2, 3, Period.ALWAYS));
    byte[] good = Files.readAllBytes(file);
    Random random = new Random(5);
    for (int at = 0, line = 1; at < good.length; line += good[at++] == '\n' ? 1 : 0) {
      byte[] bad = good.clone();
      bad[at] ^= (byte) (1 << random.nextInt(8));
      assertThat(Transcript.verify(Files.write(file, bad), null).fault())
          .as("byte %d", at)
          .startsWith(file + ":" + line + ": ");
    }
  }

  @Test
  void aCutAtAnyByteIsExposed() throws IOException {
    export(new Range(2, 3, Period.ALWAYS));
    String good = Files.readString(file);
    for (int length = 0; length < good.length(); length++) {
      Files.writeString(file, good.substring(0, length));
      assertThat(Transcript.verify(file, null).fault()).as("%d", length).isNotNull();
    }
  }

  @Test
  void anyLineRemovedRepeatedMovedOrAddedIsExposed() throws IOException {
    export(Range.WHOLE);
    int count = Files.readAllLines(file).size();
    for (int i = 0; i < count; i++) {
      int at = i;
      assertThat(faultAfter(lines -> lines.remove(at))).isNotNull();
      assertThat(faultAfter(lines -> lines.add(at, lines.get(at)))).contains(":" + (at + 2) + ": ");
      assertThat(faultAfter(lines -> lines.add(at + 1, ""))).contains(":" + (at + 2) + ": ");
      assertThat(faultAfter(lines -> Collections.swap(lines, at, (at + 1) % count))).isNotNull();
    }
    assertThat(faultAfter(lines -> lines.removeIf(line -> !line.contains("\"command\""))))
        .contains("heading");
    assertThat(faultAfter(lines -> lines.replaceAll(line -> line + "\r"))).contains("CRLF");
  }

  @Test
  void aForgersOwnKeyPassesOnlyUntilOneIsInsistedOn() throws IOException {
    Signer owner = SigningKey.of(log).signer();
    LogFolder forged = new LogFolder(scratch.resolve("forger"));
    write(forged, 2);
    Export.write(forged, Range.WHOLE, file, NOW);
    assertThat(Transcript.verify(file, null).signer()).isNotNull().isNotEqualTo(owner);
    assertThat(Transcript.verify(file, owner).fault()).contains("not " + owner.fingerprint());
  }

  @Test
  void aRangeHoldsItsRowsOnly() throws IOException {
    assertThat(export(new Range(3, 5, Period.ALWAYS)).extent()).isEqualTo("rows 3 to 5");
    assertThat(Transcript.verify(file, null).extent()).isEqualTo("rows 3 to 5");
    assertThat(Files.readAllLines(file)).hasSize(5);
    assertThatThrownBy(() -> export(Range.of(Period.ALWAYS.since("today", NOW))))
        .hasMessage("no rows lie in that range");
  }

  @Test
  void tornLinesAreReportedAndSignedOnceTheChainHoldsThem() throws IOException {
    Files.writeString(log.current(), "{\"v\":1,\"se", APPEND);
    assertThat(export(Range.WHOLE).torn()).hasSize(1);
    assertThat(Transcript.verify(file, null).fault()).isNull();
    write(log, 1);
    export(Range.WHOLE);
    assertThat(Transcript.verify(file, null).fault()).isNull();
    assertThat(Transcript.verify(file, null).torn()).hasSize(1);
  }

  @Test
  void aBrokenLogIsNotSigned() throws IOException {
    Path first = log.rotated().getFirst();
    Files.writeString(first, Files.readString(first).replace(" 0'", " 9'"));
    assertThat(export(Range.WHOLE).fault()).contains("row 1 was changed");
    assertThat(scratch.toFile().list()).containsExactly("state");
    assertThat(export(new Range(2, Long.MAX_VALUE, Period.ALWAYS)).fault()).isNull();
  }

  @Test
  void onlyATranscriptIsOverwritten() throws IOException {
    Files.writeString(file, "my notes\n");
    assertThatThrownBy(() -> export(Range.WHOLE)).hasMessageContaining("is not a transcript");
    assertThat(file).hasContent("my notes");
    assertThatThrownBy(() -> Export.write(log, Range.WHOLE, log.lock(), NOW))
        .hasMessageContaining("the log itself");
  }

  @Test
  void aDamagedKeyIsNeverReplaced() throws IOException {
    Files.writeString(log.signingKey(), "damaged");
    assertThatThrownBy(() -> export(Range.WHOLE)).hasMessageContaining("not an Ed25519 key");
    assertThat(log.signingKey()).hasContent("damaged");
  }

  @Test
  void theManualsScriptChecksItWithOpensslAndSha256sum() throws Exception {
    Programs.require("openssl");
    Files.writeString(log.current(), "cut sho", APPEND);
    write(log, 1);
    Signer signer = export(Range.WHOLE).signer();
    Files.writeString(scratch.resolve("signer.pem"), signer.pem());
    assertThat(manualsScript()).startsWith("0 ").contains(signer.fingerprint(), "Verified");

    String good = Files.readString(file);
    Files.writeString(file, good.replace(" 4'", " 7'"));
    assertThat(manualsScript()).startsWith("1 ");
    Files.writeString(file, good);
    Signer other = SigningKey.of(new LogFolder(scratch.resolve("other"))).signer();
    Files.writeString(scratch.resolve("signer.pem"), other.pem());
    assertThat(manualsScript()).startsWith("1 ");
  }

  /** The exit code, then the output. */
  private String manualsScript() throws Exception {
    String manual = Files.readString(Path.of("../docs/audit-log.md"));
    int start = manual.indexOf("openssl pkey ");
    String script = manual.substring(start, manual.indexOf("```", start));
    Process sh =
        new ProcessBuilder("sh", "-ec", script)
            .directory(scratch.toFile())
            .redirectErrorStream(true)
            .start();
    String output = sh.inputReader().readAllAsString();
    return sh.waitFor() + " " + output;
  }
}
