package dev.vigil.lsp;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.vigil.protocol.VigilClient;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CodeLensWorkspaceCapabilities;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.GeneralClientCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InlayHintWorkspaceCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.jspecify.annotations.Nullable;

/**
 * What the client said that it can do, and wants.
 *
 * @param commands whether it has Vigil's own, for lenses to run
 * @param actionLiterals whether it takes code actions, and not just commands
 * @param paths whether it takes related information; one that does not say ignores it at worst
 */
record Abilities(
    Encoding encoding,
    boolean progress,
    boolean status,
    boolean commands,
    boolean markdown,
    boolean refreshesLenses,
    boolean refreshesHints,
    boolean showsDocuments,
    boolean appliesEdits,
    boolean versionedEdits,
    boolean actionLiterals,
    boolean paths,
    boolean verdictHints) {
  static Abilities of(InitializeParams params) {
    Optional<ClientCapabilities> client = Optional.ofNullable(params.getCapabilities());
    Optional<WindowClientCapabilities> window = client.map(ClientCapabilities::getWindow);
    Optional<WorkspaceClientCapabilities> workspace = client.map(ClientCapabilities::getWorkspace);
    Optional<TextDocumentClientCapabilities> text = client.map(ClientCapabilities::getTextDocument);
    Object experimental = client.map(ClientCapabilities::getExperimental).orElse(null);
    return new Abilities(
        Encoding.choose(
            client
                .map(ClientCapabilities::getGeneral)
                .map(GeneralClientCapabilities::getPositionEncodings)
                .orElse(List.of())),
        window.map(WindowClientCapabilities::getWorkDoneProgress).orElse(false),
        isSet(experimental, VigilClient.STATUS_CAPABILITY),
        isSet(experimental, VigilClient.COMMANDS_CAPABILITY),
        text.map(TextDocumentClientCapabilities::getHover)
            .map(HoverCapabilities::getContentFormat)
            .filter(Abilities::prefersMarkdown)
            .isPresent(),
        workspace
            .map(WorkspaceClientCapabilities::getCodeLens)
            .map(CodeLensWorkspaceCapabilities::getRefreshSupport)
            .orElse(false),
        workspace
            .map(WorkspaceClientCapabilities::getInlayHint)
            .map(InlayHintWorkspaceCapabilities::getRefreshSupport)
            .orElse(false),
        window
            .map(WindowClientCapabilities::getShowDocument)
            .map(ShowDocumentCapabilities::isSupport)
            .orElse(false),
        workspace.map(WorkspaceClientCapabilities::getApplyEdit).orElse(false),
        workspace
            .map(WorkspaceClientCapabilities::getWorkspaceEdit)
            .map(WorkspaceEditCapabilities::getDocumentChanges)
            .orElse(false),
        text.map(TextDocumentClientCapabilities::getCodeAction)
            .map(CodeActionCapabilities::getCodeActionLiteralSupport)
            .isPresent(),
        text.map(TextDocumentClientCapabilities::getPublishDiagnostics)
            .map(PublishDiagnosticsCapabilities::getRelatedInformation)
            .orElse(true),
        isSet(params.getInitializationOptions(), "verdictHints"));
  }

  private static boolean prefersMarkdown(List<String> formats) {
    return formats.stream()
        .takeWhile(format -> !MarkupKind.PLAINTEXT.equals(format))
        .anyMatch(MarkupKind.MARKDOWN::equals);
  }

  /** What the server offers such a client. */
  ServerCapabilities offer() {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    ServerCapabilities capabilities = new ServerCapabilities();
    capabilities.setPositionEncoding(encoding.label);
    capabilities.setTextDocumentSync(sync);
    capabilities.setWorkspace(new WorkspaceServerCapabilities(folders));
    capabilities.setCodeLensProvider(new CodeLensOptions(false));
    capabilities.setHoverProvider(true);
    capabilities.setInlayHintProvider(true);
    if (actionLiterals) {
      capabilities.setCodeActionProvider(
          new CodeActionOptions(List.of(CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite)));
    } else {
      capabilities.setCodeActionProvider(true);
    }
    capabilities.setExecuteCommandProvider(
        new ExecuteCommandOptions(List.of(Actions.COMMAND, ProjectCheck.START, ProjectCheck.STOP)));
    return capabilities;
  }

  private static boolean isSet(@Nullable Object json, String member) {
    return json instanceof JsonObject members
        && new JsonPrimitive(true).equals(members.get(member));
  }
}
