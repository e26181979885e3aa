package dev.gatemux.audit;

import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the chain line by line, in constant memory, and keeps the first fault. */
final class Walk {
  private final MessageDigest sha256 = Link.sha256();
  private final MessageDigest strayBytes = Link.sha256();
  private final List<String> torn = new ArrayList<>();
  private final boolean anchored;
  private Link last;
  private long records;
  private @Nullable String fault;

  /** Where the present run of lines that are not records began. */
  private @Nullable String stray;

  private boolean strayIsTorn;

  /** Starts after this link, or for null wherever one file of a log may start. */
  Walk(@Nullable Link start) {
    anchored = start != null;
    last = start == null ? Link.ORIGIN : start;
  }

  /** Notes a fault, unless an earlier line has one, and returns false to end the reading. */
  boolean fail(String where, String problem) {
    if (fault == null) {
      fault = stray == null ? where + ": " + problem : notARow(stray);
    }
    return false;
  }

  /** Whether the last line was a record; if not, that is a fault. */
  boolean endsInRecord() {
    return stray == null || fail(stray, "");
  }

  boolean visit(Snapshot.Line line) throws IOException {
    Link link = Link.of(line.bytes(), line.start(), line.end());
    if (link == null) {
      stray = stray == null ? line.where() : stray;
      strayIsTorn = !line.ended() || line.endsWith(Tail.TORN_MARK);
      strayBytes.update(line.bytes(), line.start(), line.end() - line.start());
      strayBytes.update((byte) '\n');
      return true;
    }
    if (stray != null && !settleStray(stray, line)) {
      return false;
    }
    String problem = problem(link, line);
    if (problem != null) {
      fault = line.where() + ": " + problem;
      return false;
    }
    last = link;
    records++;
    return true;
  }

  /** The writer that finds a torn line puts its hash in the chain, so it cannot change later. */
  private boolean settleStray(String where, Snapshot.Line next) throws IOException {
    String hash = HexFormat.of().formatHex(strayBytes.digest());
    if (Fields.of(next).filter(fields -> fields.text("sha256").equals(hash)).isEmpty()) {
      fault = notARow(where);
      return false;
    }
    torn.add(where);
    stray = null;
    return true;
  }

  private @Nullable String problem(Link link, Snapshot.Line line) throws IOException {
    if (!link.seals(line.bytes(), line.start(), line.end(), sha256)) {
      return "row " + link.seq() + " was changed after it was written";
    }
    if (records == 0 && !anchored && opensFile(line)) {
      return null;
    }
    long expected = last.seq() + 1;
    if (link.seq() != expected) {
      return "row "
          + link.seq()
          + " stands where row "
          + expected
          + " belongs: rows are"
          + " missing, repeated or out of order";
    }
    return link.prev().equals(last.hash())
        ? null
        : "row " + link.seq() + " does not follow from the row before it";
  }

  private static boolean opensFile(Snapshot.Line line) throws IOException {
    String kind = Fields.of(line).map(fields -> fields.text("kind")).orElse("");
    return kind.equals("continued") || (kind.equals("torn") && line.number() > 1);
  }

  Verification result() {
    if (fault == null && stray != null) {
      if (strayIsTorn && (anchored || records > 0)) {
        torn.add(stray);
      } else {
        fault = notARow(stray);
      }
    }
    if (fault == null && !anchored && records == 0) {
      fault = "the file holds no rows";
    }
    return new Verification(records, last.seq() - records + 1, last.hash(), torn, fault, null);
  }

  private static String notARow(String where) {
    return where + ": this line is not a row of the log";
  }
}
