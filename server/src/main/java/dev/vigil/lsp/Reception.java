package dev.vigil.lsp;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the client's messages, and refuses the malformed, unknown and untimely ones as LSP 3.17 and
 * JSON-RPC 2.0 prescribe. LSP4J alone would leave some unanswered, and call others internal errors.
 */
final class Reception extends MessageJsonHandler {
  /** Stands for a message that the server is not to see, and is to be sent back as it is. */
  static final class Refusal extends ResponseMessage {}

  private enum Phase {
    NEW,
    RUNNING,
    SHUT_DOWN
  }

  private final Gson strict = new GsonBuilder().setStrictness(Strictness.STRICT).create();
  private final MessageConsumer validator = new ReflectiveMessageValidator();
  private Phase phase = Phase.NEW;

  Reception(Map<String, JsonRpcMethod> methods) {
    super(methods);
  }

  @Override
  public Message parseMessage(Reader input) {
    String text;
    JsonElement json;
    try {
      text = input.readAllAsString();
      json = strict.fromJson(text, JsonElement.class);
    } catch (IOException | JsonParseException e) {
      return refusal(null, ResponseErrorCode.ParseError, "the message is not JSON");
    }
    if (!(json instanceof JsonObject message)) {
      return refusal(null, ResponseErrorCode.InvalidRequest, "a message must be an object");
    }
    JsonPrimitive id = message.get("id") instanceof JsonPrimitive it && !it.isBoolean() ? it : null;
    if (!message.has("method") && (message.has("result") || message.has("error"))) {
      return typed(text);
    }
    if (!(message.get("method") instanceof JsonPrimitive method && method.isString())) {
      return refusal(id, ResponseErrorCode.InvalidRequest, "the message names no method");
    }
    if (!message.has("id")) {
      return typed(text);
    }
    return id == null
        ? refusal(null, ResponseErrorCode.InvalidRequest, "an id must be a number or a string")
        : request(id, method.getAsString(), text);
  }

  private Message typed(String text) {
    return super.parseMessage(new StringReader(text));
  }

  private Message request(JsonPrimitive id, String name, String text) {
    boolean initializes = name.equals("initialize");
    if (phase == Phase.SHUT_DOWN) {
      return refusal(id, ResponseErrorCode.InvalidRequest, "the server has been shut down");
    }
    if (phase == Phase.NEW && !initializes) {
      return refusal(id, ResponseErrorCode.ServerNotInitialized, "initialize must come first");
    }
    if (phase == Phase.RUNNING && initializes) {
      return refusal(id, ResponseErrorCode.InvalidRequest, "initialize may be sent only once");
    }
    JsonRpcMethod method = getJsonRpcMethod(name);
    if (method == null || method.isNotification()) {
      return refusal(id, ResponseErrorCode.MethodNotFound, "there is no request " + name);
    }
    Optional<Message> request = withFittingParams(method, text);
    if (request.isEmpty()) {
      return refusal(id, ResponseErrorCode.InvalidParams, "the params do not fit " + name);
    }
    phase = name.equals("shutdown") ? Phase.SHUT_DOWN : Phase.RUNNING;
    return request.get();
  }

  private Optional<Message> withFittingParams(JsonRpcMethod method, String text) {
    try {
      RequestMessage request = (RequestMessage) typed(text);
      Object params = request.getParams();
      if (params instanceof Record custom) {
        return namesItsDocument(custom) ? Optional.of(request) : Optional.empty();
      }
      validator.consume(request);
      boolean fits = params != null || method.getParameterTypes().length == 0;
      return fits ? Optional.of(request) : Optional.empty();
    } catch (MessageIssueException | JsonParseException | ReflectiveOperationException e) {
      return Optional.empty();
    }
  }

  /** LSP4J's validator knows only its own classes. */
  private static boolean namesItsDocument(Record params) throws ReflectiveOperationException {
    for (RecordComponent part : params.getClass().getRecordComponents()) {
      if (part.getType() == TextDocumentIdentifier.class
          && !(part.getAccessor().invoke(params) instanceof TextDocumentIdentifier document
              && document.getUri() != null)) {
        return false;
      }
    }
    return true;
  }

  private static Refusal refusal(@Nullable JsonPrimitive id, ResponseErrorCode code, String why) {
    Refusal refusal = new Refusal();
    if (id != null && id.isString()) {
      refusal.setId(id.getAsString());
    } else if (id != null) {
      refusal.setId(id.getAsInt());
    }
    refusal.setError(new ResponseError(code, why, null));
    return refusal;
  }
}
