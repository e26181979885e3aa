package dev.gatemux.agents.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/**
 * A file's text, and the form in which new text goes back: its encoding, its byte order mark and
 * its line endings. Text that is not UTF-8 and has no mark is taken as Latin-1, which carries the
 * bytes of any other single-byte encoding through an edit unchanged.
 */
public record TextFile(Spot spot, String text, Charset encoding, boolean marked) {
  /** The largest file that is read, searched or written. */
  public static final int MOST_BYTES = 10_000_000;

  private static final String MARK = "\uFEFF";

  /** The file that a write would make. */
  public static TextFile absent(Spot spot) {
    return new TextFile(spot, "", UTF_8, false);
  }

  public static TextFile read(Spot spot) throws IOException {
    byte[] bytes = spot.read(MOST_BYTES);
    Charset encoding =
        switch (bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar()) {
          case 0xFEFF -> UTF_16BE;
          case 0xFFFE -> UTF_16LE;
          default -> UTF_8;
        };
    String text;
    try {
      text = encoding.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException other) {
      encoding = ISO_8859_1;
      text = new String(bytes, encoding);
    }
    if (text.indexOf(0) >= 0 || (!encoding.equals(UTF_8) && hasControls(text))) {
      throw spot.problem("is a binary file of " + Amounts.size(bytes.length) + ", not text");
    }
    boolean marked = text.startsWith(MARK);
    return new TextFile(spot, marked ? text.substring(1) : text, encoding, marked);
  }

  private static boolean hasControls(String text) {
    return text.chars().anyMatch(c -> c < ' ' && "\t\n\f\r\032\033".indexOf(c) < 0);
  }

  /** This file with other content, which takes CRLF line endings if every line has them now. */
  public TextFile holding(String content) {
    String fitted =
        withLineEndings(marked && content.startsWith(MARK) ? content.substring(1) : content);
    return new TextFile(spot, fitted, encoding, marked);
  }

  /** This file with one piece of text, or every such piece, replaced. */
  public TextFile replacing(String old, String fresh, boolean all) throws IOException {
    String sought = withLineEndings(old);
    String replacement = withLineEndings(fresh);
    int first = text.indexOf(sought);
    if (first < 0) {
      throw spot.problem("does not hold old_text; read it again and copy the text exactly");
    }
    long count = 0;
    for (int at = first; at >= 0; at = text.indexOf(sought, at + (all ? sought.length() : 1))) {
      if (++count > 1 && !all) {
        throw spot.problem(
            "holds old_text more than once; add lines around it, or set replace_all");
      }
    }
    checkSize(text.length() + count * (replacement.length() - sought.length()));
    return new TextFile(spot, text.replace(sought, replacement), encoding, marked);
  }

  /** What goes on the disk. */
  public byte[] bytes() throws IOException {
    if (text.indexOf(0) >= 0) {
      throw spot.problem("would be a binary file: the new text holds a NUL character");
    }
    try {
      ByteBuffer coded = encoding.newEncoder().encode(CharBuffer.wrap(marked ? MARK + text : text));
      checkSize(coded.remaining());
      byte[] bytes = new byte[coded.remaining()];
      coded.get(bytes);
      return bytes;
    } catch (CharacterCodingException e) {
      throw spot.problem("is in " + encoding + ", which cannot hold a character of the new text");
    }
  }

  private void checkSize(long size) throws IOException {
    if (size > MOST_BYTES) {
      throw spot.problem("would be too large: the limit is " + Amounts.size(MOST_BYTES));
    }
  }

  private String withLineEndings(String piece) {
    int feeds = 0;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1), feeds++) {
      if (at == 0 || text.charAt(at - 1) != '\r') {
        return piece;
      }
    }
    return feeds == 0 ? piece : piece.replace("\r\n", "\n").replace("\n", "\r\n");
  }
}
