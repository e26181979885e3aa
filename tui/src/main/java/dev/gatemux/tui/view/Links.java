package dev.gatemux.tui.view;

import dev.gatemux.gate.link.Address;
import dev.gatemux.gate.link.Web;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.dialog.LinkDialog;
import dev.gatemux.tui.dialog.Picker;
import dev.gatemux.tui.link.Browser;
import dev.gatemux.tui.link.ScreenLink;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a link from a client's screen through the gate, and on to its browser or clipboard. */
final class Links {
  private static final int LABEL_COLS = 24;

  private final Views views;
  private final View view;

  Links(Views views, View view) {
    this.views = views;
    this.view = view;
  }

  /** Lists the links in sight: the focused pane's first, and the newest of those on top. */
  void pick() {
    List<Tile> tiles = new ArrayList<>(List.of(view.active()));
    tiles.addAll(view.window().visible());
    Map<String, Picker.Item> items = new LinkedHashMap<>();
    for (Tile tile : tiles.stream().distinct().toList()) {
      for (ScreenLink link : ScreenLink.on(tile.pane().terminal()).reversed()) {
        Line line = new Line();
        if (!link.text().equals(link.address())) {
          line.add(Line.of(link.text(), Ink.STRONG).clipped(LABEL_COLS)).add(" → ", Ink.MUTED);
        }
        String id = line.add(link.address()).text();
        items.putIfAbsent(
            id, new Picker.Item(id, line, link.text(), () -> follow(tile, link), null));
      }
    }
    if (items.isEmpty()) {
      view.message("No links on screen");
    } else {
      view.open(new Picker("Links", () -> List.copyOf(items.values()), "").numbered());
    }
  }

  void follow(Tile tile, ScreenLink link) {
    if (view.readOnly() || view.closed()) {
      return;
    }
    Request request =
        Request.of(Address.line(link.address()), Language.LINK, Author.TYPED, Surroundings.UNKNOWN)
            .withHosts(tile.pane().destinations())
            .withFloor(view.session().floor());
    Browser browser = Browser.of(view.environment()).orElse(null);
    var _ =
        views
            .gate()
            .submit(request, decision -> ask(decision, link, browser))
            .thenAcceptAsync(passage -> conclude(passage, link, browser), views.loop());
  }

  private CompletableFuture<Answer> ask(
      Decision decision, ScreenLink link, @Nullable Browser browser) {
    CompletableFuture<Answer> answer = new CompletableFuture<>();
    String opens = browser == null ? "Copy the address (no browser here)" : "Open";
    String label = Address.of(link.address()) instanceof Web ? opens : "Go on";
    Consumer<Boolean> done = yes -> answer.complete(yes ? Answer.RUN : Answer.CANCEL);
    views.loop().execute(() -> show(decision, link, label, done));
    return answer;
  }

  private void show(Decision decision, ScreenLink link, String yes, Consumer<Boolean> done) {
    view.open(new LinkDialog(decision, link.text(), yes, done, views.nanoTime()));
  }

  private void conclude(Passage passage, ScreenLink link, @Nullable Browser browser) {
    Address address = Address.of(link.address());
    if (passage.outcome() == Outcome.BLOCKED) {
      show(passage.decision(), link, "", _ -> {});
    } else if (passage.outcome() == Outcome.DRY_RUN) {
      view.message(Outcome.DRY_RUN.title() + ": " + passage.decision().command());
    } else if (passage.released() && address instanceof Web web) {
      open(web, browser);
    } else if (passage.released() && address instanceof Address.File file) {
      Consumer<Boolean> done =
          yes -> {
            if (yes) {
              copy(file.folder(), "Copied the folder's path");
            }
          };
      show(passage.decision(), link, "Copy the folder's path", done);
    }
  }

  private void open(Web web, @Nullable Browser browser) {
    if (browser == null) {
      copy(web.target(), "Copied the address");
      return;
    }
    view.message("Opening " + web.host());
    var _ =
        CompletableFuture.completedFuture(web.target())
            .thenComposeAsync(browser::open)
            .thenAcceptAsync(
                opened -> {
                  if (!opened) {
                    copy(web.target(), "The browser failed. Copied the address");
                  }
                },
                views.loop());
  }

  private void copy(String text, String notice) {
    view.run("set-buffer", "-w", "--", text);
    view.message(notice);
  }
}
