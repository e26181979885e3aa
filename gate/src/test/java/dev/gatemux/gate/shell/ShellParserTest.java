package dev.gatemux.gate.shell;

import static dev.gatemux.gate.shell.Dialect.BASH;
import static dev.gatemux.gate.shell.Dialect.FISH;
import static dev.gatemux.gate.shell.Dialect.ZSH;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShellParserTest {
  @Test
  void resolvesEveryKindOfQuote() {
    reads(
        BASH,
        "‹a b›",
        "'a b'",
        "\"a b\"",
        "'a'\\ \"b\"",
        "$'a\\x20b'",
        "$'\\141 \\u0062'",
        "$\"a b\"",
        "\"a \\\nb\"",
        "$'a b\\0c'");
    reads(BASH, "a ‹\\n$\"› ‹› b#c", "a \"\\n\\$\\\"\" '' b#c # d");
    reads(BASH, "ab c", "a\\\nb \\\n c");
  }

  @Test
  void readsParameters() {
    reads(
        BASH,
        "a parameter(v) parameter(v, quoted) parameter(1)0",
        "a $v \"$v\" $10",
        "a ${v} \"${v}\" ${1}0");
    reads(BASH, "parameter(v, :-, substitution(b c))", "${v:-$(b c)}", "${v:-`b c`}");
    reads(BASH, "parameter(#, v, ‹@›) parameter(!, v) parameter(#)", "${#v[@]} ${!v} ${#}");
    reads(BASH, "parameter(v, :-, ‹'›substitution(b, quoted)‹}'›, quoted)", "\"${v:-'$(b)}'}\"");
    reads(BASH, "parameter(v, #, ‹$(b)›, quoted)", "\"${v#'$(b)'}\"");
    reads(BASH, "a $ ‹$›", "a $ \"$\"");
  }

  @Test
  void findsTildesOnlyWhereTheyExpand() {
    reads(BASH, "a tilde() tilde(bo)/x of=tilde()/y --z=~ ‹~› b~", "a ~ ~bo/x of=~/y --z=~ '~' b~");
    reads(BASH, "assignment(P, tilde()/a:tilde()/b)", "P=~/a:~/b");
  }

  @Test
  void tellsArithmeticFromSubshells() {
    reads(
        BASH,
        "arithmetic(‹(1)+›substitution(a, quoted))",
        "$(((1)+$(a)))",
        "$[(1)+$(a)]",
        "(((1)+$(a)))");
    reads(BASH, "substitution(subshell(a); subshell(b))", "$((a); (b))");
    reads(BASH, "subshell(subshell(a); b)", "((a); b)");
  }

  @Test
  void readsSubstitutions() {
    reads(
        BASH,
        "a substitution(b substitution(c))",
        "a $(b $(c))",
        "a `b \\`c\\``",
        "a ${ b $(c); }");
    reads(
        BASH,
        "substitution(case(a, arm(b, c)))",
        "$(case a in b) c;; esac)",
        "$(case a in (b) c # )\nesac)");
    reads(
        BASH, "a processsubstitution(b) WRITE(1 processsubstitution(c, written))", "a <(b) > >(c)");
  }

  @Test
  void readsRedirects() {
    reads(BASH, "a WRITE(1 f)", "a >f", "a 1> f", ">f a", "a >|f");
    reads(BASH, "a WRITE(-1 f)", "a &>f", "a >&f");
    reads(
        BASH,
        "a APPEND(2 f) DUPLICATE(2 1) DUPLICATE(1 -) READ_WRITE(3 g) HERE_STRING(0 h) WRITE(-2 i)",
        "a 2>>f 2>&1 >&- 3<>g <<<h {n}>i");
    reads(BASH, "a b2 WRITE(1 f)", "a b2>f");
  }

  @Test
  void readsHereDocuments() {
    reads(
        BASH,
        "a HERE_DOCUMENT(0 ‹x ›substitution(b, quoted)‹\n›); c",
        "a <<E\nx $(b)\nE\nc",
        "a <<-E; c\n\tx `b`\n\tE");
    reads(
        BASH,
        "a HERE_DOCUMENT(0 ‹$(b)\n›)",
        "a <<'E'\n$(b)\nE",
        "a <<\\E\n$(b)\nE",
        "a << E\"\"\n$(b)\nE",
        "a <<E\n\\$(b)\nE");
    reads(
        BASH,
        "pipeline(a HERE_DOCUMENT(0 ‹1\n›) b HERE_DOCUMENT(0 ‹2\n›))",
        "a <<A | b <<B\n1\nA\n2\nB",
        "a <<A |\n1\nA\nb <<B\n2\nB");
    reads(BASH, "a substitution(b) HERE_DOCUMENT(0 ‹1\n›)", "a <<E $(\nb)\n1\nE");
    reads(BASH, "substitution(a HERE_DOCUMENT(0 ‹)\n›))", "$(a <<E\n)\nE\n)", "$(a <<E\n)\nE)");
    reads(BASH, "a HERE_DOCUMENT(0 ‹1E\n›)", "a <<E\n1\\\nE\nE");
  }

  @Test
  void readsAssignments() {
    reads(
        BASH, "assignment(a, 1) assignment(b, ‹i + 1›, appends, 2) c d=3", "a=1 b[i + 1]+=2 c d=3");
    reads(BASH, "assignment(a, array(b substitution(c)))", "a=(b $(c))", "a=(\n b # x\n $(c)\n)");
    reads(BASH, "local a=array(b)", "local a=(b)");
  }

  @Test
  void readsListsAndCompoundCommands() {
    reads(
        BASH,
        "chain(pipeline(a b) negated(c) d, AND OR)",
        "a|b&&! c||d",
        "time -p a |& b &&\n ! c || ! ! d");
    reads(BASH, "background(a); b", "a & b", "coproc a\nb");
    reads(BASH, "time -v a", "time -v a");
    reads(BASH, "if(branch(a, b) branch(c, d), e)", "if a; then b; elif c; then d; else e; fi");
    reads(
        BASH,
        "for(v, a b, c)",
        "for v in a b; do c; done",
        "select v\nin a b\ndo c\ndone",
        "for v in a b; { c; }");
    reads(BASH, "for(v, parameter(@, quoted), c)", "for v do c; done", "for v; do c; done");
    reads(
        BASH,
        "redirected(while(a, b), READ(0 f))",
        "while a; do b; done <f",
        "until a\ndo b\ndone < f");
    reads(
        BASH,
        "function(f, group(a))",
        "f() { a; }",
        "f ( )\n{ a\n}",
        "function f { a; }",
        "function f() { a; }");
    reads(BASH, "function(:, group(background(pipeline(: :)))); :", ":(){ :|:& };:");
    reads(BASH, "test(-f a b =~ ^(c|d e)$ f g)", "[[ ! -f a && ( b =~ ^(c|d e)$ || f < g ) ]]");
    reads(BASH, "a if } !(b|c) done", "a if } !(b|c) done");
  }

  @Test
  void readsZsh() {
    reads(
        ZSH,
        "for(v, a b, c)",
        "for v (a b) c",
        "for v in a b; c",
        "for v (a b) { c }",
        "foreach v (a b) c; end");
    reads(ZSH, "while(arithmetic(3), a)", "repeat 3 a", "repeat 3; do a; done", "repeat 3 {a}");
    reads(
        ZSH,
        "if(branch(test(a), b), c)",
        "if [[ a ]] { b } else { c }",
        "if [[ a ]] then b; else c; fi");
    reads(ZSH, "background(a WRITE(1 f))", "a >! f &!", "a >| f &|");
    reads(ZSH, "anonymousfunction(group(a), b)", "() { a } b", "function { a } b");
    reads(
        ZSH,
        "a **/*(.om[1]) (b|c) d<1-9> processsubstitution(e)",
        "a **/*(.om[1]) (b|c) d<1-9> =(e)");
    reads(
        ZSH,
        "parameter((s:):), v) parameter(v, ‹1›) parameter(#, v) parameter(v, :, ‹h›)",
        "${(s:):)v} $v[1] $#v $v:h");
    reads(ZSH, "parameter((f), substitution(a))", "${(f)$(a)}");
    reads(ZSH, "ls = a", "=ls = a");
    reads(ZSH, "group(a; b)", "{ a } always { b }", "{a;b}");
  }

  @Test
  void readsFish() {
    reads(FISH, "chain(a b c, AND OR)", "a; and b\nor c", "a && b || c");
    reads(
        FISH,
        "a substitution(b) ‹c'd› ‹A› parameter(v)/x e&f",
        "a (b) 'c\\'d' \\x41 {$v}/x e&f",
        "a $(b) \"c'd\" \\101 $v/x e&f");
    reads(
        FISH,
        "if(branch(a, b) branch(negated(c), d), e)",
        "if a; b; else if not c; d; else; e; end");
    reads(FISH, "for(v, a, while(b, c))", "for v in a; while b; c; end; end");
    reads(FISH, "case(a, arm(b c, d))", "switch a; case b c; d; end");
    reads(FISH, "function(f, group(a))", "function f -d text; a; end");
    reads(FISH, "pipeline(a APPEND(1 f) b)", "a >?f | b", "a >>f 2>| b", "a >> f &| b");
  }

  @Test
  void moreLinesCanCompleteIncompleteText() {
    for (String text :
        List.of(
            "a '",
            "a \"$(b",
            "a `",
            "a ${b",
            "a |",
            "a &&\n",
            "if a; then",
            "for v in a",
            "case a in",
            "f()",
            "{ a }",
            "(a",
            "a \\",
            "a <<E\nb",
            "a=(b",
            "[[ a",
            "((1")) {
      assertThat(ShellParser.parse(text, BASH)).as(text).isInstanceOf(ParseResult.Incomplete.class);
    }
    for (String text : List.of("begin; a", "a (b", "a {b,", "a |", "if a", "a 'b\\'")) {
      assertThat(ShellParser.parse(text, FISH)).as(text).isInstanceOf(ParseResult.Incomplete.class);
    }
  }

  @Test
  void nothingCanCompleteInvalidText() {
    for (String text :
        List.of(
            "a )",
            "fi",
            "a >",
            "| a",
            "a ;;",
            "a && && b",
            "if a; fi",
            "{ }",
            "a (b)",
            "a `if`",
            "(a) b",
            "[[ a b ]]")) {
      assertThat(ShellParser.parse(text, BASH)).as(text).isInstanceOf(ParseResult.Invalid.class);
    }
  }

  @Test
  void aFaultSaysWhereAndKeepsWhatCameBefore() {
    ParseResult.Invalid invalid = (ParseResult.Invalid) ShellParser.parse("a\nif b; done", BASH);
    assertThat(invalid.reason()).isEqualTo("expected 'then' but found 'done'");
    assertThat(invalid.position()).isEqualTo(8);
    assertThat(Outline.of(invalid.before())).isEqualTo("a");

    ParseResult.Incomplete open = (ParseResult.Incomplete) ShellParser.parse("a <<E\nb", BASH);
    assertThat(Outline.of(open.before())).isEqualTo("a HERE_DOCUMENT(0 ‹b›)");
  }

  @Test
  void spansInsideBackticksAndDocumentsPointIntoTheOriginal() {
    for (String text : List.of("a `b \\$c \\`here now\\``", "a <<-E\n\t\tx\n\t$(here now)\nE")) {
      Node node = ((ParseResult.Parsed) ShellParser.parse(text, BASH)).script();
      Node found = find(node, "here now");
      assertThat(text.substring(found.start(), found.end())).isEqualTo("here now");
    }
  }

  private static Node find(Node node, String outline) {
    Node below =
        Outline.children(node).stream()
            .filter(child -> Outline.of(child).contains(outline))
            .findFirst()
            .orElse(node);
    return below.equals(node) ? node : find(below, outline);
  }

  private static void reads(Dialect dialect, String outline, String... spellings) {
    for (String spelling : spellings) {
      assertThat(Outline.of(spelling, dialect)).as(spelling).isEqualTo(outline);
    }
  }
}
