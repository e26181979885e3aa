package dev.gatemux.gate.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** File names that need not be UTF-8. A URI is the one way in and out of a Path's own bytes. */
public final class Names {
  /** What Java puts in the place of a byte that it cannot decode. */
  static final String REPLACEMENT = "\uFFFD";

  private Names() {}

  /** The path of these bytes below an absolute folder. */
  public static Path below(Path folder, byte[] relative) {
    String text = text(relative);
    if (text.chars().allMatch(c -> c < 0x80)) {
      return folder.resolve(text);
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(relative).replace("%2f", "/");
    String base = folder.toUri().toString();
    return Path.of(URI.create(base + (base.endsWith("/") ? "" : "/") + escaped));
  }

  /** An absolute path from a command, where a lone surrogate stands for a byte. */
  public static Path path(String absolute) {
    return below(Path.of("/"), absolute.substring(1));
  }

  static Path below(Path folder, String relative) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int point : relative.codePoints().toArray()) {
      if (Character.getType(point) == Character.SURROGATE) {
        bytes.write(point);
      } else {
        bytes.writeBytes(Character.toString(point).getBytes(UTF_8));
      }
    }
    return below(folder, bytes.toByteArray());
  }

  static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }

  static String last(Path path) {
    Path name = path.getFileName();
    return name == null ? "/" : name.toString();
  }

  /** An absolute path for the screen: from {@code folder} if it lies there, odd bytes as \xFF. */
  public static String shown(Path path, @Nullable Path folder) {
    boolean inside = folder != null && path.startsWith(folder) && !path.equals(folder);
    int skipped = inside && folder != null ? folder.getNameCount() : 0;
    String text = (inside ? path.subpath(skipped, path.getNameCount()) : path).toString();
    if (!text.contains(REPLACEMENT)) {
      return text;
    }
    String[] plain = path.toString().split("/", -1);
    String[] escaped = path.toUri().getRawPath().split("/", -1);
    StringBuilder shown = new StringBuilder();
    for (int i = skipped + 1; i < plain.length; i++) {
      shown.append(inside && shown.isEmpty() ? "" : "/");
      shown.append(plain[i].contains(REPLACEMENT) ? escaped[i].replace("%", "\\x") : plain[i]);
    }
    return shown.toString();
  }
}
