package dev.vigil.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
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
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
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
          && Stream.of("uri", "selection", "title")
              .allMatch(name -> json.has(name) && !json.get(name).isJsonNull())) {
        try {
          return new Gson().fromJson(json, Choice.class);
        } catch (JsonParseException e) {
          throw notOffered();
        }
      }
      throw notOffered();
    }

    private static ResponseErrorException notOffered() {
      return failure(ResponseErrorCode.InvalidParams, "not a command that Vigil has offered");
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
  List<Either<Command, CodeAction>> offer(
      View view, Location selection, @Nullable List<String> only) {
    return all(view, selection)
        .filter(
            action ->
                only == null
                    || only.stream().anyMatch(kind -> (action.kind() + ".").startsWith(kind + ".")))
        .filter(
            action ->
                abilities.actionLiterals()
                    || abilities.appliesEdits()
                    || !(action.change() instanceof Action.Replace))
        .map(action -> translate(view, selection, action))
        .toList();
  }

  private Stream<Action> all(View view, Location selection) {
    return providers.stream().flatMap(provider -> provider.at(view, selection).stream());
  }

  private Either<Command, CodeAction> translate(View view, Location selection, Action action) {
    Document document = view.document();
    Choice choice = new Choice(document.uri, document.version, selection, action.title());
    Command command = new Command(Display.harmless(action.title()), COMMAND, List.of(choice));
    if (!abilities.actionLiterals()) {
      return Either.forLeft(command);
    }
    CodeAction offered = new CodeAction(command.getTitle());
    offered.setKind(action.kind());
    if (action.change() instanceof Action.Replace(Location range, String text)) {
      offered.setEdit(edit(document, view.range(range), text));
    } else {
      offered.setCommand(command);
    }
    return Either.forRight(offered);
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
   * Completes when the change is made, which may be up to the client.
   *
   * @param analysed the document that the choice names, if that is open and analysed
   */
  CompletableFuture<?> apply(Optional<View> analysed, Choice choice) {
    View view =
        analysed
            .filter(it -> it.document().version == choice.version())
            .orElseThrow(Actions::outdated);
    Action chosen =
        all(view, choice.selection())
            .filter(action -> action.title().equals(choice.title()))
            .findFirst()
            .orElseThrow(Actions::outdated);
    try {
      return switch (chosen.change()) {
        case Action.Replace(Location range, String text) ->
            inEditor(view.document(), view.range(range), text);
        case Action.Rewrite rewrite -> {
          CompletableFuture<?> done = rewrite(rewrite, view.translator());
          if (rewrite.shows()) {
            show(rewrite.file(), view.translator());
          }
          yield done;
        }
        case Action.Job job -> {
          job.run().ifPresent(file -> show(file, view.translator()));
          yield CompletableFuture.completedFuture(null);
        }
      };
    } catch (FileSystemException e) {
      throw failure(ResponseErrorCode.RequestFailed, "cannot write " + e.getMessage());
    } catch (IOException e) {
      throw failure(ResponseErrorCode.RequestFailed, String.valueOf(e.getMessage()));
    }
  }

  private void show(Path file, Translator translator) {
    if (abilities.showsDocuments()) {
      ShowDocumentParams shown = new ShowDocumentParams(translator.uri(file.toString()));
      shown.setTakeFocus(true);
      var _ = client.showDocument(shown);
    } else {
      client.showMessage(new MessageParams(MessageType.Info, Inert.line("See " + file)));
    }
  }

  private CompletableFuture<?> rewrite(Action.Rewrite rewrite, Translator translator)
      throws IOException {
    Document open = documents.get(rewrite.file().toString());
    if (open == null) {
      rewrite.rewriter().applyTo(rewrite.file());
      return CompletableFuture.completedFuture(null);
    }
    String old = open.text.text();
    Range whole = translator.range(open.text.location(0, old.length()));
    return inEditor(open, whole, rewrite.rewriter().rewrite(old));
  }

  private CompletableFuture<?> inEditor(Document document, Range range, String text) {
    String name = Statuses.name(document.file);
    if (!abilities.appliesEdits()) {
      throw failure(
          ResponseErrorCode.RequestFailed,
          "this editor does not let Vigil change an open file; close " + name + " and try again");
    }
    return client
        .applyEdit(new ApplyWorkspaceEditParams(edit(document, range, text)))
        .thenAccept(
            reply -> {
              if (!reply.isApplied()) {
                String why = reply.getFailureReason();
                throw failure(
                    ResponseErrorCode.RequestFailed,
                    "the editor did not change " + name + (why == null ? "" : ": " + why));
              }
            });
  }

  private static ResponseErrorException outdated() {
    return failure(
        ResponseErrorCode.RequestFailed, "the text has changed; ask for the action again");
  }

  private static ResponseErrorException failure(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, Inert.line(message), null));
  }
}
