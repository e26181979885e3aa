package dev.gatemux.tui.widget;

/** How far a text is scrolled. It outlives the {@link Text}s that are built for each drawing. */
public final class Scroll {
  private static final int NONE = -1;

  private int top;
  private int page = 1;
  private int total;
  private int wanted = NONE;

  public void by(int rows) {
    top = Math.clamp((long) top + rows, 0, Math.max(0, total - page));
  }

  /** The rows that were on show at the last drawing. */
  public int page() {
    return page;
  }

  /** Brings a row into view at the next drawing. */
  public void reveal(int row) {
    wanted = row;
  }

  /** Puts a row at the top, or as near to it as the end of the text allows. */
  public void start(int row) {
    top = row;
  }

  /** The first row to show. */
  int settle(int total, int page) {
    this.total = total;
    this.page = page;
    if (wanted != NONE) {
      top = Math.clamp(top, wanted - page + 1, wanted);
      wanted = NONE;
    }
    by(0);
    return top;
  }

  /** Such as {@code 1-9 of 40}, or nothing if all of the text is on show. */
  public String position() {
    return total <= page ? "" : "↑↓ " + (top + 1) + "-" + (top + page) + " of " + total;
  }
}
