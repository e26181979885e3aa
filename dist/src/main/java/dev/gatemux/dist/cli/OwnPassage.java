package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.ssh.SshHosts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes an offline command's own work through the gate, with its questions on the terminal. */
final class OwnPassage {
  /** As {@code check} exits. */
  static final int DECLINED = 10;

  static final int BLOCKED = 20;

  interface Work {
    int run() throws IOException;
  }

  private final Console console;
  private @Nullable BufferedReader answers;

  OwnPassage(Console console) {
    this.console = console;
  }

  /** Does the work if the gate releases this line, and returns the exit code. */
  int pass(String line, @Nullable String host, Work work) throws IOException {
    Surroundings here =
        Surroundings.local(console.folder().toString(), Variables.exactly(console.environment()));
    Request request =
        Request.of(line, Language.BASH, Author.SCRIPT, here)
            .withHosts(host == null ? List.of() : List.of(Destination.named(host)));
    try (var log = console.log();
        Gate gate = new Gate(settings(), new SshHosts(console.folders().home()), log)) {
      Passage passage = gate.submit(request, decision -> ask(decision, host)).join();
      if (!passage.released()) {
        return refused(passage);
      }
      int code = Cli.USAGE_OR_CONFIG;
      try {
        code = work.run();
        return code;
      } finally {
        passage.exited(code);
      }
    }
  }

  /** Asks a question. The end of the input is a no. */
  boolean agrees(String question) throws IOException {
    console.out().flush();
    console.err().print(Visible.text(question) + " [y/N] ");
    console.flush();
    if (answers == null) {
      answers = console.in();
    }
    String answer = answers.readLine();
    if (answer == null) {
      console.err().println();
      return false;
    }
    return List.of("y", "yes").contains(answer.strip().toLowerCase(Locale.ROOT));
  }

  private CompletableFuture<Answer> ask(Decision decision, @Nullable String host) {
    // In a pane, the profile has already asked about the line that started this.
    boolean asked =
        console.environment().containsKey("GATEMUX_PANE")
            && host == null
            && decision.decidedBy() == Check.PROFILE;
    try {
      boolean yes = asked || agrees(decision.reason() + ". Run " + decision.command() + "?");
      return CompletableFuture.completedFuture(yes ? Answer.RUN : Answer.CANCEL);
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private int refused(Passage passage) {
    Decision decision = passage.decision();
    boolean blocked = passage.outcome() == Outcome.BLOCKED;
    console.complain(
        passage.outcome().title() + ": " + (blocked ? decision.reason() : decision.command()));
    return blocked ? BLOCKED : DECLINED;
  }

  /** A running server's profile and Dry Run switch are newer than the files'. */
  private Settings settings() throws IOException {
    Settings settings = console.settings();
    String profile = askServer("profile");
    for (Profile live : Profile.values()) {
      if (profile.equals(live.word())) {
        return settings.withProfile(live).withDryRun(askServer("dry-run").equals("on"));
      }
    }
    return settings;
  }

  /** What a verb prints; nothing if no server runs. */
  private String askServer(String verb) throws IOException {
    String launcher = System.getProperty("gatemux.launcher");
    if (launcher == null) {
      return "";
    }
    ProcessBuilder builder = new ProcessBuilder(launcher, verb).redirectError(Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(console.environment());
    Process client = builder.start();
    client.getOutputStream().close();
    try (InputStream out = client.getInputStream()) {
      return new String(out.readAllBytes(), UTF_8).strip();
    }
  }
}
