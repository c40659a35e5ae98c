package dev.vigil.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.vigil.protocol.VigilClient;
import dev.vigil.report.Display;
import dev.vigil.source.Location;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Offers the actions of every provider in the protocol's terms, and carries out the chosen one. */
final class Actions {
  static final String COMMAND = "vigil.apply";

  /** Names an action, and so holds nothing that a client could turn into a write of its own. */
  record Choice(String uri, int version, Location selection, String title) {
    static Choice of(ExecuteCommandParams params) {
      List<Object> arguments = Objects.requireNonNullElse(params.getArguments(), List.of());
      if (params.getCommand().equals(COMMAND)
          && arguments.size() == 1
          && arguments.getFirst() instanceof JsonObject json
          && Stream.of("uri", "selection", "title").allMatch(json::has)) {
        return new Gson().fromJson(json, Choice.class);
      }
      throw failure(ResponseErrorCode.InvalidParams, "not a command that Vigil has offered");
    }
  }

  private final List<Action.Provider> providers;
  private final VigilClient client;
  private final Abilities abilities;
  private final Map<String, Document> documents;

  Actions(
      VigilClient client,
      Abilities abilities,
      Map<String, Document> documents,
      TriageActions triage) {
    this.providers = List.of(GeneratedText::actions, triage);
    this.client = client;
    this.abilities = abilities;
    this.documents = documents;
  }

  /**
   * @param only the kinds that the client wants; null for all
   */
  List<CodeAction> offer(View view, Location selection, @Nullable List<String> only) {
    return all(view, selection)
        .filter(
            action ->
                only == null
                    || only.stream().anyMatch(kind -> (action.kind() + ".").startsWith(kind + ".")))
        .map(action -> translate(view, selection, action))
        .toList();
  }

  private Stream<Action> all(View view, Location selection) {
    return providers.stream().flatMap(provider -> provider.at(view, selection).stream());
  }

  private CodeAction translate(View view, Location selection, Action action) {
    Document document = view.document();
    CodeAction offered = new CodeAction(Display.harmless(action.title()));
    offered.setKind(action.kind());
    switch (action.change()) {
      case Action.Replace(Location range, String text) ->
          offered.setEdit(edit(document, view.range(range), text));
      case Action.Rewrite _, Action.Job _ -> {
        Choice choice = new Choice(document.uri, document.version, selection, action.title());
        offered.setCommand(new Command(offered.getTitle(), COMMAND, List.of(choice)));
      }
    }
    return offered;
  }

  /** With its version, an editor refuses it if the user has typed since. */
  private WorkspaceEdit edit(Document document, Range range, String text) {
    TextEdit edit = new TextEdit(range, text);
    if (!abilities.versionedEdits()) {
      return new WorkspaceEdit(Map.of(document.uri, List.of(edit)));
    }
    var version = new VersionedTextDocumentIdentifier(document.uri, document.version);
    return new WorkspaceEdit(
        List.of(Either.forLeft(new TextDocumentEdit(version, List.of(Either.forLeft(edit))))));
  }

  /**
   * @param view of the document that the choice names, if that is open and analysed
   */
  void apply(Optional<View> view, Choice choice) {
    Optional<Action.Change> change =
        view.filter(it -> it.document().version == choice.version()).stream()
            .flatMap(it -> all(it, choice.selection()))
            .filter(action -> action.title().equals(choice.title()))
            .map(Action::change)
            .findFirst();
    Optional<Path> toShow;
    try {
      toShow =
          switch (change.orElse(null)) {
            case Action.Job job -> job.run();
            case Action.Rewrite rewrite -> {
              rewrite(rewrite, view.orElseThrow().translator());
              yield Optional.of(rewrite.file()).filter(_ -> rewrite.shows());
            }
            case null, default ->
                throw failure(
                    ResponseErrorCode.RequestFailed,
                    "the text has changed; ask for the action again");
          };
    } catch (FileSystemException e) {
      throw failure(ResponseErrorCode.RequestFailed, "cannot write " + e.getMessage());
    } catch (IOException e) {
      throw failure(ResponseErrorCode.RequestFailed, String.valueOf(e.getMessage()));
    }
    if (toShow.isPresent() && abilities.showsDocuments()) {
      String uri = view.orElseThrow().translator().uri(toShow.get().toString());
      ShowDocumentParams shown = new ShowDocumentParams(uri);
      shown.setTakeFocus(true);
      var _ = client.showDocument(shown);
    }
  }

  private void rewrite(Action.Rewrite rewrite, Translator translator) throws IOException {
    Document open = documents.get(rewrite.file().toString());
    if (open == null) {
      rewrite.rewriter().applyTo(rewrite.file());
      return;
    }
    String old = open.text.text();
    Range whole = translator.range(open.text.location(0, old.length()));
    var _ =
        client.applyEdit(
            new ApplyWorkspaceEditParams(edit(open, whole, rewrite.rewriter().rewrite(old))));
  }

  private static ResponseErrorException failure(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, Inert.line(message), null));
  }
}
