package dev.gatemux.agents.mcp;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INTERNAL_ERROR;
import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_REQUEST;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Serves one agent until its input ends.
 *
 * <p>The reading thread answers everything but tool calls, which each get a thread. The end of the
 * input may be an agent that has gone, or a script that has said all it has to say. Both are served
 * by one rule: what was received is still answered, but nobody is asked on its behalf, and a
 * command gets only a few seconds more.
 */
public final class ToolServer {
  private static final int MOST_CALLS = 1000;
  private static final int LAST_SECONDS_OF_A_COMMAND = 3;

  /** Long enough to start a server and a shell on a busy machine. */
  private static final int LAST_SECONDS_OF_A_CALL = 20;

  private static final String NOBODY_TO_TELL =
      "Declined: the step needs approval, and the agent's input is closed. Nothing was done.";
  private static final String OUT_OF_TIME =
      "Interrupted: the agent's input was closed before the call had finished.";

  private final Stdio stdio;
  private final Protocol protocol;
  private final Tools tools;
  private final Map<Object, Call> calls = Collections.synchronizedMap(new LinkedHashMap<>());
  private final Executor threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
  private CompletableFuture<?> turn = CompletableFuture.completedFuture(true);
  private String agent = "agent";

  public ToolServer(Setting setting, InputStream in, OutputStream out) throws IOException {
    var json = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    stdio = new Stdio(json, in, out);
    protocol =
        new Protocol(
            new JacksonMcpJsonMapper(json),
            new DefaultJsonSchemaValidator(json),
            setting.version());
    tools = new Tools(setting);
  }

  /** Returns once the run is over, and throws if the agent can no longer be heard or answered. */
  public void serve() throws IOException {
    try (tools) {
      for (Request request; (request = stdio.next()) != null; ) {
        take(request);
      }
      finish();
    }
  }

  private void take(Request request) throws IOException {
    agent = requireNonNullElse(request.agent(), agent);
    Object id = request.id();
    if (id == null) {
      if (request.method().equals("notifications/cancelled")) {
        cancel(request.params().get("requestId"));
      }
    } else if (!request.callsTool()) {
      stdio.send(protocol.answer(request, (_, _) -> Result.failure("no tool was called")));
    } else if (calls.containsKey(id)) {
      stdio.send(Stdio.error(id, INVALID_REQUEST, "A call with this id is still in flight"));
    } else if (calls.size() >= MOST_CALLS) {
      stdio.send(Stdio.error(id, INVALID_REQUEST, MOST_CALLS + " calls are in flight already"));
    } else {
      AtomicInteger notes = new AtomicInteger();
      Call call = new Call(doing -> progress(request, notes.incrementAndGet(), doing));
      calls.put(id, call);
      String caller = agent;
      var _ = turn.thenRunAsync(() -> answer(id, request, caller, call), threads);
      turn = CompletableFuture.allOf(turn, call.turnOver);
    }
  }

  private void cancel(@Nullable Object id) {
    Call call = id == null ? null : calls.remove(id);
    if (call != null) {
      call.withdraw("the agent cancelled the call");
    }
  }

  private void answer(Object id, Request request, String caller, Call call) {
    Object response;
    try {
      response = protocol.answer(request, (tool, given) -> tools.run(caller, tool, given, call));
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      response = Stdio.error(id, INTERNAL_ERROR, "Internal error: " + e);
    }
    call.passTurn();
    // A cancelled call gets no answer.
    if (calls.remove(id, call)) {
      send(response);
    }
    call.ended.complete(true);
  }

  private void progress(Request request, int count, String doing) {
    Object token = request.meta("progressToken");
    if (token != null) {
      var note = Map.of("progressToken", token, "progress", count, "message", doing);
      send(new McpSchema.JSONRPCNotification("notifications/progress", note));
    }
  }

  private void send(Object message) {
    try {
      stdio.send(message);
    } catch (IOException gone) {
      withdrawAll("the agent has gone");
    }
  }

  private void finish() {
    List<Call> left = List.copyOf(calls.values());
    Executor later = CompletableFuture.delayedExecutor(LAST_SECONDS_OF_A_COMMAND, SECONDS);
    for (Call call : left) {
      call.watch(
          stage -> {
            switch (stage) {
              case WAITING -> call.withdraw(NOBODY_TO_TELL);
              case RUNNING -> later.execute(() -> giveUpUnlessEnded(call));
            }
          });
    }
    if (!eachEndsWithin(LAST_SECONDS_OF_A_CALL, left)) {
      withdrawAll(OUT_OF_TIME);
      eachEndsWithin(1, left);
    }
  }

  private static boolean eachEndsWithin(int seconds, List<Call> calls) {
    return calls.stream()
        .allMatch(call -> call.ended.copy().completeOnTimeout(false, seconds, SECONDS).join());
  }

  private void giveUpUnlessEnded(Call call) {
    if (!call.ended.isDone()) {
      withdrawAll(OUT_OF_TIME);
    }
  }

  private void withdrawAll(String why) {
    // The latest first, or a queued command would start as the one before it is interrupted.
    List.copyOf(calls.values()).reversed().forEach(call -> call.withdraw(why));
  }
}
