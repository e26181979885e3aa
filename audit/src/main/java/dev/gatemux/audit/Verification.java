package dev.gatemux.audit;

import java.io.IOException;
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
 * @param signer who signed them, for a transcript
 */
public record Verification(
    long records,
    long first,
    String head,
    List<String> torn,
    @Nullable String fault,
    @Nullable Signer signer) {

  public static Verification of(Snapshot log) throws IOException {
    Walk walk = new Walk(log.whole() ? Link.ORIGIN : null);
    log.read(walk::visit);
    return walk.result();
  }

  Verification by(Signer signer) {
    return new Verification(records, first, head, torn, fault, signer);
  }

  /** Such as {@code rows 1 to 40}. */
  public String extent() {
    return records == 0 ? "no rows" : "rows " + first + " to " + (first + records - 1);
  }
}
