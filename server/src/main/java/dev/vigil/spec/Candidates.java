package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.spec.Contract.Behavior;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.SpecExpr.Kind;
import java.util.ArrayList;
import java.util.List;

/** The usual contracts of a function of which only the type is known. */
public final class Candidates {
  private static final SpecExpr RESULT = new SpecExpr.Result();

  public record Candidate(String title, Contract contract) {}

  private final Declaration function;
  private final Notation notation;
  private final List<Candidate> all = new ArrayList<>();

  private Candidates(Declaration function, Notation notation) {
    this.function = function;
    this.notation = notation;
  }

  public static List<Candidate> of(Declaration function, Notation notation) {
    Candidates candidates = new Candidates(function, notation);
    switch (function.result()) {
      case Type.Pointer(Type target, _) -> candidates.forPointer(target);
      case Type.Int type -> candidates.forNumber(type);
      default -> {}
    }
    Contract plain = candidates.contract(Soundness.OVERAPPROX, List.of(List.of()));
    candidates.all.add(
        new Candidate("changes no memory", plain.with(List.of(), plain.behaviors())));
    return List.copyOf(candidates.all);
  }

  private void forPointer(Type target) {
    List<SpecExpr> object = new ArrayList<>(List.of(Marks.notNull(RESULT)));
    boolean isData = notation == Notation.ACSL && Type.sizeOf(target) > 0;
    if (isData) {
      object.add(new Builtin(Kind.VALID, RESULT));
      object.add(new Builtin(Kind.INITIALIZED, RESULT));
    }
    List<SpecExpr> none = List.of(compared(BinaryOp.EQUAL));
    add("never returns null", Soundness.OVERAPPROX, List.of(object));
    add("may return null", Soundness.PRECISE, List.of(object, none));
    if (notation == Notation.ACSL && target instanceof Type.Int(int bits, _) && bits == Byte.SIZE) {
      SpecExpr string = new Builtin(Kind.VALID_STRING, RESULT);
      add("returns a string", Soundness.OVERAPPROX, List.of(List.of(object.getFirst(), string)));
    } else if (isData) {
      SpecExpr size = new SpecExpr.Literal(Type.sizeOf(target));
      List<SpecExpr> block = List.of(new Builtin(Kind.ALLOCATED, RESULT, size));
      add("returns a new, unwritten block", Soundness.PRECISE, List.of(block));
    }
  }

  private void forNumber(Type.Int type) {
    if (type.signed()) {
      only("never returns a negative number", compared(BinaryOp.GREATER_EQUAL));
      only("returns zero or a negative error", compared(BinaryOp.LESS_EQUAL));
    }
    if (!type.equals(Type.BOOL)) {
      only("never returns zero", compared(BinaryOp.NOT_EQUAL));
    }
    add("may return any value", Soundness.PRECISE, List.of(List.of()));
  }

  private static SpecExpr compared(BinaryOp op) {
    return new Binary(op, RESULT, SpecExpr.Literal.FALSE);
  }

  private void only(String title, SpecExpr condition) {
    add(title, Soundness.OVERAPPROX, List.of(List.of(condition)));
  }

  private void add(String title, Soundness tag, List<List<SpecExpr>> outcomes) {
    all.add(new Candidate(title, contract(tag, outcomes)));
  }

  /** A C function that is given no pointer is taken to write nothing, as UC-Crux has it. */
  private Contract contract(Soundness tag, List<List<SpecExpr>> outcomes) {
    boolean mayWrite =
        notation == Notation.JML
            || function.parameters().stream().anyMatch(it -> it.type() instanceof Type.Pointer);
    return Contract.of(ContractPrinter.namesOf(function), List.of(), List.of(), function.location())
        .with(
            mayWrite ? null : List.of(),
            outcomes.stream().map(ensures -> Behavior.of(List.of(), ensures)).toList())
        .withSoundness(Soundness.PRECISE, tag);
  }
}
