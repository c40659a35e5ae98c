package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.spec.Contract.Behavior;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.SpecExpr.Cast;
import dev.vigil.spec.SpecExpr.Kind;
import dev.vigil.spec.SpecExpr.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes a contract for one function. A clause that would not be read back, or that is no standard
 * ACSL, is left out.
 */
public final class ContractPrinter {
  private static final Pattern STRING_HEADER = Pattern.compile("#\\s*include\\s*<string\\.h>");
  private static final Type BYTES = Typing.pointerTo(Typing.BYTE);

  private final Program program;
  private final Signature signature;
  private final Declaration function;
  private final Typing typing;
  private final List<String> names;

  public ContractPrinter(Program program, Signature signature, Declaration function) {
    this.program = program;
    this.signature = signature;
    this.function = function;
    this.typing = Typing.of(program, function);
    this.names = namesOf(function);
  }

  static List<String> namesOf(Declaration function) {
    return function.parameters().stream()
        .map(it -> it.name().isEmpty() ? "arg" + it.index() : it.name())
        .toList();
  }

  /**
   * The first behaviour as ACSL or JML; empty if nothing of it can be said.
   *
   * @param source the text that it is for, whose includes decide what ACSL knows of strings
   */
  public String comment(Contract contract, String source) {
    Notation notation = Notation.of(program);
    boolean knowsStrings = STRING_HEADER.matcher(source).find();
    Behavior behavior = contract.behaviors().getFirst();
    if (notation == Notation.ACSL) {
      behavior = behavior.map(clause -> standard(clause, knowsStrings));
    }
    List<String> clauses = clauses(behavior, notation);
    if (clauses.isEmpty()) {
      return "";
    }
    return notation == Notation.JML
        ? clauses.stream().map(clause -> "//@ " + clause).collect(Collectors.joining("\n"))
        : "/*@ " + String.join("\n    ", clauses) + " */";
  }

  /** For a {@code .spec} file. Its tag keeps it from the monitors. */
  public String entry(Contract contract) {
    List<String> lines = new ArrayList<>();
    lines.add(
        contract.preSoundness() == contract.postSoundness()
            ? contract.preSoundness().word() + ";"
            : "%s requires; %s ensures;"
                .formatted(contract.preSoundness().word(), contract.postSoundness().word()));
    if (List.of().equals(contract.assigns())) {
      lines.add("assigns \\nothing;");
    }
    int number = 0;
    for (Behavior behavior : contract.behaviors()) {
      if (contract.behaviors().size() > 1) {
        lines.add("behavior case" + ++number + ":");
      }
      String indent = contract.behaviors().size() > 1 ? "  " : "";
      clauses(behavior.map(this::byElements), Notation.FILE).forEach(it -> lines.add(indent + it));
    }
    List<String> parameters = new ArrayList<>();
    for (Variable parameter : function.parameters()) {
      parameters.add(overloadHint(parameter) + names.get(parameter.index()));
    }
    if (Notation.of(program) == Notation.ACSL) {
      parameters.add("...");
    }
    return "%s (%s) {\n  %s\n}"
        .formatted(
            signature.specNames().getFirst(),
            String.join(", ", parameters),
            String.join("\n  ", lines));
  }

  /** A list of UC-Crux's specs; empty if they cannot say all of it. */
  public String json(Contract contract) {
    return Notation.of(program) == Notation.ACSL
        ? new UcCruxWriter(program, function).write(contract).orElse("")
        : "";
  }

  private String overloadHint(Variable parameter) {
    boolean isNamed =
        parameter.type() instanceof Type.Int
            || (parameter.type() instanceof Type.Pointer(Type.Instance type, _)
                && type.name().matches("[\\w.]+"));
    return Notation.of(program) == Notation.JML && isNamed && !parameter.name().equals("this")
        ? TypeNames.of(parameter.type(), Notation.JML) + " "
        : "";
  }

  private List<String> clauses(Behavior behavior, Notation notation) {
    SpecPrinter printer =
        new SpecPrinter(notation, names, it -> typing.typeOf(it) instanceof Type.Pointer);
    List<String> clauses = new ArrayList<>();
    add("assumes", behavior.assumes(), printer, clauses);
    add("requires", behavior.requires(), printer, clauses);
    add("ensures", behavior.ensures(), printer, clauses);
    return clauses.stream().distinct().filter(clause -> readsBack(clause, notation)).toList();
  }

  private static void add(
      String keyword, List<SpecExpr> conditions, SpecPrinter printer, List<String> clauses) {
    conditions.stream()
        .filter(condition -> !condition.contains(SpecExpr.Informal.class::isInstance))
        .forEach(condition -> clauses.add(keyword + " " + printer.print(condition) + ";"));
  }

  private boolean readsBack(String clause, Notation notation) {
    Names known =
        new Names(notation, names, notation == Notation.FILE ? null : typing, signature.symbol());
    Tokens tokens = new Tokens(clause);
    try {
      return new Clauses(tokens, known, new Binder(typing, known)::bind).read(tokens.next());
    } catch (Tokens.SyntaxError | Binder.Misfit _) {
      return false;
    }
  }

  /** In a spec file, {@code p + n} would count bytes. */
  private SpecExpr byElements(SpecExpr written) {
    SpecExpr expr = written.map(this::byElements);
    return expr instanceof Binary sum && typing.typeOf(sum) instanceof Type.Pointer
        ? new SpecExpr.AddressOf(
            new SpecExpr.Index(
                sum.left(), sum.op() == BinaryOp.ADD ? sum.right() : Functions.negate(sum.right())))
        : expr;
  }

  private SpecExpr standard(SpecExpr written, boolean knowsStrings) {
    SpecExpr expr = written.map(operand -> standard(operand, knowsStrings));
    return switch (expr) {
      case Range(SpecExpr pointer, SpecExpr from, SpecExpr to) ->
          new Range(sized(pointer), from, to);
      case Binary(BinaryOp op, SpecExpr left, SpecExpr right)
          when typing.typeOf(expr) instanceof Type.Pointer ->
          new Binary(op, sized(left), right);
      case SpecExpr.Member _ -> new SpecExpr.Informal("");
      case Builtin(Kind kind, List<SpecExpr> arguments) -> {
        SpecExpr first = sized(arguments.getFirst());
        boolean isKnownString = knowsStrings && BYTES.equals(typing.typeOf(first));
        yield switch (kind) {
          case VALID, VALID_READ, INITIALIZED -> new Builtin(kind, first);
          case VALID_STRING ->
              isKnownString ? new Builtin(kind, first) : Functions.endsInZero(first, unusedName());
          case STRLEN -> isKnownString ? new Builtin(kind, first) : new SpecExpr.Informal("");
          case FREEABLE, CALLABLE, SEPARATED -> expr;
          case LENGTH, LIST, ALLOCATED -> new SpecExpr.Informal("");
        };
      }
      default -> expr;
    };
  }

  /** ACSL says nothing of what has no size. */
  private SpecExpr sized(SpecExpr pointer) {
    Type type = typing.typeOf(pointer);
    if (type instanceof Type.Array && !(pointer instanceof Range)) {
      return new SpecExpr.AddressOf(new SpecExpr.Index(pointer, SpecExpr.Literal.FALSE));
    }
    return type instanceof Type.Pointer(Type target, _) && Type.sizeOf(target) < 0
        ? new Cast(BYTES, pointer)
        : pointer;
  }

  private String unusedName() {
    String name = "end";
    while (names.contains(name)) {
      name += "_";
    }
    return name;
  }
}
