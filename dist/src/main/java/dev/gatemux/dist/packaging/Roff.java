package dev.gatemux.dist.packaging;

import dev.gatemux.dist.manual.Topic;
import dev.gatemux.tui.verbs.Reference;
import java.util.List;
import java.util.stream.Stream;

/** The generated sections of the man page. */
final class Roff {
  private Roff() {}

  static String topics(List<Topic> topics) {
    StringBuilder page = new StringBuilder();
    topics.forEach(topic -> topic(page, "", topic));
    return page.toString();
  }

  static String keys(List<Reference.Shortcut> shortcuts) {
    StringBuilder page = new StringBuilder();
    shortcuts.forEach(each -> entry(page, each.key(), each.does()));
    return page.toString();
  }

  private static void topic(StringBuilder page, String parent, Topic topic) {
    page.append(".SS\n").append(line(parent + String.join(", ", topic.names())));
    topic.usage().forEach(form -> page.append(line(form)).append(".br\n"));
    page.append(".PP\n");
    topic.description().forEach(paragraph -> page.append(line(paragraph)));
    Stream.concat(topic.operands().stream(), topic.flags().stream())
        .filter(flag -> !flag.summary().isEmpty() && !flag.names().contains("--help"))
        .forEach(
            flag ->
                entry(
                    page,
                    (String.join(", ", flag.names()) + " " + flag.value()).strip(),
                    flag.summary()));
    page.append(".PP\n.RS 4\n.EX\n");
    topic.examples().forEach(example -> page.append(line("$ " + example)));
    page.append(".EE\n.RE\n");
    topic.parts().forEach(part -> topic(page, parent + topic.name() + " ", part));
  }

  private static void entry(StringBuilder page, String term, String meaning) {
    page.append(".TP\n.B\n").append(line(term)).append(line(meaning));
  }

  /** Text that stays text, and whose dashes and quotes can be pasted into a shell. */
  private static String line(String text) {
    return "\\&"
        + text.replace("\\", "\\e")
            .replace("-", "\\-")
            .replace("'", "\\(aq")
            .replace("\"", "\\(dq")
            .replace("~", "\\(ti")
            .replace("…", "...")
        + "\n";
  }
}
