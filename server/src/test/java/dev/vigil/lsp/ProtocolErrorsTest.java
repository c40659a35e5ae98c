package dev.vigil.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.vigil.workspace.Workspace;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Speaks to the server in raw text, as no library would. */
@Timeout(30)
class ProtocolErrorsTest {
  private static final String DOCUMENT = "'textDocument': {'uri': 'file:///absent.c'}";
  private static final String PLACE = "{" + DOCUMENT + ", 'position': {'line': 0, 'character': 0}}";

  private volatile Supplier<Engine> engines = Workspace::new;
  private final OutputStream requests;
  private final BufferedReader answers;
  private final CompletableFuture<Integer> status;

  ProtocolErrorsTest() throws IOException {
    Pipe in = Pipe.open();
    Pipe out = Pipe.open();
    requests = Channels.newOutputStream(in.sink());
    answers =
        new BufferedReader(new InputStreamReader(Channels.newInputStream(out.source()), UTF_8));
    status =
        CompletableFuture.supplyAsync(
            () ->
                Connection.serve(
                    Channels.newInputStream(in.source()),
                    Channels.newOutputStream(out.sink()),
                    () -> engines.get(),
                    Optional.empty()),
            task -> Thread.ofPlatform().daemon().start(task));
  }

  @AfterEach
  void hangUp() throws IOException {
    requests.close();
    Editor.answer(status);
  }

  private void send(String text) throws IOException {
    requests.write(
        ("Content-Length: " + text.length() + "\r\n\r\n" + text.replace('\'', '"'))
            .getBytes(UTF_8));
  }

  /** The answer's id, then its error code or "ok". */
  private String answerTo(String text) throws IOException {
    send(text);
    return nextAnswer();
  }

  private String nextAnswer() throws IOException {
    CharBuffer body =
        CharBuffer.allocate(Integer.parseInt(answers.readLine().replaceAll("\\D", "")));
    answers.readLine();
    while (body.hasRemaining()) {
      assertThat(answers.read(body)).isPositive();
    }
    JsonObject answer = JsonParser.parseString(body.flip().toString()).getAsJsonObject();
    return answer.has("method")
        ? nextAnswer()
        : answer.get("id")
            + " "
            + (answer.get("error") instanceof JsonObject it ? it.get("code") : "ok");
  }

  private String ask(String method, String params) throws IOException {
    return answerTo(
        "{'jsonrpc': '2.0', 'id': 1, 'method': '%s', 'params': %s}".formatted(method, params));
  }

  private void tell(String method, String params) throws IOException {
    send("{'jsonrpc': '2.0', 'method': '%s', 'params': %s}".formatted(method, params));
  }

  private String initialize() throws IOException {
    return ask("initialize", "{'capabilities': {}}");
  }

  @Test
  void keepsToTheLifeCycle() throws IOException {
    assertThat(ask("textDocument/hover", PLACE)).isEqualTo("1 -32002");
    assertThat(ask("shutdown", "null")).isEqualTo("1 -32002");
    assertThat(ask("initialize", "null")).isEqualTo("1 -32602");
    assertThat(initialize()).isEqualTo("1 ok");
    assertThat(initialize()).isEqualTo("1 -32600");
    assertThat(ask("shutdown", "null")).isEqualTo("1 ok");
    assertThat(ask("textDocument/hover", PLACE)).isEqualTo("1 -32600");
    assertThat(initialize()).isEqualTo("1 -32600");
    tell("exit", "null");
    assertThat(Editor.answer(status)).isZero();
  }

  @Test
  void refusesWhatItDoesNotOffer() throws IOException {
    initialize();
    assertThat(ask("unknown", "{}")).isEqualTo("1 -32601");
    assertThat(ask("$/unknown", "{}")).isEqualTo("1 -32601");
    assertThat(ask("textDocument/completion", PLACE)).isEqualTo("1 -32601");
    assertThat(ask("textDocument/didSave", "{" + DOCUMENT + "}")).isEqualTo("1 -32601");
  }

