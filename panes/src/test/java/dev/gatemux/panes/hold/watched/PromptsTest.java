package dev.gatemux.panes.hold.watched;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.hold.watched.Prompt.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PromptsTest {
  private final Prompts prompts = new Prompts(null, false);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          me@box:~/a b$ | SHELL
          [root@db1 log]# | SHELL
          me@box ~/src (main)> | SHELL
          (venv) me@box:~$ | SHELL
          ➜  app git:(main) ✗ | SHELL
          $ | SHELL_LIKE
          bash-5.2# | SHELL_LIKE
          web1% | SHELL_LIKE
          / # | SHELL_LIKE
          ~/src main ❯ | SHELL_LIKE
          PS C:\\Users\\me> | SHELL_LIKE
          shop=# | POSTGRES
          shop=*> | POSTGRES
          mysql> | MYSQL
          MariaDB [(none)]> | MYSQL
          sqlite> | SQLITE
          127.0.0.1:6379[2]> | REDIS
          sftp> | SFTP
          >>> | FOREIGN
          (gdb) | FOREIGN
          In [3]: | FOREIGN
          """)
  void findsWhereAPromptEnds(String prompt, Kind kind) {
    assertThat(prompts.leading(prompt + " echo $ a > b # c")).isEqualTo(new Prompt(prompt, kind));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Continue? [Y/n] ",
        "me@box's password: ",
        "Delete 50% of them? ",
        " 42% ",
        "Price in $ ",
        "Move a -> ",
        "Author: Me <me@box.example> ",
        "#? "
      })
  void aQuestionOrOutputIsNoPrompt(String row) {
    assertThat(prompts.whole(row)).isNull();
  }

  @Test
  void aLearnedPromptIsKnownInAnotherFolder() {
    prompts.learn(new Prompt("work in app >", Kind.SHELL_LIKE));
    assertThat(prompts.leading("work in app/src > echo a > b"))
        .isEqualTo(new Prompt("work in app/src >", Kind.SHELL));
  }

  @Test
  void aLearnedPromptIsFoundAfterOutputThatDidNotEndItsLine() {
    prompts.learn(new Prompt("box$", Kind.SHELL_LIKE));
    assertThat(prompts.leading("{\"cost\": 5} box$ ls"))
        .isEqualTo(new Prompt("{\"cost\": 5} box$", Kind.SHELL));
  }

  @Test
  void aContinuationPromptCountsOnlyAfterItsOwnKind() {
    assertThat(prompts.whole("    -> ")).isNull();
    prompts.learn(new Prompt("mysql>", Kind.MYSQL));
    assertThat(prompts.whole("    -> ")).isEqualTo(new Prompt("    ->", Kind.MYSQL_CONTINUED));
  }
}
