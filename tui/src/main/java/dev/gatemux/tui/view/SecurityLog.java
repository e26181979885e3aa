package dev.gatemux.tui.view;

import dev.gatemux.audit.Export;
import dev.gatemux.audit.Filter;
import dev.gatemux.audit.LogFolder;
import dev.gatemux.audit.Period;
import dev.gatemux.audit.Range;
import dev.gatemux.audit.Search;
import dev.gatemux.audit.Verification;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.tui.dialog.LogViewer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One log viewer's access to the audit log, through threads of its own. */
final class SecurityLog implements LogViewer.Log {
  private final Views views;
  private final View view;
  private @Nullable Search search;
  private int searches;

  SecurityLog(Views views, View view) {
    this.views = views;
    this.view = view;
  }

  @Override
  public Instant now() {
    return views.sessions().clock().instant();
  }

  @Override
  public void search(Filter filter, Consumer<Search.Found> listener) {
    endSearch();
    int mine = searches;
    search =
        Search.start(
            folder(),
            filter,
            views.logClearedUpTo(),
            found ->
                onLoop(
                    () -> {
                      if (mine == searches) {
                        listener.accept(found);
                      }
                    }));
  }

  @Override
  public void reach(int row) {
    if (search != null) {
      search.reach(row);
    }
  }

  @Override
  public void endSearch() {
    searches++;
    if (search != null) {
      search.close();
      search = null;
    }
  }

  @Override
  public void clearUpTo(long seq) {
    views.clearLogUpTo(seq);
  }

  @Override
  public boolean cleared() {
    return views.logClearedUpTo() > 0;
  }

  @Override
  public String reveal() {
    String path = folder().current().toString();
    view.copy(path);
    return path + " (offered to the clipboard)";
  }

  @Override
  public void export(Period period, String file, Consumer<String> outcome) {
    Instant now = now();
    Thread.ofPlatform()
        .daemon()
        .name("log-export")
        .start(
            () -> {
              String text = export(Range.of(period), file, now);
              // With no search, the viewer has been closed meanwhile.
              onLoop(
                  () -> (search == null ? (Consumer<String>) view::message : outcome).accept(text));
            });
  }

  private String export(Range range, String name, Instant now) {
    try {
      Path file =
          views.verbs().folders().home().resolve(name.startsWith("~/") ? name.substring(2) : name);
      Verification written = Export.write(folder(), range, file, now);
      return written.fault() == null
          ? "Signed " + written.extent() + " into " + file
          : "Not exported: " + written.fault();
    } catch (IOException e) {
      return "Not exported: " + Reasons.of(e);
    } catch (IllegalArgumentException e) {
      return "Not exported: " + e.getMessage();
    }
  }

  private void onLoop(Runnable change) {
    views
        .loop()
        .execute(
            () -> {
              if (!view.closed()) {
                change.run();
                view.redraw(true);
              }
            });
  }

  private LogFolder folder() {
    return new LogFolder(views.verbs().folders().state());
  }
}
