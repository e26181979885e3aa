package dev.gatemux.gate.shell;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes shell text from templates, for parsing only. In a template, ⟨L⟩ is a list, ⟨C⟩ a command
 * and ⟨W⟩ a word; the first few of each kind hold no further ones, which ends the recursion.
 */
final class Generator {
  private static final int FLAT = 8;
  private static final int DEPTH = 4;

  private static final List<String> BOURNE_WORDS =
      List.of(
          "a",
          "-x",
          "'b c'",
          "\"d $v\"",
          "$v",
          "${v}",
          "e\\ f",
          "*.g",
          "$'\\t\\''",
          "~/h",
          "{i,j}",
          "${#v}",
          "${v:-⟨W⟩}",
          "\"${v%%x*}\"",
          "${v/a/b}",
          "${v[1]}",
          "$(⟨L⟩ )",
          "\"$(⟨L⟩ )\"",
          "`a b`",
          "$((1 + (v * 2)))",
          "<(⟨L⟩ )",
          "⟨W⟩x",
          "k#l",
          "'#'",
          "\"\\\"\"",
          "m=⟨W⟩",
          "\"a\\\nb\"",
          "$@",
          "\"$?\"");
  private static final List<String> BOURNE_COMMANDS =
      List.of(
          "a",
          "b c",
          "v=1",
          "d >f",
          "e 2>&1",
          "v=1 g",
          "h <f >>g",
          "i &>f",
          "a ⟨W⟩",
          "b ⟨W⟩ ⟨W⟩",
          "c ⟨W⟩ >f ⟨W⟩",
          "v=⟨W⟩ d",
          "v=(⟨W⟩ ⟨W⟩)",
          "local v=(a b)",
          "e <<< ⟨W⟩",
          "( ⟨L⟩ )",
          "{ ⟨L⟩; }",
          "{ ⟨L⟩; } >f",
          "if ⟨L⟩; then ⟨L⟩; fi",
          "if ⟨L⟩\nthen ⟨L⟩\nelif ⟨L⟩; then ⟨L⟩; else ⟨L⟩; fi",
          "while ⟨L⟩; do ⟨L⟩; done",
          "until ⟨L⟩; do ⟨L⟩; done <f",
          "for v in ⟨W⟩ ⟨W⟩; do ⟨L⟩; done",
          "for v; do ⟨L⟩; done",
          "for ((i=0; i<3; i++)); do ⟨L⟩; done",
          "select v in a b; do ⟨L⟩; done",
          "case ⟨W⟩ in a|b) ⟨L⟩;; (c) ⟨L⟩;& *) ;; esac",
          "f() { ⟨L⟩; }",
          "function f { ⟨L⟩; }",
          "[[ a⟨W⟩ == a* && ( -f b || ! -d c ) ]]",
          "[[ $v =~ ^(a|b)$ ]]",
          "(( v > 1 ))",
          "a \\\n b",
          "{ a <<E\nb $v $(c)\nE\n}",
          "{ a <<-'E'\n\tb ( `\n\tE\n}");
  private static final List<String> BOURNE_LISTS =
      List.of(
          "⟨C⟩",
          "⟨C⟩; ⟨C⟩",
          "⟨C⟩ && ⟨C⟩",
          "⟨C⟩ ||\n⟨C⟩",
          "⟨C⟩ | ⟨C⟩",
          "⟨C⟩ |& ⟨C⟩",
          "⟨C⟩ & ⟨C⟩",
          "! ⟨C⟩",
          "⟨C⟩ # ) '\n⟨C⟩");

  private static final List<String> ZSH_WORDS =
      List.of(
          "*(.om[1])",
          "**/*.(a|b)",
          "=(⟨L⟩ )",
          "${(s:,:)v}",
          "${${v#a}%b}",
          "$v[2,3]",
          "$#v",
          "$v:h",
          "f<1-9>");
  private static final List<String> ZSH_COMMANDS =
      List.of(
          "{ for v (a b) ⟨C⟩; }",
          "for v in a b; { ⟨L⟩; }",
          "foreach v (a b) ⟨L⟩; end",
          "repeat 3 { ⟨L⟩; }",
          "if [[ -f a ]] { ⟨L⟩; } else { ⟨L⟩; }",
          "{ ⟨L⟩; } always { ⟨L⟩; }",
          "() { ⟨L⟩; } a b",
          "a >! f",
          "{ a &! }",
          "{a b}");
  private static final List<String> BASH_WORDS =
      List.of("@(a|b c)", "!(a)", "${v^^}", "${!v}", "$\"a\"", "${v@Q}");
  private static final List<String> BASH_COMMANDS =
      List.of("coproc n { ⟨L⟩; }", "a {fd}>f", "v[i+1]+=a", "case a in a) b;;& esac");

