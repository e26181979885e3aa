package dev.gatemux.panes.vt;

/** The two character sets that a program can switch between: ASCII, or DEC's line drawing. */
record Charsets(boolean firstDraws, boolean secondDraws, boolean shifted) {
  static final Charsets ASCII = new Charsets(false, false, false);

  private static final String LINE_DRAWING = "◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";

  boolean drawsLines() {
    return shifted ? secondDraws : firstDraws;
  }

  Charsets designate(boolean second, boolean draws) {
    return second
        ? new Charsets(firstDraws, draws, shifted)
        : new Charsets(draws, secondDraws, shifted);
  }

  Charsets shift(boolean out) {
    return new Charsets(firstDraws, secondDraws, out);
  }

  static int lineDrawing(int character) {
    return character >= '`' && character <= '~' ? LINE_DRAWING.charAt(character - '`') : character;
  }
}
