package dev.gatemux.tui.verbs;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** An attached client that notes what it is shown, and says yes to every prompt but the gate's. */
final class Person implements Viewer {
  record Question(Decision decision, CompletableFuture<Answer> answer) {}

  final List<String> seen = new CopyOnWriteArrayList<>();
  final List<Question> questions = new CopyOnWriteArrayList<>();
  volatile String reply = "";
  volatile boolean readOnly;
  private volatile Session session;

  Person(Session session) {
    this.session = session;
  }

  @Override
  public String name() {
    return "/dev/pts/person";
  }

  @Override
  public int cols() {
    return 82;
  }

  @Override
  public int rows() {
    return 27;
  }

  @Override
  public boolean readOnly() {
    return readOnly;
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public void switchTo(Session session) {
    this.session = session;
  }

  @Override
  public void detach(String reason) {
    seen.add("[" + reason + "]");
  }

  @Override
  public void refresh() {
    seen.add("refresh");
  }

  @Override
  public void message(String text) {
    seen.add(text);
  }

  @Override
  public void showText(List<String> lines) {
    seen.addAll(lines);
  }

  @Override
  public void copy(String text) {
    seen.add("clipboard " + text);
  }

  @Override
  public void open(Panel panel) {
    seen.add(panel.name());
  }

  @Override
  public CompletableFuture<Optional<String>> prompt(String label, String initial) {
    return CompletableFuture.completedFuture(Optional.of(reply));
  }

  @Override
  public CompletableFuture<Boolean> confirm(String question) {
    seen.add(question);
    return CompletableFuture.completedFuture(true);
  }

  @Override
  public CompletableFuture<Answer> ask(Decision decision) {
    questions.add(new Question(decision, new CompletableFuture<>()));
    return questions.getLast().answer();
  }
}
