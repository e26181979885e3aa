package dev.gatemux.audit;

import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a walk along the chain found.
 *
 * @param records how many were good, up to any fault
 * @param first the number of the first of them
 * @param head the hash of the last of them
 * @param torn where a write was cut short; such a line is kept, and is no fault
 * @param fault the first bad row, by file, line and cause
 */
public record Verification(
    long records, long first, String head, List<String> torn, @Nullable String fault) {

  public static Verification of(Snapshot log) throws IOException {
    Walk walk = new Walk(log.whole());
    log.read(walk::visit);
    return walk.result();
  }

  private static final class Walk {
    private final MessageDigest sha256 = Link.sha256();
    private final MessageDigest strayBytes = Link.sha256();
    private final List<String> torn = new ArrayList<>();
    private final boolean whole;
    private Link last = Link.ORIGIN;
    private long records;
    private @Nullable String fault;

    /** Where the present run of lines that are not records began. */
    private @Nullable String stray;

    private boolean strayIsTorn;

    Walk(boolean whole) {
      this.whole = whole;
    }

    boolean visit(Snapshot.Line line) throws IOException {
      Link link = Link.of(line.bytes(), line.start(), line.end());
      if (link == null) {
        stray = stray == null ? where(line) : stray;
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
        fault = where(line) + ": " + problem;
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
      if (records == 0 && !whole && opensFile(line)) {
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
        if (strayIsTorn && (whole || records > 0)) {
          torn.add(stray);
        } else {
          fault = notARow(stray);
        }
      }
      if (fault == null && !whole && records == 0) {
        fault = "the file holds no rows";
      }
      return new Verification(records, last.seq() - records + 1, last.hash(), torn, fault);
    }

    private static String notARow(String where) {
      return where + ": this line is not a row of the log";
    }

    private static String where(Snapshot.Line line) {
      return line.file() + ":" + line.number();
    }
  }
}
