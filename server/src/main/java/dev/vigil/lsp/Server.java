package dev.vigil.lsp;

import dev.vigil.protocol.Explorer;
import dev.vigil.protocol.FileStatus;
import dev.vigil.protocol.FileStatusParams;
import dev.vigil.protocol.Results;
import dev.vigil.protocol.ResultsParams;
import dev.vigil.protocol.Trace;
import dev.vigil.protocol.TraceParams;
import dev.vigil.protocol.VigilClient;
import dev.vigil.protocol.VigilServer;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Installation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.WorkDoneProgressCancelParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The protocol's life cycle. Hands every message, in order, to the session on its one thread. */
final class Server implements VigilServer, TextDocumentService, WorkspaceService {
  private static final long PATIENCE_MILLIS = 400;

  private final Executor thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("session").factory());
  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
  private final Supplier<Engine> engines;
  private final Optional<CachePlace> cache;
  private volatile @Nullable VigilClient client;
  private volatile boolean shutDown;
  private @Nullable Session session;

  Server(Supplier<Engine> engines, Optional<CachePlace> cache) {
    this.cache = cache;
    this.engines = engines;
  }

  void connect(VigilClient remote) {
    client = remote;
  }

  /** Waits until the client asks for it or is gone, stops the engine, and gives the exit status. */
  int awaitExit() {
    int status = exitStatus.join();
    CompletableFuture.runAsync(this::endSession, thread).join();
    return status;
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    Optional.ofNullable(params.getProcessId())
        .flatMap(ProcessHandle::of)
        .ifPresent(
            editor -> {
              var _ = editor.onExit().thenRun(this::exit);
            });
    Abilities abilities = Abilities.of(params);
    return CompletableFuture.supplyAsync(
        () -> {
          session = new Session(Objects.requireNonNull(client), abilities, engines, cache, thread);
          session.changeFolders(folders(params), List.of());
          return new InitializeResult(
              abilities.offer(), new ServerInfo("Vigil", Installation.version()));
        },
        thread);
  }

  @SuppressWarnings("deprecation") // Clients without workspace folders still send rootUri.
  private static List<String> folders(InitializeParams params) {
    return params.getWorkspaceFolders() != null
        ? uris(params.getWorkspaceFolders())
        : Stream.ofNullable(params.getRootUri()).toList();
  }

  private static List<String> uris(List<WorkspaceFolder> folders) {
    return folders.stream().map(WorkspaceFolder::getUri).toList();
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    shutDown = true;
    return CompletableFuture.runAsync(this::endSession, thread).thenApply(Object.class::cast);
  }

  private void endSession() {
    if (session != null) {
      session.end();
      session = null;
    }
  }

  @Override
  public void exit() {
    exitStatus.complete(shutDown ? 0 : 1);
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return this;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return this;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    tell(session -> session.open(params.getTextDocument()));
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    tell(session -> session.change(params));
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    tell(session -> session.close(params.getTextDocument().getUri()));
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    tell(session -> session.driver.saved());
    tell(session -> session.project.changedOnDisk());
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    tell(session -> session.driver.changedOnDisk());
    tell(session -> session.project.changedOnDisk());
  }

  @Override
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    tell(
        session ->
            session.changeFolders(
                uris(params.getEvent().getAdded()), uris(params.getEvent().getRemoved())));
  }

  /** Settings come from vigil.json alone, so that the command line agrees with the editor. */
  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public void cancelProgress(WorkDoneProgressCancelParams params) {}

  @Override
  public CompletableFuture<@Nullable Trace> trace(TraceParams params) {
    String uri = params.textDocument().getUri();
    return ask(
        session ->
            session.when(
                uri, document -> document.isComplete() || session.trace(params).isPresent()),
        session -> session.trace(params));
  }

  @Override
  public CompletableFuture<@Nullable FileStatus> fileStatus(FileStatusParams params) {
    return ask(
        session ->
            params.settled() ? session.driver.settled() : CompletableFuture.completedFuture(true),
        session -> session.status(params.textDocument().getUri()));
  }

  @Override
  public CompletableFuture<@Nullable Results> results(ResultsParams params) {
    String uri = params.textDocument().getUri();
    return ask(
        session -> session.when(uri, Document::isComplete),
        session -> session.view(uri).map(Listing::of));
  }

  @Override
  public CompletableFuture<@Nullable Explorer> explore(TextDocumentPositionParams params) {
    return CompletableFuture.completedFuture(params)
        .thenComposeAsync(place -> runningSession().explore(place), thread)
        .thenApplyAsync(exploration -> exploration.map(Listing::explorer).orElse(null));
  }

  @Override
  public CompletableFuture<@Nullable List<? extends CodeLens>> codeLens(CodeLensParams params) {
    String uri = params.getTextDocument().getUri();
    return ask(
        session -> session.when(uri, document -> document.analysed != null),
        session -> session.view(uri).map(session::lenses));
  }

  @Override
  public CompletableFuture<@Nullable List<InlayHint>> inlayHint(InlayHintParams params) {
    String uri = params.getTextDocument().getUri();
    return ask(
        session -> session.when(uri, document -> document.analysed != null),
        session -> session.view(uri).map(view -> session.hints(view, params.getRange())));
  }

  @Override
  public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
    String uri = params.getTextDocument().getUri();
    Function<Session, Optional<Hover>> hover =
        session -> session.view(uri).flatMap(view -> session.hover(view, params.getPosition()));
    return askAtPlace(
        uri,
        session ->
            briefly(session.when(uri, it -> it.isComplete() || hover.apply(session).isPresent())),
        hover);
  }

  @Override
  public CompletableFuture<@Nullable List<Either<Command, CodeAction>>> codeAction(
      CodeActionParams params) {
    String uri = params.getTextDocument().getUri();
    return askAtPlace(
        uri,
        session -> briefly(session.when(uri, Document::isComplete)),
        session -> session.view(uri).map(view -> session.actions(view, params)));
  }

  @Override
  public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
    return CompletableFuture.completedFuture(params)
        .thenComposeAsync(command -> execute(command).thenRun(() -> {}), thread)
        .thenApply(Object.class::cast);
  }

  private CompletableFuture<?> execute(ExecuteCommandParams params) {
    switch (params.getCommand()) {
      case ProjectCheck.START -> runningSession().project.start();
      case ProjectCheck.STOP -> runningSession().project.stop();
      default -> {
        return runningSession().apply(Actions.Choice.of(params));
      }
    }
    return CompletableFuture.completedFuture(null);
  }

  /** Some editors show no server's answer until all have answered. */
  private static CompletableFuture<Boolean> briefly(CompletableFuture<Boolean> wait) {
    return wait.completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void tell(Consumer<Session> notification) {
    thread.execute(() -> Optional.ofNullable(session).ifPresent(notification));
  }

  private <T> CompletableFuture<@Nullable T> ask(
      Function<Session, CompletableFuture<Boolean>> wait, Function<Session, Optional<T>> request) {
    return CompletableFuture.completedFuture(wait)
        .thenComposeAsync(it -> it.apply(runningSession()), thread)
        .thenApplyAsync(_ -> request.apply(runningSession()).orElse(null), thread);
  }

  /** For a request with a position, which means nothing in the text after an edit. */
  private <T> CompletableFuture<@Nullable T> askAtPlace(
      String uri,
      Function<Session, CompletableFuture<Boolean>> wait,
      Function<Session, Optional<T>> request) {
    CompletableFuture<Optional<String>> asked =
        CompletableFuture.supplyAsync(() -> runningSession().text(uri), thread);
    return ask(
        wait,
        session -> {
          if (!session.text(uri).equals(asked.join())) {
            throw new ResponseErrorException(
                new ResponseError(ResponseErrorCode.ContentModified, "the text has changed", null));
          }
          return request.apply(session);
        });
  }

  private Session runningSession() {
    if (session == null) {
      ResponseErrorCode code =
          shutDown ? ResponseErrorCode.InvalidRequest : ResponseErrorCode.ServerNotInitialized;
      throw new ResponseErrorException(new ResponseError(code, "the server is not running", null));
    }
    return session;
  }
}
