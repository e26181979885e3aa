package dev.gatemux.audit;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/**
 * A stretch of time, both ends included, written as the log writes times so that text compares.
 *
 * <p>A time that a person gives covers all of its last unit: until a date means to that day's end.
 */
public record Period(String since, String until) {
  public static final Period ALWAYS = new Period("", "~");

  private static final int MAX_YEAR = 9999;

  private record Moment(Instant start, ChronoUnit unit) {}

  public Period since(String when, Instant now) {
    return new Period(Json.time(moment(when, now).start()), until);
  }

  public Period until(String when, Instant now) {
    Moment moment = moment(when, now);
    return new Period(since, Json.time(moment.start().plus(1, moment.unit()).minusMillis(1)));
  }

  boolean holds(String time) {
    return since.compareTo(time) <= 0 && time.compareTo(until) <= 0;
  }

  private static Moment moment(String when, Instant now) {
    try {
      Moment moment = read(when.strip().toUpperCase(Locale.ROOT).replace(' ', 'T'), now);
      int year = moment.start().atOffset(ZoneOffset.UTC).getYear();
      if (year >= 0 && year <= MAX_YEAR) {
        return moment;
      }
    } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
      throw notATime(when);
    }
    throw notATime(when);
  }

  private static IllegalArgumentException notATime(String when) {
    return new IllegalArgumentException(
        "\"" + when + "\" is not a time; use 2027-01-31, 2027-01-31T14:30, today, 90m, 2h or 7d");
  }

  private static Moment read(String text, Instant now) {
    if (text.equals("TODAY") || text.equals("YESTERDAY")) {
      Instant day = now.minus(Duration.ofDays(text.equals("TODAY") ? 0 : 1));
      return new Moment(day.truncatedTo(ChronoUnit.DAYS), ChronoUnit.DAYS);
    }
    if (!text.isEmpty() && !text.contains("-")) {
      return new Moment(now.minus(ago(text)), ChronoUnit.MILLIS);
    }
    if (!text.contains("T")) {
      Instant day = LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
      return new Moment(day, ChronoUnit.DAYS);
    }
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from);
    boolean seconds = text.startsWith(":", text.indexOf(':') + 3);
    return new Moment(
        time instanceof LocalDateTime utc ? utc.toInstant(ZoneOffset.UTC) : Instant.from(time),
        text.contains(".") ? ChronoUnit.MILLIS : seconds ? ChronoUnit.SECONDS : ChronoUnit.MINUTES);
  }

  private static Duration ago(String text) {
    ChronoUnit unit =
        switch (text.charAt(text.length() - 1)) {
          case 'S' -> ChronoUnit.SECONDS;
          case 'M' -> ChronoUnit.MINUTES;
          case 'H' -> ChronoUnit.HOURS;
          case 'D' -> ChronoUnit.DAYS;
          case 'W' -> ChronoUnit.WEEKS;
          default -> throw new DateTimeException("no unit");
        };
    return unit.getDuration().multipliedBy(Long.parseLong(text, 0, text.length() - 1, 10));
  }
}
