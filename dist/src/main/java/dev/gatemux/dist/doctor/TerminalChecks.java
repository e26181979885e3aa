package dev.gatemux.dist.doctor;

import dev.gatemux.panes.os.Abi;
import dev.gatemux.panes.os.Libc;
import dev.gatemux.panes.os.Memory;
import dev.gatemux.panes.os.Tty;
import dev.gatemux.tui.frame.Display;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the terminal and the locale, as a client that attached from here would see them.
 *
 * @param size null where there is no terminal
 */
public record TerminalChecks(Map<String, String> environment, Tty.@Nullable Size size) {
  /** Below this a confirmation has no room for both the command and its buttons. */
  private static final Tty.Size SMALLEST = new Tty.Size(40, 10);

  public Diagnosis terminal() {
    if (size == null) {
      return Diagnosis.skipped("standard input is not a terminal");
    }
    String term = environment.getOrDefault("TERM", "");
    if (term.isEmpty() || term.equals("dumb") || term.equals("unknown")) {
      return Diagnosis.fault(
          "TERM is " + (term.isEmpty() ? "not set" : term) + ", so it may not move its cursor",
          "use a full terminal, and name it: export TERM=xterm-256color");
    }
    boolean sized = size.cols() > 0 && size.rows() > 0;
    String cells = sized ? size.cols() + "x" + size.rows() : "of no stated size";
    if (sized && (size.cols() < SMALLEST.cols() || size.rows() < SMALLEST.rows())) {
      return Diagnosis.fault(
          "it is " + cells + ", too small to read a confirmation in",
          "enlarge the window to at least " + SMALLEST.cols() + "x" + SMALLEST.rows());
    }
    String colours =
        switch (Display.of(environment).colours()) {
          case NONE -> "no colour";
          case BASIC -> "16 colours";
          case INDEXED -> "256 colours";
          case TRUE -> "true colour";
        };
    return Diagnosis.ok(term + ", " + cells + ", " + colours);
  }

  public Diagnosis locale() {
    String variable =
        Stream.of("LC_ALL", "LC_CTYPE", "LANG")
            .filter(name -> !environment.getOrDefault(name, "").isEmpty())
            .findFirst()
            .orElse("LANG");
    String value = environment.getOrDefault(variable, "");
    if (value.isEmpty() && size == null) {
      return Diagnosis.skipped("none is set, and there is no terminal that would need UTF-8");
    }
    String setting = value.isEmpty() ? "no locale is set" : variable + "=" + value;
    String fix = "export " + variable + "=" + Abi.UTF8_LOCALE + " in your shell's profile";
    if (!Display.of(environment).unicode()) {
      return Diagnosis.fault(setting + ": without UTF-8, only ASCII is drawn", fix);
    }
    if (!isInstalled(value)) {
      return Diagnosis.fault(
          setting + " is not installed, so shells will miscount characters outside ASCII",
          "generate it (on Debian: sudo dpkg-reconfigure locales), or " + fix);
    }
    return Diagnosis.ok(setting);
  }

  private static boolean isInstalled(String locale) {
    try (Memory name = Memory.of(locale)) {
      return Libc.function("newlocale").call(Abi.LC_CTYPE_MASK, name.address(), 0) != 0;
    }
  }
}
