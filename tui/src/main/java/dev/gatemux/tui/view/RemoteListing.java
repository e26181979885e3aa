package dev.gatemux.tui.view;

import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.ssh.RemotePreview;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One confirmation's preview of remote files. It works on another thread, and ends with it. */
final class RemoteListing {
  private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB");
  private static final int KILO = 1000;

  private final EventLoop loop;
  private final Pane pane;
  private final Decision decision;
  private @Nullable CompletableFuture<RemotePreview.Report> running;

  RemoteListing(EventLoop loop, Pane pane, Decision decision) {
    this.loop = loop;
    this.pane = pane;
    this.decision = decision;
  }

  boolean offered() {
    return decision.host() != null
        && pane.spec().environment().containsKey("HOME")
        && RemotePreview.offers(decision);
  }

  /** {@code lines} is called once, on the event loop. */
  void start(Consumer<List<String>> lines) {
    Map<String, String> environment = pane.spec().environment();
    Path home = Path.of(environment.getOrDefault("HOME", ""));
    running =
        new RemotePreview(home, environment.get("SSH_AUTH_SOCK"))
            .start(decision, pane.destinations());
    var _ =
        running.whenCompleteAsync(
            (report, fault) ->
                lines.accept(
                    fault == null ? lines(report) : List.of(String.valueOf(fault.getMessage()))),
            loop);
  }

  void stop() {
    if (running != null) {
      running.cancel(true);
    }
  }

  static List<String> lines(RemotePreview.Report report) {
    String files = String.format(Locale.ROOT, "%,d", report.files());
    List<String> lines = new ArrayList<>();
    lines.add(files + (report.files() == 1 ? " file, " : " files, ") + size(report.bytes()));
    lines.addAll(report.notes());
    lines.addAll(report.paths());
    if (report.files() > report.paths().size()) {
      lines.add("and more");
    }
    return lines;
  }

  private static String size(long bytes) {
    double size = bytes;
    for (String unit : UNITS) {
      size /= KILO;
      if (size >= 1 && size < KILO) {
        return String.format(Locale.ROOT, "%.1f %s", size, unit);
      }
    }
    return bytes + (bytes == 1 ? " byte" : " bytes");
  }
}
