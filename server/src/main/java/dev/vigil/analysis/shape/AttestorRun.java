package dev.vigil.analysis.shape;

import dev.vigil.analysis.Results;
import dev.vigil.analysis.Task;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Definition;
import dev.vigil.analysis.shape.input.GivenContract;
import dev.vigil.analysis.shape.input.Graph;
import dev.vigil.analysis.shape.input.GraphBuilder;
import dev.vigil.analysis.shape.input.JsonGraphs;
import dev.vigil.analysis.shape.input.Options;
import dev.vigil.analysis.shape.input.Predefined;
import dev.vigil.analysis.shape.input.Renaming;
import dev.vigil.analysis.shape.input.SettingsFile;
import dev.vigil.analysis.shape.input.SettingsFile.Option;
import dev.vigil.analysis.shape.input.SettingsFile.Word;
import dev.vigil.analysis.shape.input.SymbolicHeaps;
import dev.vigil.analysis.shape.run.Job;
import dev.vigil.analysis.shape.run.Kinds;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.analysis.shape.view.Phases;
import dev.vigil.ir.Function;
import dev.vigil.source.IoErrors;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.Texts;
import dev.vigil.spec.Contracts;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What an Attestor settings file asks for, with the grammars, heaps and contracts that it names.
 */
public final class AttestorRun {
  private static final List<Option> FILES =
      List.of(
          Option.PREDEFINED_GRAMMAR,
          Option.GRAMMAR,
          Option.INDUCTIVE_PREDICATES,
          Option.INITIAL,
          Option.INITIAL_HEAP,
          Option.CONTRACT);

  private final SettingsFile settings;
  private final Path root;
  private final Texts texts;
  private final Renaming renaming;
  private final Options options;
  private final List<Definition> grammar = new ArrayList<>();
  private final List<Job.Shape> shapes = new ArrayList<>();
  private final List<Graph> starts = new ArrayList<>();
  private final List<GivenContract> contracts = new ArrayList<>();
  private final List<Problem> errors = new ArrayList<>();

  /**
   * @param root what the paths in the settings are relative to
   */
  public AttestorRun(SettingsFile settings, Path root, Texts texts) {
    this.settings = settings;
    this.root = root;
    this.texts = texts;
    renaming = settings.renaming();
    options = settings.options();
    for (Map.Entry<Option, Word> named : settings.inOrder(FILES)) {
      try {
        load(named.getKey(), named.getValue());
      } catch (BadInput e) {
        errors.add(e.problem());
      }
    }
  }

  /** Those in the files that the settings name. With any, nothing can be verified. */
  public List<Problem> errors() {
    return errors;
  }

  /**
   * Verifies the task's one function.
   *
   * @param method where the settings name it
   * @param replacements for the settings' formulas, unless there are none
   * @throws BadInput if the grammars and heaps do not agree with each other
   */
  public void verify(
      Task task, Location method, List<String> replacements, Phases phases, Results results) {
    Function entry = task.functions().getFirst();
    Graph empty = new GraphBuilder(method).build(List.of());
    List<Graph> heaps = starts.isEmpty() ? List.of(empty) : starts;
    Job job = new Job(grammar, shapes, heaps, List.of(), List.of(), contracts, options, false);
    Set<String> given = contracts.stream().map(GivenContract::symbol).collect(Collectors.toSet());
    Kinds kinds = new Kinds(task.program(), job.graphs(), true);
    Model model = new Model(task.program(), task.contracts(), kinds, entry, given);
    List<String> assumptions =
        given.stream()
            .sorted()
            .map(symbol -> "the contracts given for " + symbol + " hold")
            .toList();
    int steps = Math.max(task.budget().steps(), options.maxStates());
    Question question =
        new Question(model, job, formulas(replacements, method), method, assumptions, steps);
    new Verifier(question, phases, results, task.cancellation()).verify(task.details(), texts);
    settings.all(Option.EXPORT).stream()
        .map(
            word ->
                new Problem(
                    word.location(), "nothing is exported; use --format html or --state-spaces"))
        .forEach(results::problem);
  }

  /** A replacement that the file states too keeps its place there. */
  private List<Contracts.Formula> formulas(List<String> replacements, Location elsewhere) {
    List<Contracts.Formula> own =
        settings.all(Option.MODEL_CHECKING).stream()
            .map(word -> new Contracts.Formula(word.text(), word.location()))
            .toList();
    return replacements.isEmpty()
        ? own
        : replacements.stream()
            .map(
                text ->
                    own.stream()
                        .filter(formula -> formula.text().strip().equals(text.strip()))
                        .findFirst()
                        .orElse(new Contracts.Formula(text, Location.at(elsewhere.file(), 1, 1))))
            .toList();
  }

  private void load(Option option, Word word) {
    if (option == Option.PREDEFINED_GRAMMAR) {
      loadPredefined(word);
      return;
    }
    Path file;
    String text;
    try {
      file = root.resolve(word.text()).normalize();
      text = texts.read(file);
    } catch (IOException | InvalidPathException e) {
      String why = e instanceof IOException failure ? IoErrors.describe(failure) : e.getMessage();
      throw new BadInput(word.location(), "cannot read this in " + root + ": " + why);
    }
    switch (option) {
      case GRAMMAR -> define(text.isBlank() ? List.of() : new JsonGraphs(file, text).grammar());
      case INDUCTIVE_PREDICATES -> define(new SymbolicHeaps(file.toString(), text).predicates(""));
      case INITIAL -> starts.add(renaming.apply(new JsonGraphs(file, text).heap()));
      case INITIAL_HEAP ->
          starts.add(renaming.apply(new SymbolicHeaps(file.toString(), text).heap()));
      default ->
          new JsonGraphs(file, text).contracts().forEach(it -> contracts.add(renaming.apply(it)));
    }
  }

  private void loadPredefined(Word word) {
    Predefined kind =
        Predefined.ofGrammar(word.text())
            .orElseThrow(
                () ->
                    new BadInput(
                        word.location(), "the predefined grammars are SLList, DLList, BT and PBT"));
    if (shapes.stream().noneMatch(shape -> shape.kind() == kind)) {
      Map<String, String> names = renaming.fieldsByType().getOrDefault(kind.type, Map.of());
      List<String> fields = kind.fields().stream().map(it -> names.getOrDefault(it, it)).toList();
      shapes.add(new Job.Shape(kind, kind.nonterminal, "", fields));
      define(kind.definitions(""));
    }
  }

  private void define(List<Definition> definitions) {
    definitions.forEach(definition -> grammar.add(renaming.apply(definition)));
  }
}
