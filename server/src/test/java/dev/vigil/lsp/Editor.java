package dev.vigil.lsp;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.vigil.cli.Main;
import dev.vigil.protocol.FileStatus;
import dev.vigil.protocol.FileStatusParams;
import dev.vigil.protocol.VigilClient;
import dev.vigil.protocol.VigilServer;
import dev.vigil.workspace.engine.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKindCapabilities;
import org.eclipse.lsp4j.CodeActionLiteralSupportCapabilities;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.GeneralClientCapabilities;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.ShowDocumentResult;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressKind;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;

/** A client of a real server process. Files are named relative to the root. */
final class Editor implements AutoCloseable {
  /** Stands in for the folder that Vigil is installed in. */
  static final String HOME = ".home";

  static final String CACHE = ".cache";

  private static final int PATIENCE_SECONDS = 120;

  final Process process;
  final VigilServer server;
  final InitializeResult initialized;
  final List<PublishDiagnosticsParams> published = new CopyOnWriteArrayList<>();
  final List<FileStatus> statuses = new CopyOnWriteArrayList<>();
  final List<WorkDoneProgressKind> progress = new CopyOnWriteArrayList<>();
  final List<String> popUps = new CopyOnWriteArrayList<>();
  final List<WorkspaceEdit> edits = new CopyOnWriteArrayList<>();
  volatile boolean acceptsEdits = true;
  private final Map<String, Integer> versions = new HashMap<>();
  private final Path root;

  Editor(Path root) throws IOException {
    this(root, _ -> {});
  }

  Editor(Path root, Consumer<InitializeParams> adjust) throws IOException {
    this.root = root;
    List<String> command = new ArrayList<>(Installation.javaCommand());
    command.addAll(List.of("-Dvigil.home=" + root.resolve(HOME), Main.class.getName(), "lsp"));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("VIGIL_CACHE_DIR", root.resolve(CACHE).toString());
    builder.environment().remove("VIGIL_CACHE_MEGABYTES");
    process = builder.start();
    Launcher<VigilServer> launcher =
        new Launcher.Builder<VigilServer>()
            .setLocalService(new Client())
            .setRemoteInterface(VigilServer.class)
            .setInput(process.getInputStream())
            .setOutput(process.getOutputStream())
            .setExecutorService(
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory()))
            .create();
    var _ = launcher.startListening();
    server = launcher.getRemoteProxy();

