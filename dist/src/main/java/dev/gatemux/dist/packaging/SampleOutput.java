package dev.gatemux.dist.packaging;

/** A few megabytes of the kinds of thing that programs print, to train the compiler's profiles. */
final class SampleOutput {
  private static final int LINES_OF_EACH = 6000;

  private SampleOutput() {}

  static String text() {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < LINES_OF_EACH; i++) {
      out.append("GET /orders/").append(i).append(" 200 served from cache".repeat(i % 14));
      out.append('\n').append(i * 31).append('\n');
    }
    for (int i = 0; i < LINES_OF_EACH; i++) {
      out.append("\033[1;32m   Compiling\033[0m \033[38;5;").append(i % 256).append("mpart-");
      out.append(i).append("\033[m \033[4;38;2;9;99;199mv1\033[m \033[44mok\033[K\033[m\n");
      out.append("接続しました ✅ résume\u0301 🚀 ".repeat(1 + i % 9)).append('\n');
    }
    out.append("\033[?1049h");
    for (int i = 0; i < LINES_OF_EACH; i++) {
      out.append("\033[").append(1 + i % 40).append(";1H\033[3").append(i % 8).append('m');
      out.append(" 1234 postgres 20 0 sleeping".repeat(1 + i % 5)).append("\033[K");
      if (i % 4 == 0) {
        out.append("\033[2;30r\033[30H\r\nbelow\033[2H\033Mabove\033[9H\033[Lnew\033[M\033[r");
      }
    }
    return out.append("\033[m\033[?1049l").toString();
  }
}
