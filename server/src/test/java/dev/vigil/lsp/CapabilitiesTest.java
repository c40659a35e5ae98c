package dev.vigil.lsp;

import static dev.vigil.lsp.Editor.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server uses nothing that the client has not announced. */
class CapabilitiesTest {
  private static final String FAULTY = "int f(int n) { int a[4] = {0}; return n == 7 ? a[n] : 0; }";

  @TempDir Path root;

  private Editor editorWith(String capabilities) throws IOException {
    ClientCapabilities parsed =
        new MessageJsonHandler(Map.of()).getGson().fromJson(capabilities, ClientCapabilities.class);
    Editor editor = new Editor(root, params -> params.setCapabilities(parsed));
    editor.open("a.c", FAULTY);
    editor.settledStatus("a.c");
    return editor;
  }

  private static List<Either<Command, CodeAction>> actions(Editor editor) {
    Position start = new Position(0, 0);
    return answer(
        editor
            .server
            .getTextDocumentService()
            .codeAction(
                new CodeActionParams(
                    editor.id("a.c"), new Range(start, start), new CodeActionContext(List.of()))));
  }

  private static void run(Editor editor, String title) {
    Command command =
        actions(editor).stream()
            .map(Either::getLeft)
            .filter(offered -> offered.getTitle().startsWith(title))
            .findFirst()
            .orElseThrow();
    answer(
        editor
            .server
            .getWorkspaceService()
            .executeCommand(
                new ExecuteCommandParams(command.getCommand(), command.getArguments())));
  }

  @Test
  void aClientWithNoneGetsCommandsAndIsAskedForNothing() throws IOException {
    try (Editor editor = editorWith("{}")) {
      assertThat(editor.initialized.getCapabilities().getCodeActionProvider().getLeft()).isTrue();
      assertThat(actions(editor))
          .allMatch(Either::isLeft)
          .noneMatch(action -> action.getLeft().getTitle().startsWith("Suppress"));
      run(editor, "Make a test");
      String test = editor.popUps.removeFirst().replace("See ", "");
      assertThat(Path.of(test)).content().contains("main(");
      editor.open(test, "");
      editor.settledStatus("a.c");
      assertThatThrownBy(() -> run(editor, "Make a test")).hasMessageContaining("close ");
      assertThat(editor.edits).isEmpty();
    }
  }

  @Test
  void aCommandFailsIfTheEditorRefusesItsEdit() throws IOException {
    try (Editor editor = editorWith("{workspace: {applyEdit: true}}")) {
      run(editor, "Suppress");
      assertThat(
              editor.edits.getFirst().getChanges().get(editor.uri("a.c")).getFirst().getNewText())
          .contains("out-of-bounds");
      editor.acceptsEdits = false;
      assertThatThrownBy(() -> run(editor, "Suppress")).hasMessageContaining("did not change a.c");
    }
  }

  @Test
  void whatTheClientDeclinesIsLeftOut() throws IOException {
    try (Editor editor =
        editorWith(
            "{textDocument: {hover: {contentFormat: [plaintext, markdown]}, publishDiagnostics: {relatedInformation: false}}}")) {
      assertThat(editor.hover("a.c", 1, 5)).startsWith("Has a bug");
      assertThat(editor.diagnostics("a.c").getFirst().getRelatedInformation()).isNull();
    }
  }
}
