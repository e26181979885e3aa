package dev.gatemux.tui.dialog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Drawn;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptTest {
  private final List<String> history = new ArrayList<>(List.of("older", "newer"));
  private final List<String> entered = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "one two, C-w x, one x",
    "one two, C-a DC C-e BSpace, ne tw",
    "one two, M-b C-k !, one !",
    "one two, Home M-f Space 2, one 2 two",
    "a😀b, Left BSpace, ab",
    "gone, C-u F1 Up, newer",
    "draft, Up Up Up Down Down, draft",
    "sp, Tab - h, split -h",
    "se, Tab Tab, send",
    "se, BTab, send"
  })
  void edits(String initial, String keys, String line) {
    Prompt prompt = prompt(initial);
    Stream.of((keys + " Enter").split(" ")).forEach(prompt::key);
    assertThat(entered).containsExactly(line);
    assertThat(history).last().isEqualTo(line);
    assertThat(history).doesNotHaveDuplicates();
  }

  @Test
  void aPastedLineBreakDoesNotEnter() {
    Prompt prompt = prompt("");
    prompt.paste("one\ntwo\r");
    assertThat(entered).isEmpty();
    prompt.key("Enter");
    assertThat(entered).containsExactly("one two ");
  }

  @Test
  void cancellingGivesNoLine() {
    prompt("text").key("Escape");
    assertThat(entered).containsExactly((String) null);
    assertThat(history).hasSize(2);
  }

  @Test
  void aLongLineKeepsItsCursorInSight() {
    Area screen = new Area(0, 0, 20, 5);
    Surface surface =
        prompt("日本語".repeat(20) + "end").surface(Drawn.THEME, new Dialog.Place(screen, screen));
    Drawn drawn = Drawn.of(screen, List.of(surface));
    surface.showCursorOn(drawn.frame());
    assertThat(drawn.frame().cursorX()).isEqualTo(drawn.find("end").x() + 3);
  }

  private Prompt prompt(String initial) {
    return new Prompt(
        ":",
        initial,
        history,
        line ->
            Stream.of("select", "send", "split")
                .filter(word -> word.startsWith(line))
                .map(word -> new Prompt.Completion(word, new Line().add(word)))
                .toList(),
        entered::add);
  }
}