  private static final List<String> FISH_WORDS =
      List.of(
          "a",
          "-x",
          "'b \\' c'",
          "\"d $v\"",
          "$v",
          "$v[1..2]",
          "e\\ f",
          "**.g",
          "~/h",
          "{i, j}",
          "(⟨L⟩)",
          "$(⟨L⟩)",
          "\"$(⟨L⟩)\"",
          "⟨W⟩x",
          "k#l",
          "\\x41\\n",
          "{$v}x",
          "$$v",
          "a&b");
  private static final List<String> FISH_COMMANDS =
      List.of(
          "a",
          "b c",
          "set v 1",
          "d >f",
          "e 2>&1",
          "v=1 g",
          "h <f >>g",
          "i &>f",
          "a ⟨W⟩",
          "b ⟨W⟩ ⟨W⟩",
          "c ⟨W⟩ >?f",
          "begin; ⟨L⟩; end",
          "begin ⟨L⟩\nend >f",
          "if a; ⟨L⟩; end",
          "if a; and b\n⟨L⟩\nelse if c; ⟨L⟩; else; ⟨L⟩; end",
          "while a; ⟨L⟩; end",
          "for v in ⟨W⟩ ⟨W⟩; ⟨L⟩; end",
          "switch ⟨W⟩; case a b; ⟨L⟩; case '*'; end",
          "function f -d ⟨W⟩; ⟨L⟩; end",
          "not a",
          "a \\\n b");
  private static final List<String> FISH_LISTS =
      List.of(
          "⟨C⟩",
          "⟨C⟩; ⟨C⟩",
          "⟨C⟩ && ⟨C⟩",
          "⟨C⟩; or ⟨C⟩",
          "⟨C⟩ | ⟨C⟩",
          "⟨C⟩ 2>| ⟨C⟩",
          "⟨C⟩ &| ⟨C⟩",
          "a & ⟨C⟩",
          "⟨C⟩ # c\n⟨C⟩");

  private static final List<String> DAMAGE =
      List.of(
          "(", ")", "'", "\"", ";", "|", "&&", "{ ", " }", " fi ", " end ", " do ", "\n", ">", ";;",
          "$(");

  private final Random random;
  private final List<String> words;
  private final List<String> commands;
  private final List<String> lists;

  Generator(Dialect dialect, long seed) {
    random = new Random(seed);
    boolean zsh = dialect == Dialect.ZSH;
    boolean fish = dialect == Dialect.FISH;
    words = fish ? FISH_WORDS : both(BOURNE_WORDS, zsh ? ZSH_WORDS : BASH_WORDS);
    commands = fish ? FISH_COMMANDS : both(BOURNE_COMMANDS, zsh ? ZSH_COMMANDS : BASH_COMMANDS);
    lists = fish ? FISH_LISTS : BOURNE_LISTS;
  }

  String valid() {
    return fill("⟨L⟩", 0);
  }

  /** Valid text with its end cut off, a character taken out, or a token put in. */
  String damaged() {
    String text = valid();
    int at = random.nextInt(text.length());
    return switch (random.nextInt(3)) {
      case 0 -> text.substring(0, at);
      case 1 -> text.substring(0, at) + text.substring(at + 1);
      default ->
          text.substring(0, at) + DAMAGE.get(random.nextInt(DAMAGE.size())) + text.substring(at);
    };
  }

  private String fill(String template, int depth) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      if (template.charAt(i) != '⟨') {
        text.append(template.charAt(i));
        continue;
      }
      char kind = template.charAt(i + 1);
      List<String> choices = kind == 'W' ? words : kind == 'C' ? commands : lists;
      text.append(
          fill(choices.get(random.nextInt(depth < DEPTH ? choices.size() : FLAT)), depth + 1));
      i += 2;
    }
    // "$((" would open arithmetic.
    return text.toString()
        .replace("$(( ", "$( ( ")
        .replace("$(((", "$( ((")
        .replace("<((", "<( (")
        .replace("=((", "=( (")
        .replace("$(()", "$( ()");
  }

  private static List<String> both(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
