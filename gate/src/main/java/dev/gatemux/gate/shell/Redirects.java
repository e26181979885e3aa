package dev.gatemux.gate.shell;

import dev.gatemux.gate.shell.Redirect.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Redirects in sh, bash and zsh. A here-document's body starts only after the line ends, so its
 * node is made with an empty list of parts, which {@link #readDocuments} fills.
 */
final class Redirects {
  private static final int MAX_DESCRIPTOR_DIGITS = 9;
  private static final int UNWRITTEN = -3;

  private final Cursor in;
  private final BourneWords words;
  private List<Document> waiting = new ArrayList<>(0);
  private int substitutions;

  record Document(String delimiter, boolean expands, boolean stripsTabs, List<Part> body, int at) {}

  Redirects(Cursor in, BourneWords words) {
    this.in = in;
    this.words = words;
  }

  /** The redirect that stands here, if one does. */
  @Nullable Redirect redirect() {
    int length = descriptorLength();
    int c = in.peek(length);
    boolean both = length == 0 && c == '&' && in.peek(1) == '>';
    if (!both
        && ((c != '<' && c != '>') || in.peek(length + 1) == '(' || words.rangeLength() > 0)) {
      return null;
    }
    int start = in.offset();
    String written = in.next(both ? 1 : length);
    int descriptor =
        both
            ? Redirect.BOTH
            : written.isEmpty()
                ? UNWRITTEN
                : written.startsWith("{") ? Redirect.NAMED : Integer.parseInt(written);
    return in.take('<')
        ? input(descriptor == UNWRITTEN ? 0 : descriptor, start)
        : output(descriptor, start);
  }

  private int descriptorLength() {
    if (in.peek() == '{') {
      int name = in.nameLength(1);
      return name > 0 && in.peek(name + 1) == '}' ? name + 2 : 0;
    }
    int digits = in.digitsLength(0);
    return digits <= (in.zsh() ? 1 : MAX_DESCRIPTOR_DIGITS) ? digits : 0;
  }

  private Redirect input(int descriptor, int start) {
    Kind kind;
    if (in.take("<<")) {
      kind = Kind.HERE_STRING;
    } else if (in.take('<')) {
      return new Redirect(descriptor, Kind.HERE_DOCUMENT, document(start), start, in.offset());
    } else {
      kind = in.take('&') ? Kind.DUPLICATE : in.take('>') ? Kind.READ_WRITE : Kind.READ;
    }
    return new Redirect(descriptor, kind, target(), start, in.offset());
  }

  private Redirect output(int descriptor, int start) {
    in.skip(1);
    boolean appends = !(in.zsh() && in.at(">(")) && in.take('>');
    boolean joins = descriptor != Redirect.BOTH && (!appends || in.zsh()) && in.take('&');
    if (in.zsh() ? in.atAny("|!") : in.at("|") && !appends && !joins) {
      in.skip(1);
    }
    Word target = target();
    Kind kind = appends ? Kind.APPEND : Kind.WRITE;
    int actual = descriptor == UNWRITTEN ? 1 : descriptor;
    if (joins && !appends && (actual != 1 || namesDescriptor(target))) {
      kind = Kind.DUPLICATE;
    } else if (joins) {
      actual = Redirect.BOTH;
    }
    return new Redirect(actual, kind, target, start, in.offset());
  }

  /** After {@code >&}, a lone variable nearly always holds a descriptor. */
  private boolean namesDescriptor(Word target) {
    String text = target.literal();
    if (text == null) {
      return target.parts().size() == 1 && target.parts().getFirst() instanceof Part.Parameter;
    }
    return text.chars().allMatch(c -> Cursor.isDigit(c) || c == '-')
        || (in.zsh() && text.equals("p"));
  }

  private Word target() {
    return words.required("the target of a redirect");
  }

  private Word document(int start) {
    boolean stripsTabs = in.take('-');
    in.skipBlanks();
    int from = in.index();
    Word word = words.required("the delimiter of a here-document");
    String written = in.text().substring(from, in.index());
    String unquoted = written.replace("\\\n", "");
    String bare = unquoted.replace("'", "").replace("\"", "").replace("\\", "");
    String literal = word.literal();
    List<Part> body = new ArrayList<>();
    waiting.add(
        new Document(
            literal == null ? bare : literal, bare.equals(unquoted), stripsTabs, body, start));
    return new Word(Collections.unmodifiableList(body), word.start(), word.end());
  }

  /** A newline inside a substitution does not start the documents of the line around it. */
  List<Document> enterSubstitution() {
    List<Document> outer = waiting;
    waiting = new ArrayList<>(0);
    substitutions++;
    return outer;
  }

  void leaveSubstitution(List<Document> outer) {
    outer.addAll(waiting);
    waiting = outer;
    substitutions--;
  }

  /** Reads the bodies that the line just ended has announced. */
  void readDocuments() {
    for (Document document : waiting) {
      int from = in.index();
      int to = skipBody(document);
      Cursor body = in.excerpt(from, to, i -> document.stripsTabs ? indentAt(i) : 0);
      if (document.expands) {
        in.descend();
        document.body.addAll(new BourneGrammar(body).document().parts());
        in.ascend();
      } else {
        int start = body.offset();
        document.body.add(new Part.Literal(body.next(to - from), true, start, body.offset()));
      }
    }
    waiting.clear();
  }

  /** Moves past the delimiter, and returns the index at which the body ends. */
  private int skipBody(Document document) {
    boolean continued = false;
    while (!in.atEnd()) {
      int lineStart = in.index();
      int lineEnd = in.lineEnd(lineStart);
      in.skip(document.stripsTabs ? indentAt(lineStart) : 0);
      if (!continued && in.take(document.delimiter)) {
        // bash lets a substitution's parenthesis stand on the delimiter's line.
        if (in.atEnd() || in.take('\n') || (substitutions > 0 && !in.zsh() && in.peek() == ')')) {
          return lineStart;
        }
      }
      continued = document.expands && endsInBackslash(lineEnd);
      in.skip(Math.max(0, lineEnd + 1 - in.index()));
    }
    in.leaveUnfinished(
        "missing the line '" + document.delimiter + "' that ends a here-document", document.at);
    return in.index();
  }

  private int indentAt(int index) {
    int tabs = 0;
    while (in.charAt(index - 1) == '\n' && in.charAt(index + tabs) == '\t') {
      tabs++;
    }
    return tabs;
  }

  private boolean endsInBackslash(int lineEnd) {
    int count = 0;
    while (in.charAt(lineEnd - count - 1) == '\\') {
      count++;
    }
    return count % 2 == 1;
  }
}
