package dev.vigil.spec;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.ir.Declaration;
import dev.vigil.ir.Program;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Problem;
import dev.vigil.spec.Contract.Behavior;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A file of specs in UC-Crux's JSON. They name members by position, so each is read only once its
 * function's types are known.
 */
public final class UcCruxFile {
  private final JsonFile json;
  private final List<Problem> problems;

  public UcCruxFile(Path file, String text) {
    json = JsonFile.parse(file, text);
    problems = new ArrayList<>(json.problems());
    if (problems.isEmpty() && !json.root().isObject()) {
      problems.add(json.problem("", "expected an object with a list of specs for each function"));
    }
    json.root()
        .properties()
        .forEach(
            entry -> {
              if (!entry.getValue().isArray() || entry.getValue().isEmpty()) {
                problems.add(
                    json.problem(
                        pointerTo(entry.getKey()), "expected a list of at least one spec"));
              }
            });
  }

  /** Those that need no program to be seen. */
  public List<Problem> problems() {
    return List.copyOf(problems);
  }

  boolean has(String function) {
    return json.root().path(function).isArray();
  }

  /** The function's specs that fit it and that the level admits, as the behaviours of one. */
  Optional<Contract> contract(
      String name,
      Program program,
      Declaration function,
      Soundness level,
      Consumer<Problem> misfits) {
    List<Contract> kept = new ArrayList<>();
    JsonNode specs = json.root().path(name);
    for (int i = 0; i < specs.size(); i++) {
      String pointer = pointerTo(name) + "/" + i;
      try {
        Contract one =
            new UcCruxReader(program, function)
                .read(new UcCruxNode(specs.get(i), pointer), json.location(pointerTo(name)));
        if (one.isAdmittedBy(level)) {
          kept.add(one);
        }
      } catch (UcCruxNode.Mistake mistake) {
        misfits.accept(
            json.problem(
                mistake.pointer, "this spec does not fit " + name + ": " + mistake.getMessage()));
      }
    }
    return kept.stream().reduce(UcCruxFile::either);
  }

  private static Contract either(Contract first, Contract second) {
    List<Behavior> behaviors = Clauses.concat(first.behaviors(), second.behaviors());
    List<SpecExpr> assigns =
        behaviors.stream()
            .flatMap(behavior -> Optional.ofNullable(behavior.assigns()).stream())
            .flatMap(List::stream)
            .distinct()
            .toList();
    return first
        .with(assigns, behaviors)
        .withSoundness(
            first.preSoundness().join(second.preSoundness()),
            first.postSoundness().join(second.postSoundness()));
  }

  private static String pointerTo(String function) {
    return JsonPointer.empty().appendProperty(function).toString();
  }
}
