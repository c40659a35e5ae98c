package dev.vigil.frontend.java;

import dev.vigil.ir.Function;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.parser.Parser;
import org.jspecify.annotations.Nullable;

/** The members of one version of a file, each lowered when it is first needed. */
final class FileLowering {
  private final Compilation compilation;
  private final SourceFile file;
  private final SourceText text;
  private final CompilationUnitDeclaration unit;
  private final Map<String, Member> members = new LinkedHashMap<>();
  private final Map<String, JavaClass> classes = new LinkedHashMap<>();
  private final List<TypeDeclaration> types = new ArrayList<>();
  private final Map<String, Header> headers = new HashMap<>();
  private final List<CompileError> declarationErrors = new ArrayList<>();

  /** Those of the version that was bound, taken before resolving a body could add to them. */
  private final List<CategorizedProblem> boundErrors;

  /** Offsets of the syntax errors found while bodies were skipped. */
  private final List<Integer> outerSyntaxErrors;

  private final Map<String, LoweredMember> lowered = new HashMap<>();

  /**
   * @param earlier the last version, whose members are kept if their text is the same
   */
  FileLowering(
      Compilation compilation,
      Compilation.Declarations declarations,
      SourceFile file,
      CompilationUnitDeclaration unit,
      @Nullable FileLowering earlier) {
    this.compilation = compilation;
    this.file = file;
    this.text = file.text;
    this.unit = unit;
    outerSyntaxErrors = offsets(CompileError.recorded(unit.compilationResult, 0));
    CompilationUnitDeclaration bound = declarations.unit();
    bound.scope.faultInTypes();
    unit.scope = bound.scope;
    Graft.bind(Jdt.list(unit.types), Jdt.list(bound.types), types);
    for (TypeDeclaration type : types) {
      // Finding a constant's value can report errors, which must not depend on who asks first.
      Jdt.list(type.binding.fields()).forEach(FieldBinding::constant);
      JavaClass declared = new JavaClass(compilation.symbols, type.binding);
      classes.put(declared.type().name(), declared);
      Member.of(type, compilation.symbols).forEach(member -> members.put(member.symbol(), member));
    }
    Outline then = declarations.file().outline;
    boundErrors =
        earlier != null ? earlier.boundErrors : CompileError.recorded(bound.compilationResult, 0);
    for (CategorizedProblem problem : boundErrors) {
      int start = then.offsetIn(file.outline, problem.getSourceStart());
      int end = then.offsetIn(file.outline, problem.getSourceEnd());
      declarationErrors.add(CompileError.of(problem, location(start, end), outerSyntaxErrors));
    }
    if (earlier != null) {
      keep(earlier.lowered);
    }
  }

  private void keep(Map<String, LoweredMember> earlier) {
    earlier.forEach(
        (symbol, result) -> {
          Member member = members.get(symbol);
          if (member != null && source(member).equals(result.source())) {
            lowered.put(symbol, result.movedTo(text.lineAt(member.start())));
          }
        });
  }

  Symbols symbols() {
    return compilation.symbols;
  }

  List<Function> functions(Cancellation cancellation) {
    List<Function> functions = new ArrayList<>();
    for (Member member : members.values()) {
      if (member.isWritten()) {
        cancellation.check();
        functions.addAll(lower(member).written());
      }
    }
    functions.sort(
        Comparator.comparingInt((Function function) -> function.origin().line())
            .thenComparingInt(function -> function.nameSpan().column()));
    return functions;
  }

  List<CompileError> errors() {
    List<CompileError> errors = new ArrayList<>(declarationErrors);
    members.values().stream()
        .filter(Member::isWritten)
        .forEach(member -> errors.addAll(lower(member).errors()));
    return errors;
  }

  Optional<Function> function(String symbol) {
    return around(symbol).stream()
        .flatMap(result -> Stream.concat(result.written().stream(), result.implicit().stream()))
        .filter(function -> function.symbol().equals(symbol))
        .findFirst();
  }

  /** That of a method outside bodies, abstract or not. */
  Optional<Header> header(String symbol) {
    if (headers.isEmpty()) {
      Header.Libraries libraries = Header.Libraries.namedIn(text);
      for (TypeDeclaration type : types) {
        for (AbstractMethodDeclaration method : Jdt.list(type.methods)) {
          if (method.binding != null && !method.isDefaultConstructor()) {
            headers.put(
                symbols().symbol(method.binding), Header.of(method, symbols(), text, libraries));
          }
        }
      }
    }
    return Optional.ofNullable(headers.get(symbol));
  }