  @Test
  void refusesParamsThatDoNotFit() throws IOException {
    initialize();
    String choice = "{'uri': 'file:///a.c', 'selection': 5, 'title': ''}";
    assertThat(
            ask(
                "workspace/executeCommand",
                "{'command': 'vigil.apply', 'arguments': [" + choice + "]}"))
        .isEqualTo("1 -32602");
    for (String params : new String[] {"null", "{}", "[1, 2]", "{'textDocument': {}}"}) {
      assertThat(ask("textDocument/hover", params)).as(params).isEqualTo("1 -32602");
      assertThat(ask("vigil/results", params)).as(params).isEqualTo("1 -32602");
    }
  }

  @Test
  void answersMalformedMessagesAndGoesOn() throws IOException {
    initialize();
    assertThat(answerTo("{'id': 7, 'method':")).isEqualTo("null -32700");
    assertThat(ask("textDocument/hover", "[".repeat(100_000) + "]".repeat(100_000)))
        .isEqualTo("null -32700");
    assertThat(answerTo("[1]")).isEqualTo("null -32600");
    assertThat(answerTo("{'id': 'a'}")).isEqualTo("\"a\" -32600");
    assertThat(answerTo("{'id': 7, 'method': 5}")).isEqualTo("7 -32600");
    tell("unknown", "{}");
    tell("textDocument/didChange", "{}");
    send("{'jsonrpc': '2.0', 'id': 99, 'result': null}");
    assertThat(ask("textDocument/hover", PLACE)).isEqualTo("1 ok");
  }

  @Test
  void readsHeadersAsHttpDoes() throws IOException {
    String text = "{'id': 1, 'method': 'shutdown'}";
    String type = "Content-Type: application/vscode-jsonrpc; charset='utf-8'";
    requests.write(
        ("content-length: " + text.length() + "\r\n" + type + "\r\n\r\n" + text)
            .replace('\'', '"')
            .getBytes(UTF_8));
    assertThat(nextAnswer()).isEqualTo("1 -32002");
  }

  /** Opens a document on an engine that never answers, so that requests wait. */
  private void openUnanalysed() throws IOException {
    engines =
        () ->
            new Engine() {
              @Override
              public void send(Request request) {}

              @Override
              public Event receive() throws InterruptedException {
                return new SynchronousQueue<Event>().take();
              }

              @Override
              public void close() {}
            };
    initialize();
    tell(
        "textDocument/didOpen",
        "{'textDocument': {'uri': 'file:///absent.c', 'languageId': 'c', 'version': 1, 'text': ''}}");
  }

  private void start(int id, String method, String params) throws IOException {
    send(
        "{'jsonrpc': '2.0', 'id': %d, 'method': '%s', 'params': %s}".formatted(id, method, params));
  }

  @Test
  void answersRequestsThatAreCancelledOrStillWaitAtShutdown() throws IOException {
    openUnanalysed();
    start(2, "textDocument/codeLens", "{" + DOCUMENT + "}");
    start(3, "vigil/results", "{" + DOCUMENT + "}");
    start(4, "vigil/fileStatus", "{" + DOCUMENT + ", 'settled': true}");
    tell("$/cancelRequest", "{'id': 2}");
    assertThat(nextAnswer()).isEqualTo("2 -32800");
    start(5, "shutdown", "null");
    assertThat(List.of(nextAnswer(), nextAnswer(), nextAnswer()))
        .containsExactlyInAnyOrder("3 -32600", "4 -32600", "5 ok");
  }

  @Test
  void appliesNoPositionToLaterText() throws IOException {
    openUnanalysed();
    start(2, "textDocument/hover", PLACE);
    tell(
        "textDocument/didChange",
        "{'textDocument': {'uri': 'file:///absent.c', 'version': 2}, 'contentChanges': [{'text': 'x'}]}");
    assertThat(nextAnswer()).isEqualTo("2 -32801");
  }
}
