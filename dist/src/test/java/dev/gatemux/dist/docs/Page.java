package dev.gatemux.dist.docs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** One page of the manual. */
public record Page(Path file, Node document) {
  static final Path README = Path.of("../README.md");

  /** The README, and every page under docs. */
  public static List<Page> all() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("../docs"))) {
      return Stream.concat(Stream.of(README), files.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .map(Page::read)
          .toList();
    }
  }

  static Page read(Path file) {
    try {
      return of(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Page of(Path file, String markdown) {
    return new Page(file, Parser.builder().build().parse(markdown));
  }

  public List<Example> examples() {
    return every(Node.class).flatMap(node -> Example.in(node).stream()).toList();
  }

  List<String> links() {
    return Stream.concat(
            every(Link.class).map(Link::getDestination),
            every(Image.class).map(Image::getDestination))
        .toList();
  }

  List<String> codeSpans() {
    return every(Code.class).map(Code::getLiteral).toList();
  }

  /** As GitHub makes them from headings. */
  Set<String> anchors() {
    Set<String> anchors = new HashSet<>();
    for (Heading heading : every(Heading.class).toList()) {
      String text = TextContentRenderer.builder().build().render(heading).strip();
      String stem = text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
      String anchor = stem;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = stem + "-" + repeat;
      }
    }
    return anchors;
  }

  private <T> Stream<T> every(Class<T> kind) {
    List<Node> nodes = new ArrayList<>();
    collect(document, nodes);
    return nodes.stream().filter(kind::isInstance).map(kind::cast);
  }

  private static void collect(Node node, List<Node> nodes) {
    nodes.add(node);
    for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
      collect(child, nodes);
    }
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
