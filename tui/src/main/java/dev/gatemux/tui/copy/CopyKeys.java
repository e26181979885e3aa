package dev.gatemux.tui.copy;

import java.util.ArrayList;
import java.util.List;

/** The default bindings of copy mode: tmux's, and a few more for prompts and output. */
public final class CopyKeys {
  public static final String EMACS_TABLE = "copy-mode";
  public static final String VI_TABLE = "copy-mode-vi";

  /** A key's name, and the command line that it runs. */
  public record Binding(String key, List<String> command) {}

  /** On each line a command, then its keys. */
  private static final String BOTH =
      """
      cancel q C-c
      cursor-up Up
      cursor-down Down
      cursor-left Left
      cursor-right Right
      start-of-line Home
      end-of-line End
      page-up PPage
      page-down NPage
      scroll-up C-Up
      scroll-down C-Down
      jump-forward f
      jump-backward F
      jump-to-forward t
      jump-to-backward T
      jump-again ;
      jump-reverse ,
      search-again n
      search-reverse N
      set-mark X
      jump-to-mark M-x
      toggle-position P
      refresh-from-pane r
      previous-prompt [
      next-prompt ]
      select-output O
      copy-output-and-cancel Y
      """;

  private static final String EMACS =
      """
      cancel Escape
      cursor-up C-p
      cursor-down C-n
      cursor-left C-b
      cursor-right C-f
      start-of-line C-a
      end-of-line C-e
      back-to-indentation M-m
      previous-word M-b
      next-word-end M-f
      previous-paragraph M-{
      next-paragraph M-}
      previous-matching-bracket C-M-b
      next-matching-bracket C-M-f
      page-up M-v
      page-down C-v Space
      halfpage-up M-Up
      halfpage-down M-Down
      top-line M-R
      middle-line M-r
      history-top M-<
      history-bottom M->
      goto-line g
      search-forward-incremental C-s /
      search-backward-incremental C-r ?
      begin-selection C-Space
      clear-selection C-g
      rectangle-toggle R
      copy-pipe-and-cancel C-w M-w Enter
      copy-pipe-end-of-line-and-cancel C-k
      """;

  private static final String VI =
      """
      cursor-up k
      cursor-down j
      cursor-left h C-h BSpace
      cursor-right l
      start-of-line 0
      end-of-line $
      back-to-indentation ^
      previous-word b
      next-word w
      next-word-end e
      previous-space B
      next-space W
      next-space-end E
      previous-paragraph {
      next-paragraph }
      next-matching-bracket %
      page-up C-b
      page-down C-f
      halfpage-up C-u
      halfpage-down C-d
      scroll-up C-y K
      scroll-down C-e J
      scroll-middle z
      top-line H
      middle-line M
      bottom-line L
      history-top g
      history-bottom G
      goto-line :
      search-forward /
      search-backward ?
      begin-selection Space
      clear-selection Escape
      select-line V
      other-end o
      rectangle-toggle v C-v
      copy-pipe-and-cancel Enter C-j y
      copy-pipe-end-of-line-and-cancel D
      append-selection-and-cancel A
      """;

  private CopyKeys() {}

  /** The bindings of a key table; none unless it is one of copy mode's. */
  public static List<Binding> of(String table) {
    List<Binding> bindings = new ArrayList<>();
    boolean vi = table.equals(VI_TABLE);
    if (vi || table.equals(EMACS_TABLE)) {
      for (String line : (BOTH + (vi ? VI : EMACS)).split("\n")) {
        List<String> words = List.of(line.split(" "));
        for (String key : words.subList(1, words.size())) {
          bindings.add(new Binding(key, List.of("send-keys", "-X", words.getFirst())));
        }
      }
    }
    if (vi) {
      bindings.add(searchForWord("*", "search-forward-text"));
      bindings.add(searchForWord("#", "search-backward-text"));
    }
    return bindings;
  }

  private static Binding searchForWord(String key, String search) {
    return new Binding(key, List.of("send-keys", "-FX", search, "#{copy_cursor_word}"));
  }
}
