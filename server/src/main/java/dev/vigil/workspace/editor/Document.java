package dev.vigil.workspace.editor;

import dev.vigil.source.FileKind;
import dev.vigil.workspace.editor.OpenFile.Inputs;
import dev.vigil.workspace.engine.Request;
import dev.vigil.workspace.engine.Request.Trust;
import dev.vigil.workspace.link.Links;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An open document as the {@link Scheduler} knows it, under whose lock it is. */
final class Document {
  final Path file;
  final Path real;
  final FileKind kind;
  final OpenFile open;
  Request.Edit edit;
  Links links = Links.NONE;
  Inputs inputs = Inputs.NONE;
  Set<Path> sourceNames = Set.of();
  List<Path> includers = List.of();

  /** Until a running analysis ends, it is not known which of these it reads. */
  final Set<Path> changedMeanwhile = new HashSet<>();

  volatile boolean outdated;
  boolean afresh;

  /** Whether it is being parsed, or is with the monitors. */
  boolean running;

  /** What came of the monitors for its text; null while that is not known. */
  OpenFile.@Nullable Stage stage;

  /** Whether a batch of the stage's deep work is running. */
  boolean deepening;

  /** When the front was last sent a result of this stage, in nanoseconds; null if never. */
  @Nullable Long published;

  Document(Path file, Path real, OpenFile open, Request.Edit edit) {
    this.file = file;
    this.real = real;
    this.kind = FileKind.of(file);
    this.open = open;
    this.edit = edit;
  }

  @SuppressWarnings("ReferenceEquality") // Two analyses of one text are different stages.
  boolean isAt(OpenFile.Stage other) {
    return stage == other;
  }

  boolean isWaiting() {
    return outdated && edit.trust() != Trust.SET_ASIDE;
  }

  boolean needsParse() {
    return batch().isPresent()
        || (!outdated && stage != null && stage.needs().filter(it -> !it.areKnown()).isPresent());
  }

  /** The next of its deep work, running or not. */
  Optional<DeepWork.Batch> batch() {
    return outdated || stage == null ? Optional.empty() : stage.deep().flatMap(DeepWork::next);
  }
}