    ClientCapabilities capabilities = new ClientCapabilities();
    capabilities.setGeneral(new GeneralClientCapabilities());
    capabilities.setWindow(new WindowClientCapabilities());
    capabilities.getWindow().setWorkDoneProgress(true);
    capabilities.setTextDocument(new TextDocumentClientCapabilities());
    capabilities
        .getTextDocument()
        .setCodeAction(
            new CodeActionCapabilities(
                new CodeActionLiteralSupportCapabilities(new CodeActionKindCapabilities(List.of())),
                false));
    capabilities.getWindow().setShowDocument(new ShowDocumentCapabilities(true));
    capabilities.setExperimental(JsonParser.parseString("{\"vigilStatus\": true}"));
    InitializeParams params = new InitializeParams();
    params.setCapabilities(capabilities);
    params.setWorkspaceFolders(List.of(folder("")));
    adjust.accept(params);
    initialized = answer(server.initialize(params));
    server.initialized(new InitializedParams());
  }

  static <T> T answer(CompletableFuture<T> request) {
    return request.orTimeout(PATIENCE_SECONDS, SECONDS).join();
  }

  WorkspaceFolder folder(String name) {
    return new WorkspaceFolder(uri(name), name);
  }

  String uri(String name) {
    return root.resolve(name).toUri().toString();
  }

  TextDocumentIdentifier id(String name) {
    return new TextDocumentIdentifier(uri(name));
  }

  void open(String name) throws IOException {
    open(name, Files.readString(root.resolve(name)));
  }

  void open(String name, String text) {
    int version = versions.merge(name, 1, Integer::sum);
    server
        .getTextDocumentService()
        .didOpen(
            new DidOpenTextDocumentParams(new TextDocumentItem(uri(name), "any", version, text)));
  }

  void replace(String name, String text) {
    edit(name, null, text);
  }

  void edit(String name, Range range, String text) {
    VersionedTextDocumentIdentifier document =
        new VersionedTextDocumentIdentifier(uri(name), versions.merge(name, 1, Integer::sum));
    server
        .getTextDocumentService()
        .didChange(
            new DidChangeTextDocumentParams(
                document, List.of(new TextDocumentContentChangeEvent(range, text))));
  }

  void close(String name) {
    server.getTextDocumentService().didClose(new DidCloseTextDocumentParams(id(name)));
  }

  FileStatus settledStatus(String name) {
    return answer(server.fileStatus(new FileStatusParams(id(name), true)));
  }

  /** What is on show once the server has settled; for an open file, it must be for its version. */
  List<Diagnostic> diagnostics(String name) {
    if (settledStatus(name) != null) {
      assertThat(publications(name).toList().getLast().getVersion()).isEqualTo(versions.get(name));
    }
    return onShow(name);
  }

  /** Each as its line, counted from 1, and its rule or else its severity. */
  List<String> summary(String name) {
    return diagnostics(name).stream()
        .map(
            each ->
                (each.getRange().getStart().getLine() + 1)
                    + " "
                    + (each.getCode() == null ? each.getSeverity() : each.getCode().get()))
        .toList();
  }

  /** Asks the server nothing, so it must notice changes by itself. */
  List<Diagnostic> onShow(String name) {
    return publications(name)
        .reduce((_, later) -> later)
        .map(PublishDiagnosticsParams::getDiagnostics)
        .orElse(List.of());
  }

  /** Each as its line, counted from 1, and its title. Waits for no more than a client would. */
  List<String> lenses(String name) {
    return answer(server.getTextDocumentService().codeLens(new CodeLensParams(id(name)))).stream()
        .map(
            lens -> (lens.getRange().getStart().getLine() + 1) + " " + lens.getCommand().getTitle())
        .toList();
  }

  /** Lines and columns count from 1. */
  String hover(String name, int line, int column) {
    settledStatus(name);
    HoverParams place = new HoverParams(id(name), new Position(line - 1, column - 1));
    Hover hover = answer(server.getTextDocumentService().hover(place));
    return hover == null ? "" : hover.getContents().getRight().getValue();
  }

  /** The first action at the cursor that has these words in its title. */
  CodeAction offered(String name, Position cursor, String title) {
    CodeActionParams params =
        new CodeActionParams(id(name), new Range(cursor, cursor), new CodeActionContext(List.of()));
    return answer(server.getTextDocumentService().codeAction(params)).stream()
        .map(either -> either.getRight())
        .filter(action -> action.getTitle().contains(title))
        .findFirst()
        .orElseThrow();
  }

  CompletableFuture<Object> run(CodeAction action) {
    Command command = action.getCommand();
    return server
        .getWorkspaceService()
        .executeCommand(new ExecuteCommandParams(command.getCommand(), command.getArguments()));
  }

  Stream<PublishDiagnosticsParams> publications(String name) {
    return published.stream().filter(each -> each.getUri().equals(uri(name)));
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).as("the time waited").isLessThan(deadline);
      Thread.sleep(10);
    }
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    answer(process.onExit());
    assertThat(popUps).isEmpty();
  }

  private final class Client implements VigilClient {
    @Override
    public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
      published.add(diagnostics);
    }

    @Override
    public void status(FileStatus status) {
      statuses.add(status);
    }

    @Override
    public CompletableFuture<Void> createProgress(WorkDoneProgressCreateParams params) {
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public void notifyProgress(ProgressParams params) {
      progress.add(params.getValue().getLeft().getKind());
    }

    @Override
    public CompletableFuture<ShowDocumentResult> showDocument(ShowDocumentParams params) {
      return CompletableFuture.completedFuture(new ShowDocumentResult(true));
    }

    @Override
    public CompletableFuture<ApplyWorkspaceEditResponse> applyEdit(ApplyWorkspaceEditParams edit) {
      edits.add(edit.getEdit());
      return CompletableFuture.completedFuture(new ApplyWorkspaceEditResponse(acceptsEdits));
    }

    @Override
    public void showMessage(MessageParams message) {
      popUps.add(message.getMessage());
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(
        ShowMessageRequestParams request) {
      popUps.add(request.getMessage());
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public void logMessage(MessageParams message) {}

    @Override
    public void telemetryEvent(Object event) {}
  }
}
