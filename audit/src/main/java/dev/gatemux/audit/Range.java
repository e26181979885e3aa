package dev.gatemux.audit;

import java.io.IOException;

/** The part of a log to export: from the first record that fits to the last, with no gaps. */
public record Range(long from, long to, Period period) {
  public static final Range WHOLE = of(Period.ALWAYS);

  public static Range of(Period period) {
    return new Range(1, Long.MAX_VALUE, period);
  }

  /** Where a range lies, in lines counted across files. Numbers would trust a damaged log. */
  static final class Extent {
    Link before = Link.ORIGIN;
    long firstLine = 1;
    long lastLine;
    private long lines;
  }

  boolean openEnded() {
    return to == Long.MAX_VALUE && period.until().equals(Period.ALWAYS.until());
  }

  Extent locate(Snapshot log) throws IOException {
    Extent extent = new Extent();
    log.read(
        line -> {
          extent.lines++;
          Link link = Link.of(line.bytes(), line.start(), line.end());
          if (link != null && fits(link, line)) {
            if (extent.lastLine == 0 && (from > 1 || !period.since().isEmpty())) {
              extent.before = new Link(link.seq() - 1, "", link.prev());
              extent.firstLine = extent.lines;
            }
            extent.lastLine = extent.lines;
          }
          return true;
        });
    if (extent.lastLine == 0 && !equals(WHOLE)) {
      throw new IllegalArgumentException("no rows lie in that range");
    }
    return extent;
  }

  private boolean fits(Link link, Snapshot.Line line) throws IOException {
    return from <= link.seq()
        && link.seq() <= to
        && (period.equals(Period.ALWAYS)
            || Fields.of(line).filter(fields -> period.holds(fields.text("time"))).isPresent());
  }
}
