package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;

/** What a program says besides its text: titles, folder, links, clipboard and prompt marks. */
final class Announcements {
  static final int MAX_TITLE = 512;
  static final int MAX_LINK = 2048;
  private static final int MAX_FOLDER = 8192;
  private static final int MAX_SAVED_TITLES = 10;
  private static final String FILE_SCHEME = "file://";

  private final Screen screen;
  private final Replies replies;
  private final Terminal.Listener listener;
  private final Deque<String> savedTitles = new ArrayDeque<>();
  private String title = "";

  Announcements(Screen screen, Replies replies, Terminal.Listener listener) {
    this.screen = screen;
    this.replies = replies;
    this.listener = listener;
  }

  String title() {
    return title;
  }

  /** Acts on one operating system command. A malformed one does nothing. */
  void receive(String command, boolean endedByBell) {
    int split = command.indexOf(';');
    String name = split < 0 ? command : command.substring(0, split);
    String text = split < 0 ? "" : command.substring(split + 1);
    try {
      switch (name) {
        case "0", "2" -> setTitle(printable(text));
        case "4" -> redefineColours(text.split(";"));
        case "7" -> announceFolder(text);
        case "8" -> setLink(afterFirstField(text));
        case "10", "11" -> {
          if (text.equals("?")) {
            replies.answerColour(Integer.parseInt(name), endedByBell);
          }
        }
        case "52" -> copy(afterFirstField(text));
        case "104" -> resetColours(text);
        case "133" -> markPrompt(text);
        default -> {}
      }
    } catch (IllegalArgumentException _) {
      // Bad base 64, a bad percent escape or a bad number: terminals ignore such commands.
    }
  }

  void windowOperation(Parameters parameters) {
    int operation = parameters.get(0, 0);
    boolean onTitle = parameters.get(1, 0) != 1;
    if (operation == 18) {
      replies.answerSize();
    } else if (operation == 22 && onTitle) {
      savedTitles.push(title);
      if (savedTitles.size() > MAX_SAVED_TITLES) {
        savedTitles.removeLast();
      }
    } else if (operation == 23 && onTitle && !savedTitles.isEmpty()) {
      setTitle(savedTitles.pop());
    }
  }

  private void setTitle(String text) {
    if (!text.equals(title)) {
      title = text;
      listener.titleChanged(text);
    }
  }

  private static String printable(String text) {
    StringBuilder kept = new StringBuilder();
    for (int at = 0; at < text.length() && kept.length() < MAX_TITLE; ) {
      int codePoint = text.codePointAt(at);
      if (!Character.isISOControl(codePoint)) {
        kept.appendCodePoint(codePoint);
      }
      at += Character.charCount(codePoint);
    }
    return kept.toString();
  }

  private static String afterFirstField(String text) {
    return text.substring(text.indexOf(';') + 1);
  }

  private void setLink(String target) {
    screen.pen.link(target.isEmpty() || target.length() > MAX_LINK ? null : target);
  }

  private void announceFolder(String url) {
    int slash = url.indexOf('/', FILE_SCHEME.length());
    if (url.startsWith(FILE_SCHEME) && slash >= 0 && url.length() <= MAX_FOLDER) {
      String path = URLDecoder.decode(url.substring(slash).replace("+", "%2B"), UTF_8);
      listener.folderChanged(printable(url.substring(FILE_SCHEME.length(), slash)), path);
    }
  }

  private void copy(String base64) {
    if (!base64.isEmpty() && !base64.equals("?")) {
      listener.clipboard(new String(Base64.getDecoder().decode(base64), UTF_8));
    }
  }

  private void redefineColours(String[] pairs) {
    for (int i = 0; i + 1 < pairs.length; i += 2) {
      int colour = Colour.parse(pairs[i + 1]);
      if (colour != Colour.DEFAULT) {
        screen.pen.redefine(Integer.parseInt(pairs[i]) & 255, colour);
      }
    }
  }

  private void resetColours(String indexes) {
    if (indexes.isEmpty()) {
      screen.pen.resetPalette();
      return;
    }
    for (String index : indexes.split(";")) {
      screen.pen.redefine(Integer.parseInt(index) & 255, Colour.DEFAULT);
    }
  }

  private void markPrompt(String mark) {
    if (mark.isEmpty()) {
      return;
    }
    char kind = mark.charAt(0);
    if (kind == 'A' && !mark.contains(";k=s")) { // k=s starts a continuation prompt
      screen.row().promptColumn = Math.min(screen.x, screen.row().length);
      screen.atPrompt = true;
    } else if (kind == 'C') {
      screen.row().startsOutput = true;
      screen.atPrompt = false;
    }
    listener.promptMark(kind);
  }
}
