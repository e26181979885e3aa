package dev.gatemux.gate.languages.sql;

import java.util.ArrayList;
import java.util.List;

/** A stretch of one statement. Looking past either end finds {@link Token#NONE}. */
record Tokens(List<Token> list) {
  int size() {
    return list.size();
  }

  Token get(int index) {
    return index >= 0 && index < list.size() ? list.get(index) : Token.NONE;
  }

  Tokens from(int index) {
    return slice(index, size());
  }

  Tokens slice(int from, int to) {
    int end = Math.min(to, size());
    return new Tokens(list.subList(Math.min(from, end), end));
  }

  boolean has(String... keys) {
    return list.stream().anyMatch(token -> token.isAny(keys));
  }

  /** The first of these keys outside parentheses, or the size. */
  int find(String... keys) {
    int depth = 0;
    for (int i = 0; i < size(); i++) {
      if (depth == 0 && get(i).isAny(keys)) {
        return i;
      }
      depth += get(i).is("(") ? 1 : get(i).is(")") ? -1 : 0;
    }
    return size();
  }

  /** The stretches between the places where the key stands outside parentheses. */
  List<Tokens> split(String key) {
    List<Tokens> pieces = new ArrayList<>();
    for (Tokens rest = this; rest.size() > 0; rest = rest.from(pieces.getLast().size() + 1)) {
      pieces.add(rest.slice(0, rest.find(key)));
    }
    return pieces;
  }

  /** Without any of these keys at the front. */
  Tokens after(String... keys) {
    int index = 0;
    while (get(index).isAny(keys)) {
      index++;
    }
    return from(index);
  }

  /** The dotted name at the front. */
  String name() {
    StringBuilder name = new StringBuilder(get(0).text());
    for (int i = 1; get(i).is(".") && get(i + 1).isName(); i += 2) {
      name.append('.').append(get(i + 1).text());
    }
    return name.toString();
  }
}
