package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The contracts that proofs about one lowered file rest on. Like its program, for one thread. */
public final class Contracts {
  /** What {@link #instrument} calls with the condition of an {@code assert} comment. */
  public static final String ASSERT = "__vigil_assert";

  /** What {@link #instrument} calls, at a loop's head, with a {@code loop invariant}. */
  public static final String INVARIANT = "__vigil_invariant";

  /** How the symbols of all the functions start that only instrumented code calls. */
  public static final String MADE_UP = "__vigil_";

  /** The ghost member that remembers a nullable getter's result. No caller can set it. */
  public static final String GAVE_AN_OBJECT = "gaveAnObject";

  /** The text of an {@code ltl} clause, and where that text stands. */
  public record Formula(String text, Location location) {}

  private record Call(String symbol, List<String> specNames, int argumentCount) {}

  private final Program program;
  private final SpecLibrary library;
  private final Soundness level;
  private final SourceContracts comments;
  private final Map<Call, Optional<Specs.Match>> calls = new HashMap<>();
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final Set<Problem> notes = new LinkedHashSet<>();
  private final Map<String, Contract> madeUp = new HashMap<>();
  private boolean hasSeenOwnFunctions;

  /**
   * @param level specs whose tags it does not admit are left out
   */
  public Contracts(Program program, SpecLibrary library, Soundness level) {
    this.program = program;
    this.library = library;
    this.level = level;
    this.comments = new SourceContracts(program);
    Location nowhere = Location.at("", 1, 1);
    List<String> names = List.of("condition");
    madeUp.put(ASSERT, Instrumenter.contract(true, new SpecExpr.Parameter(0), names, nowhere));
    madeUp.put(NullableParameters.IDENTITY, NullableParameters.contract(nowhere));
    // An invariant is a hint, which is judged where it is used: elsewhere it says nothing.
    madeUp.put(INVARIANT, Instrumenter.contract(false, SpecExpr.Literal.TRUE, names, nowhere));
  }

  public Soundness level() {
    return level;
  }

  /** From the callee's comments and annotations, the user's files, or else the shipped ones. */
  public Optional<Specs.Match> forCall(Signature signature, int argumentCount) {
    return calls.computeIfAbsent(
        new Call(signature.symbol(), signature.specNames(), argumentCount),
        _ -> find(signature, argumentCount));
  }

  /** What the user says of a function, which its body may assume and must ensure. */
  public Optional<Contract> own(Function function) {
    String symbol = function.symbol();
    SourceContracts.Written written = written(symbol);
    Optional<Contract> stated =
        written.contract().isPresent()
            ? inSource(symbol, true)
            : fromFiles(signatureOf(function), function.body().parameterCount())
                .filter(match -> !match.fallback() && isForProofs(match.contract()))
                .map(Specs.Match::contract)
                .or(() -> inSource(symbol, true));
    return stated.map(contract -> OwnContracts.forBody(contract, written.isWhole()));
  }

  /** Whether a comment or one of the user's files already has a contract for it. */
  public boolean isStated(Function function) {
    return written(function.symbol()).contract().isPresent()
        || fromFiles(signatureOf(function), function.body().parameterCount()).isPresent();
  }

  public List<Formula> ltl(Function function) {
    return written(function.symbol()).formulas();
  }

  /**
   * The function with the assertions and loop invariants of its comments as calls. Blocks and
   * variables keep their indexes. Without such comments, it is the same object.
   */
  public Function instrument(Function function) {
    return Instrumenter.instrument(program, function, madeUp, notes::add);
  }

  /** Specs in files that do not fit this file's functions, or those asked about so far. */
  public List<Problem> problems() {
    seeOwnFunctions();
    return List.copyOf(problems);
  }

  /** Clauses in the comments of those functions that were left out. Other tools may read them. */
  public List<Problem> notes() {
    seeOwnFunctions();
    return List.copyOf(notes);
  }

  private void seeOwnFunctions() {
    if (!hasSeenOwnFunctions) {
      hasSeenOwnFunctions = true;
      program.functions().forEach(this::own);
    }
  }

  private SourceContracts.Written written(String symbol) {
    SourceContracts.Written written = comments.of(symbol);
    notes.addAll(written.problems());
    return written;
  }

