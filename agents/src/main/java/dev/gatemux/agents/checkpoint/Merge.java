package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.difflib.algorithm.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes one edit out of a text that someone has changed since. Any encoding passes through. */
final class Merge {
  private Merge() {}

  /** Empty if the later changes touch the edit's lines or their neighbours, or if it is binary. */
  static Optional<byte[]> revert(byte[] before, byte[] after, byte[] now) {
    String text = new String(after, ISO_8859_1);
    if (text.indexOf(0) >= 0) {
      return Optional.empty();
    }
    List<String> base = Diff.lines(text);
    List<String> old = Diff.lines(new String(before, ISO_8859_1));
    List<String> result = new ArrayList<>(Diff.lines(new String(now, ISO_8859_1)));
    List<Change> later = Diff.changes(base, result);
    for (Change back : Diff.changes(base, old).reversed()) {
      int shift = 0;
      for (Change other : later) {
        if (other.endOriginal < back.startOriginal) {
          shift = other.endRevised - other.endOriginal;
        } else if (other.startOriginal <= back.endOriginal) {
          return Optional.empty();
        }
      }
      List<String> edited = result.subList(back.startOriginal + shift, back.endOriginal + shift);
      edited.clear();
      edited.addAll(old.subList(back.startRevised, back.endRevised));
    }
    return Optional.of(String.join("", result).getBytes(ISO_8859_1));
  }
}
