package dev.gatemux.gate.preview;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.gate.options.Glob;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The tests of find that can be answered from a file's name and attributes. */
final class FindTests {
  private static final long MINUTE = 60_000;
  private static final long DAY = 24 * 60 * MINUTE;

  /** One file, with its path as find would print it. */
  record Candidate(Path path, String printed, BasicFileAttributes attributes) {}

  interface Test {
    boolean holds(Candidate file) throws IOException;
  }

  private FindTests() {}

  /** Null if the test is not one of these, or its value is not understood. */
  static @Nullable Test of(String test, String value, Path folder) {
    return switch (test) {
      case "-name" -> file -> Glob.matches(value, name(file));
      case "-iname" -> file -> Glob.matches(lower(value), lower(name(file)));
      case "-path", "-wholename" -> file -> Glob.matches(value, file.printed());
      case "-ipath", "-iwholename" -> file -> Glob.matches(lower(value), lower(file.printed()));
      case "-type" -> type(value);
      case "-size" -> size(value);
      case "-mtime" -> days(value, BasicFileAttributes::lastModifiedTime);
      case "-atime" -> days(value, BasicFileAttributes::lastAccessTime);
      case "-mmin" -> minutes(value, BasicFileAttributes::lastModifiedTime);
      case "-amin" -> minutes(value, BasicFileAttributes::lastAccessTime);
      case "-newer" -> file -> modified(file).compareTo(modified(folder, value)) > 0;
      case "-user" -> file -> Files.getOwner(file.path(), NOFOLLOW_LINKS).getName().equals(value);
      case "-empty" -> FindTests::isEmpty;
      case "-true" -> _ -> true;
      case "-false" -> _ -> false;
      default -> null;
    };
  }

  private static String name(Candidate file) {
    return file.printed().substring(file.printed().lastIndexOf('/') + 1);
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static FileTime modified(Candidate file) {
    return file.attributes().lastModifiedTime();
  }

  private static FileTime modified(Path folder, String name) throws IOException {
    return Files.getLastModifiedTime(folder.resolve(name));
  }

  private static @Nullable Test type(String letters) {
    if (!letters.chars().allMatch(letter -> "fdl,".indexOf(letter) >= 0)) {
      return null;
    }
    return file -> {
      BasicFileAttributes is = file.attributes();
      return !is.isOther()
          && letters.contains(is.isDirectory() ? "d" : is.isSymbolicLink() ? "l" : "f");
    };
  }

  private static @Nullable Test size(String value) {
    char suffix = value.isEmpty() ? '0' : value.charAt(value.length() - 1);
    long unit =
        switch (suffix) {
          case 'c' -> 1;
          case 'w' -> 2;
          case 'k' -> 1L << 10;
          case 'M' -> 1L << 20;
          case 'G' -> 1L << 30;
          default -> 512;
        };
    String number = Character.isDigit(suffix) ? value : value.substring(0, value.length() - 1);
    return compared(number, file -> Math.ceilDiv(file.attributes().size(), unit));
  }

  private static @Nullable Test days(String value, Function<BasicFileAttributes, FileTime> time) {
    long now = Instant.now().toEpochMilli();
    return compared(
        value, file -> Math.floorDiv(now - time.apply(file.attributes()).toMillis(), DAY));
  }

  /** Unlike days, minutes are rounded up, except when asking for fewer. */
  private static @Nullable Test minutes(
      String value, Function<BasicFileAttributes, FileTime> time) {
    long now = Instant.now().toEpochMilli();
    long rounding = value.startsWith("-") ? 0 : MINUTE - 1;
    return compared(
        value,
        file -> Math.floorDiv(now - time.apply(file.attributes()).toMillis() + rounding, MINUTE));
  }

  private static @Nullable Test compared(String value, ToLongFunction<Candidate> measure) {
    int sign = value.startsWith("+") ? 1 : value.startsWith("-") ? -1 : 0;
    try {
      long number = Long.parseLong(value.substring(Math.abs(sign)));
      return file -> Integer.signum(Long.compare(measure.applyAsLong(file), number)) == sign;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static boolean isEmpty(Candidate file) throws IOException {
    BasicFileAttributes attributes = file.attributes();
    return attributes.isDirectory()
        ? isEmpty(file.path())
        : attributes.isRegularFile() && attributes.size() == 0;
  }

  static boolean isEmpty(Path folder) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      return !entries.iterator().hasNext();
    }
  }
}