  Optional<JavaClass> findClass(String name) {
    return Optional.ofNullable(classes.get(name))
        .or(
            () ->
                around(name).stream()
                    .flatMap(result -> result.classes().stream())
                    .filter(local -> local.type().name().equals(name))
                    .findFirst());
  }

  /** The classes outside bodies. */
  Stream<JavaClass> classes() {
    return classes.values().stream();
  }

  /** The classes and lambdas of the member at an offset. */
  Stream<JavaClass> classesAt(int offset) {
    return members.values().stream()
        .filter(member -> member.ranges().stream().anyMatch(range -> range.contains(offset)))
        .filter(Member::isWritten)
        .flatMap(member -> lower(member).classes().stream());
  }

  /** The member that a symbol or local name starts with. */
  Optional<LoweredMember> around(String symbol) {
    Member member = members.get(symbol.substring(0, symbol.indexOf(')') + 1));
    return Optional.ofNullable(member).map(this::lower);
  }

  private LoweredMember lower(Member member) {
    LoweredMember result = lowered.get(member.symbol());
    if (result == null) {
      result = resolveAndLower(member);
      lowered.put(member.symbol(), result);
    }
    return result;
  }

  private LoweredMember resolveAndLower(Member member) {
    CompilationResult result = unit.compilationResult;
    int errorsBefore = result.problemCount;
    List<CompileError> errors = new ArrayList<>();
    List<Integer> syntaxErrors = new ArrayList<>(outerSyntaxErrorsOf(member));
    MemberLowering lowering = new MemberLowering(compilation.symbols, file, member);
    try {
      result.recoveryScannerData = null;
      Parser parser = Jdt.parser(compilation.reporter(file));
      parser.scanner.setSource(result.getContents(), result);
      Graft.parseBody(member, parser, unit);

      syntaxErrors.addAll(offsets(CompileError.recorded(result, errorsBefore)));
      try {
        Graft.resolve(member);
      } finally {
        // Taken now: what lowering resolves for itself is guesswork.
        for (CategorizedProblem problem : CompileError.recorded(result, errorsBefore)) {
          errors.add(
              CompileError.of(
                  problem,
                  location(problem.getSourceStart(), problem.getSourceEnd()),
                  syntaxErrors));
        }
      }
      lowering.lower(syntaxErrors);
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      String reason = "cannot analyse this code: " + failure;
      lowering.giveUp(reason);
      if (syntaxErrors.isEmpty()) {
        errors.add(
            new CompileError(
                CompileError.Kind.CERTAIN, location(member.start(), member.start()), reason));
      }
    }

    if (member instanceof Member.Method method) {
      // The trees of a whole project's bodies would not fit in memory.
      method.declaration().statements = null;
      method.declaration().scope = null;
    }
    return lowering.result(source(member), errors);
  }

  /** A stray brace ends a body early, so then an error also taints the last member before it. */
  private List<Integer> outerSyntaxErrorsOf(Member member) {
    return outerSyntaxErrors.stream()
        .filter(
            error ->
                member.ranges().stream().anyMatch(range -> range.contains(error))
                    || (file.outline.isIrregular()
                        && member.start() <= error
                        && members.values().stream()
                            .filter(Member.Method.class::isInstance)
                            .noneMatch(
                                other -> member.start() < other.start() && other.start() < error)))
        .toList();
  }

  private String source(Member member) {
    StringBuilder source = new StringBuilder();
    int line = text.lineAt(member.start());
    for (Member.Range range : member.ranges()) {
      source.append(text.lineAt(range.start()) - line).append(':');
      source.append(text.columnAt(range.start())).append(':');
      source.append(text.text(), range.start(), Math.min(range.end(), text.text().length()));
    }
    return source.toString();
  }

  private Location location(int start, int inclusiveEnd) {
    return text.location(start, Math.max(start, inclusiveEnd + 1));
  }

  private static List<Integer> offsets(List<CategorizedProblem> problems) {
    return problems.stream().map(CategorizedProblem::getSourceStart).toList();
  }
}
