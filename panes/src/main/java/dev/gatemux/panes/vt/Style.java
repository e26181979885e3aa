package dev.gatemux.panes.vt;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a cell looks. Colours are {@link Colour}s.
 *
 * @param attributes the flags below, and at most one kind of underline
 * @param link the target of an OSC 8 hyperlink; untrusted text
 */
public record Style(
    int foreground, int background, int underlineColour, int attributes, @Nullable String link) {
  public static final int BOLD = 1;
  public static final int DIM = 1 << 1;
  public static final int ITALIC = 1 << 2;
  public static final int BLINK = 1 << 3;
  public static final int REVERSE = 1 << 4;
  public static final int HIDDEN = 1 << 5;
  public static final int STRIKE = 1 << 6;
  public static final int OVERLINE = 1 << 7;

  /** A single underline. The kinds count up from it as SGR 4:1 to 4:5 do. */
  public static final int UNDERLINE = 1 << 8;

  public static final int ANY_UNDERLINE = 7 * UNDERLINE;

  public static final Style PLAIN = new Style(0, 0, 0, 0, null);

  private static final int[] SGR_OF_FLAG = {1, 2, 3, 5, 7, 8, 9, 53};

  public Style withForeground(int colour) {
    return new Style(colour, background, underlineColour, attributes, link);
  }

  public Style withBackground(int colour) {
    return new Style(foreground, colour, underlineColour, attributes, link);
  }

  public Style with(int more) {
    int kept = (more & ANY_UNDERLINE) == 0 ? attributes : attributes & ~ANY_UNDERLINE;
    return new Style(foreground, background, underlineColour, kept | more, link);
  }

  /** Whether any of these attributes is set. */
  public boolean has(int any) {
    return (attributes & any) != 0;
  }

  /** Appends the SGR parameters that switch attributes on, each followed by a semicolon. */
  public static void appendSgr(StringBuilder out, int attributes) {
    for (int bit = 0; bit < SGR_OF_FLAG.length; bit++) {
      if (1 << bit == BLINK && (attributes & ANY_UNDERLINE) != 0) {
        int kind = (attributes & ANY_UNDERLINE) / UNDERLINE;
        out.append(kind == 1 ? "4" : "4:" + kind).append(';');
      }
      if ((attributes & 1 << bit) != 0) {
        out.append(SGR_OF_FLAG[bit]).append(';');
      }
    }
  }

  // Written out because a record's own equals costs a fresh JVM tens of milliseconds to link.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Style that
        && foreground == that.foreground
        && background == that.background
        && underlineColour == that.underlineColour
        && attributes == that.attributes
        && Objects.equals(link, that.link);
  }

  @Override
  public int hashCode() {
    return (foreground * 31 + background) * 31 + attributes;
  }
}
