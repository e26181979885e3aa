package dev.gatemux.tui.view;

import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.gate.preview.Preview;
import dev.gatemux.gate.preview.Radius;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.ssh.RemotePreview;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.Listing;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads one dialog's blast radius on other threads, and ends with that dialog. This machine is read
 * as soon as the dialog is up; a host is connected to only when the person asks for the list.
 */
final class Survey implements Listing {
  private final EventLoop loop;
  private final View view;
  private final Pane pane;
  private final Decision decision;
  private final Map<String, String> environment;
  private final boolean onThisMachine;
  private final boolean onHost;
  private @Nullable Radius here;
  private @Nullable Radius there;
  private @Nullable Preview local;
  private @Nullable CompletableFuture<RemotePreview.Report> remote;
  private @Nullable Dialog dialog;

  Survey(EventLoop loop, View view, Pane pane, Decision decision) {
    this.loop = loop;
    this.view = view;
    this.pane = pane;
    this.decision = decision;
    environment = pane.spec().environment();
    onHost =
        decision.host() != null
            && environment.containsKey("HOME")
            && RemotePreview.offers(decision);
    onThisMachine = Preview.offers(decision.assessment());
  }

  /** Null if there is nothing to list. */
  @Nullable Listing offered() {
    return onThisMachine || onHost ? this : null;
  }

  /** Starts after the frame that is being made, so that the dialog never waits for it. */
  void fill(Dialog shown) {
    dialog = shown;
    // What is refused anyway is often the whole disk.
    if (decision.verdict() != Verdict.BLOCK) {
      readHere();
    }
  }

  private void readHere() {
    if (onThisMachine && here == null) {
      here = Radius.STARTING;
      loop.execute(this::startHere);
    }
  }

  private void startHere() {
    if (dialog != null) {
      local =
          Preview.start(
              decision.assessment(),
              decision.folder(),
              environment,
              radius -> loop.execute(() -> show(radius, there)));
    }
  }

  @Override
  public @Nullable Radius radius() {
    return here == null ? there : there == null ? here : here.and(there);
  }

  @Override
  public void complete() {
    readHere();
    if (onHost && remote == null) {
      there = Radius.STARTING;
      Path home = Path.of(environment.getOrDefault("HOME", ""));
      remote =
          new RemotePreview(home, environment.get("SSH_AUTH_SOCK"))
              .start(decision, pane.destinations());
      var _ =
          remote.whenCompleteAsync(
              (report, fault) -> show(here, fault == null ? radius(report) : failed(fault)), loop);
    }
  }

  @Override
  public boolean outranksDryRun() {
    return onHost || Preview.pushes(decision.assessment());
  }

  void stop() {
    dialog = null;
    if (local != null) {
      local.cancel();
    }
    if (remote != null) {
      remote.cancel(true);
    }
  }

  private void show(@Nullable Radius ofHere, @Nullable Radius ofThere) {
    here = ofHere;
    there = ofThere;
    if (dialog != null) {
      dialog.changed();
      view.redraw(false);
    }
  }

  private static Radius radius(RemotePreview.Report report) {
    String amount = Amounts.count(report.files(), "file") + ", " + Amounts.size(report.bytes());
    List<Radius.Item> items =
        report.paths().stream()
            .<Radius.Item>map(path -> new Radius.Plain("delete", path, "", ""))
            .toList();
    long listed = report.paths().stream().filter(path -> !path.endsWith("/")).count();
    long unlisted = Math.max(0, report.files() - listed);
    boolean exact = report.notes().isEmpty();
    List<String> summary =
        !exact && report.files() == 0
            ? List.of()
            : List.of((exact ? "Deletes " : "Deletes about ") + amount);
    return new Radius(summary, report.notes(), items, unlisted, true);
  }

  private static Radius failed(Throwable fault) {
    return new Radius(List.of(), List.of(String.valueOf(fault.getMessage())), List.of(), 0, true);
  }
}