  private Optional<Specs.Match> find(Signature signature, int argumentCount) {
    String symbol = signature.symbol();
    if (symbol.startsWith(MADE_UP)) {
      return Optional.ofNullable(madeUp.get(symbol)).map(it -> new Specs.Match(it, true, false));
    }
    boolean isJava = Notation.of(program) == Notation.JML;
    List<Declaration> declarations = program.declarations(symbol);
    boolean hasBody = declarations.stream().anyMatch(Declaration::isDefinition);
    Optional<Contract> inSource =
        declarations.isEmpty() || declarations.getFirst().parameters().size() > argumentCount
            ? Optional.empty()
            : inSource(symbol, hasBody).filter(contract -> contract.isAdmittedBy(level));
    if (inSource.isPresent() && written(symbol).contract().isPresent()) {
      boolean replaces = !hasBody && !isJava && program.function(symbol).isEmpty();
      return Optional.of(new Specs.Match(inSource.get(), replaces, false));
    }
    return fromFiles(signature, argumentCount)
        .or(() -> shipped(signature, argumentCount))
        // Attributes say so little that a call still counts as skipped.
        .or(() -> inSource.map(contract -> new Specs.Match(contract, false, !hasBody)));
  }

  private Optional<Contract> inSource(String symbol, boolean hasBody) {
    Optional<Contract> marked =
        program.declarations(symbol).stream()
            .findFirst()
            .flatMap(
                declaration -> Marks.contract(symbol, declaration, program.marks(symbol), hasBody));
    return Stream.concat(written(symbol).contract().stream(), marked.stream())
        .reduce(SourceContracts::both);
  }

  private Optional<Specs.Match> fromFiles(Signature signature, int argumentCount) {
    for (String name : signature.specNames()) {
      for (UcCruxFile file : library.jsonFiles) {
        Optional<Contract> contract =
            file.has(name)
                ? program.declarations(signature.symbol()).stream()
                    .findFirst()
                    .flatMap(it -> file.contract(name, program, it, level, problems::add))
                : Optional.empty();
        if (contract.isPresent()) {
          return Optional.of(new Specs.Match(contract.get(), true, false));
        }
      }
    }
    Optional<Specs.Match> match = library.specs.find(signature, argumentCount);
    if (match.isEmpty()) {
      checkCount(signature, argumentCount);
    }
    return match.flatMap(found -> bind(found, signature, problems::add));
  }

  /** A Java method may well have overloads that a spec is not for. */
  private void checkCount(Signature signature, int argumentCount) {
    List<Spec> specs = library.specs.named(signature.name());
    int declared = signature.parameters().size();
    if (Notation.of(program) == Notation.ACSL
        && declared == argumentCount
        && specs.size() == 1
        && specs.getFirst().parameterTypes().size() != declared) {
      Contract contract = specs.getFirst().contract();
      problems.add(
          misfit(
              contract,
              signature,
              "it takes "
                  + declared
                  + (declared == 1 ? " argument" : " arguments")
                  + ", not "
                  + contract.parameters().size()));
    }
  }

  private Optional<Specs.Match> shipped(Signature signature, int argumentCount) {
    return Shipped.forProofs(Notation.of(program)).stream()
        .flatMap(specs -> specs.find(signature, argumentCount).stream())
        .findFirst()
        .filter(match -> Shipped.isMeantFor(signature, match.contract(), program))
        .flatMap(match -> bind(match, signature, _ -> {}));
  }

  private Optional<Specs.Match> bind(
      Specs.Match match, Signature signature, Consumer<Problem> misfits) {
    Contract contract = match.contract();
    Type result =
        program.declarations(signature.symbol()).stream()
            .findFirst()
            .map(Declaration::result)
            .orElse(null);
    Binder binder =
        new Binder(
            new Typing(program, signature.parameters(), result),
            Names.inFile(contract.parameters()));
    try {
      return Optional.of(contract.map(binder::bind))
          .filter(bound -> bound.isAdmittedBy(level))
          .map(bound -> new Specs.Match(bound, match.replacesBody(), match.fallback()));
    } catch (Binder.Misfit misfit) {
      misfits.accept(misfit(contract, signature, String.valueOf(misfit.getMessage())));
      return Optional.empty();
    }
  }

  private static Problem misfit(Contract contract, Signature signature, String why) {
    return new Problem(
        contract.location(), "this spec does not fit " + signature.name() + ": " + why);
  }

  /** As a direct call of it would have. */
  public Signature signatureOf(Function function) {
    String symbol = function.symbol();
    int open = symbol.indexOf('(');
    String specName =
        Notation.of(program) == Notation.ACSL
            ? function.name()
            : symbol.endsWith(")") ? symbol.substring(0, open).replace("<init>", "new") : symbol;
    List<Type> parameters = function.body().parameters().stream().map(Variable::type).toList();
    return new Signature(symbol, function.name(), List.of(specName), parameters, List.of());
  }

  /** A spec with effects stands in for the body, and need not tell the truth about it. */
  private static boolean isForProofs(Contract contract) {
    return contract.effects().findAny().isEmpty();
  }
}
