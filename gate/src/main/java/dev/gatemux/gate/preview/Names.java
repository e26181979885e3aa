package dev.gatemux.gate.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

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
    String text = new String(relative, UTF_8);
    if (text.chars().allMatch(c -> c < 0x80)) {
      return folder.resolve(text);
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(relative).replace("%2f", "/");
    String base = folder.toUri().toString();
    return Path.of(URI.create(base + (base.endsWith("/") ? "" : "/") + escaped));
  }

  /** An absolute path for the screen: from {@code folder} if it lies there, odd bytes as \xFF. */
  static String shown(Path path, @Nullable Path folder) {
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
