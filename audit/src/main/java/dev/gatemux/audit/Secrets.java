package dev.gatemux.audit;

import java.util.BitSet;

/**
 * Masks the secrets in a command before it is stored.
 *
 * <p>Each pass marks characters of the original text, and every marked run becomes {@code ***}. The
 * passes are single scans by hand: this runs for every Enter, on text that need not parse, in any
 * language. A mask must not hide what ran, so {@code $TOKEN} and {@code $(…)} are left in view.
 */
public final class Secrets {
  private static final String MASK = "***";

  private Secrets() {}

  public static String mask(String text) {
    BitSet hidden = new BitSet();
    new SecretArguments(text, hidden).mark();
    new SecretShapes(text, hidden).mark();
    if (hidden.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder(text.length());
    int shown = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
      masked.append(text, shown, at).append(MASK);
      shown = hidden.nextClearBit(at);
    }
    return masked.append(text, shown, text.length()).toString();
  }
}
