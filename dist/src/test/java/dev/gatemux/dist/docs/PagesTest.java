package dev.gatemux.dist.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.dist.cli.Manual;
import dev.gatemux.dist.manual.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What can be checked without running anything. {@code DocsIT} runs the examples. */
class PagesTest {
  private final Manual manual = new Manual();
  private final List<Topic> topics =
      Stream.concat(manual.commands().stream(), manual.verbs().stream()).toList();

  @Test
  void linksAndAnchorsResolve() throws IOException {
    for (Page page : Page.all()) {
      assertThat(brokenLinks(page)).as("%s", page).isEmpty();
    }
  }

  @Test
  void theReadmeLinksEveryPage() throws IOException {
    List<String> links = Page.read(Page.README).links();
    Page.all().stream().skip(1).forEach(page -> assertThat(links).contains("docs/" + page));
  }

  @Test
  void commandsAndFlagsThatProseNamesExist() throws IOException {
    for (Page page : Page.all()) {
      assertThat(unknownCommands(page)).as("%s", page).isEmpty();
    }
  }

  @Test
  void faultsAreFound() {
    Page page =
        Page.of(
            Path.of("../docs/made-up.md"),
            """
            # Here
            [a](#here) [b](#there) [c](packs.md#a-fleet) [d](packs.md#no-fleet) ![e](none.png)
            `gatemux pack list` `gatemux pack lost` `gatemux audits` `gatemux audit --jason`
            """);
    assertThat(brokenLinks(page)).containsExactly("#there", "packs.md#no-fleet", "none.png");
    assertThat(unknownCommands(page))
        .containsExactly("gatemux pack lost", "gatemux audits", "gatemux audit --jason");
  }

  private static List<String> brokenLinks(Page page) {
    return page.links().stream()
        .filter(link -> !link.startsWith("https://") && !resolves(page, link))
        .toList();
  }

  private static boolean resolves(Page from, String link) {
    String[] parts = link.split("#", 2);
    if (parts[0].isEmpty()) {
      return from.anchors().contains(parts[1]);
    }
    Path file = from.file().resolveSibling(parts[0]);
    return Files.exists(file)
        && (parts.length == 1 || Page.read(file).anchors().contains(parts[1]));
  }

  private List<String> unknownCommands(Page page) {
    return page.codeSpans().stream()
        .filter(span -> span.matches("(sudo )?gatemux [a-z].*"))
        .filter(span -> !exists(List.of(span.replaceFirst(".*?gatemux ", "").split(" "))))
        .toList();
  }

  private boolean exists(List<String> words) {
    Optional<Topic> topic = named(topics, words.getFirst());
    if (topic.isPresent()
        && !topic.get().parts().isEmpty()
        && words.size() > 1
        && words.get(1).matches("[a-z][a-z-]*")) {
      Optional<Topic> part = named(topic.get().parts(), words.get(1));
      topic = part.isPresent() || topic.get().operands().isEmpty() ? part : topic;
    }
    List<String> flags =
        words.stream()
            .takeWhile(word -> !word.equals("--"))
            .filter(w -> w.startsWith("-"))
            .toList();
    return topic.filter(known -> flags.stream().allMatch(known.help()::contains)).isPresent();
  }

  private static Optional<Topic> named(List<Topic> among, String name) {
    return among.stream().filter(topic -> topic.names().contains(name)).findFirst();
  }
}
