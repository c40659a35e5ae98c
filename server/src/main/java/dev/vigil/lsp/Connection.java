package dev.vigil.lsp;

import dev.vigil.protocol.VigilClient;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.Engine;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;

/** One editor on a pair of streams. */
public final class Connection {
  /** Header names are in any letter case, as in HTTP, and the content is always UTF-8. */
  private static final class Input extends StreamMessageProducer {
    Input(InputStream in, Reception reception, RemoteEndpoint endpoint) {
      super(new BufferedInputStream(in), reception, endpoint);
    }

    @Override
    protected void parseHeader(String line, Headers headers) {
      int length = CONTENT_LENGTH_HEADER.length();
      if (line.regionMatches(true, 0, CONTENT_LENGTH_HEADER, 0, length)) {
        super.parseHeader(CONTENT_LENGTH_HEADER + line.substring(length), headers);
      }
    }
  }

  private Connection() {}

  /** Returns the exit status when the editor asks for it, or is gone. */
  public static int serve(
      InputStream in, OutputStream out, Supplier<Engine> engines, Optional<CachePlace> cache) {
    Server server = new Server(engines, cache);
    Map<String, JsonRpcMethod> methods =
        new HashMap<>(ServiceEndpoints.getSupportedMethods(VigilClient.class));
    methods.putAll(ServiceEndpoints.getSupportedMethods(Server.class));
    Reception reception = new Reception(methods);
    MessageConsumer output = new StreamMessageConsumer(new BufferedOutputStream(out), reception);
    RemoteEndpoint endpoint =
        new RemoteEndpoint(output, ServiceEndpoints.toEndpoint(server), Connection::errorOf);
    reception.setMethodProvider(endpoint);
    endpoint.setJsonHandler(reception);
    server.connect(ServiceEndpoints.toServiceObject(endpoint, VigilClient.class));
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                new Input(in, reception, endpoint)
                    .listen(
                        message ->
                            (message instanceof Reception.Refusal ? output : endpoint)
                                .consume(message));
              } finally {
                server.exit();
              }
            });
    return server.awaitExit();
  }

  /** LSP4J's interfaces throw for each standard request that the server does not offer. */
  private static ResponseError errorOf(Throwable failure) {
    return failure instanceof UnsupportedOperationException
        ? new ResponseError(ResponseErrorCode.MethodNotFound, "Vigil does not offer this", null)
        : RemoteEndpoint.DEFAULT_EXCEPTION_HANDLER.apply(failure);
  }
}
