package dev.gatemux.agents.run;

import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.panes.session.Tile;
import java.util.concurrent.CompletableFuture;

/** A plan that waits for a person. The first answer counts; only ever give one for a key press. */
public final class Proposal {
  private final String agent;
  private final String text;
  private final Tile tile;
  private final CompletableFuture<Reply.Plan> answer = new CompletableFuture<>();

  Proposal(String agent, String text, Tile tile) {
    this.agent = agent;
    this.text = text;
    this.tile = tile;
  }

  public String agent() {
    return agent;
  }

  /** The agent's own words, which may hold anything. */
  public String text() {
    return text;
  }

  /** The pane to ask in. */
  public Tile tile() {
    return tile;
  }

  public void accept() {
    answer.complete(new Reply.Plan(Reply.Plan.Choice.ACCEPTED, ""));
  }

  /** Sends the plan back. */
  public void revise(String note) {
    answer.complete(new Reply.Plan(Reply.Plan.Choice.REVISE, note));
  }

  public void cancel() {
    withdraw("The person cancelled the plan.");
  }

  void withdraw(String why) {
    answer.complete(new Reply.Plan(Reply.Plan.Choice.CANCELLED, why));
  }

  CompletableFuture<Reply.Plan> answer() {
    return answer;
  }
}
