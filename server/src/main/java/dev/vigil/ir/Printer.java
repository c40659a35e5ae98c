package dev.vigil.ir;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the IR as text, for tests and debugging. A temporary is a per cent sign and its index, a
 * global starts with an at sign, and an operator whose overflow is undefined ends in {@code !}.
 */
public final class Printer {
  private Printer() {}

  public static String print(Function function) {
    return function.name() + print(function.body());
  }

  public static String print(Body body) {
    StringBuilder text = new StringBuilder();
    text.append(
        body.parameters().stream()
            .map(parameter -> print(parameter) + ": " + print(parameter.type()))
            .collect(joining(", ", "(", "): " + print(body.result()) + "\n")));
    for (int i = 0; i < body.blocks().size(); i++) {
      Block block = body.blocks().get(i);
      text.append('b').append(i);
      text.append(block.handler() == Block.NO_HANDLER ? "" : " handler b" + block.handler());
      text.append(":\n");
      block.instructions().forEach(each -> text.append("  ").append(print(each)).append('\n'));
      text.append("  ").append(print(block.terminator())).append('\n');
    }
    return text.toString();
  }

  public static String print(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Assign assign -> into(assign.target()) + print(assign.value());
      case Instruction.Load load ->
          into(load.target())
              + (load.isVolatile() ? "load volatile " : "load ")
              + print(load.place());
      case Instruction.Store store -> "store " + print(store.place()) + ", " + print(store.value());
      case Instruction.Call call ->
          into(call.target()) + "call " + print(call.callee()) + list(call.arguments());
      case Instruction.Allocate allocate ->
          into(allocate.target())
              + (allocate.storage() == Instruction.Storage.STACK ? "alloca " : "new ")
              + print(allocate.type())
              + (allocate.count() == null ? "" : "[" + print(allocate.count()) + "]");
      case Instruction.Expire expire -> "expire " + print(expire.variable());
      case Instruction.Declare declare ->
          "declare " + print(declare.variable()) + ": " + print(declare.variable().type());
      case Instruction.Assume assume -> "assume " + print(assume.condition());
      case Instruction.Check check ->
          "check " + print(check.condition()) + " else throw " + check.thrown().name();
      case Instruction.Catch caught -> into(caught.target()) + "catch";
      case Instruction.Havoc havoc ->
          list(havoc.outputs())
              + (havoc.clobbersMemory() ? " and memory = havoc" : " = havoc")
              + list(havoc.inputs());
      case Instruction.Opaque opaque -> into(opaque.target()) + "opaque " + quote(opaque.reason());
      case Instruction.Unsequenced unsequenced -> "unsequenced " + unsequenced.lengths();
    };
  }

  public static String print(Terminator terminator) {
    return switch (terminator) {
      case Terminator.Jump jump -> "goto b" + jump.target();
      case Terminator.Branch branch ->
          "if " + print(branch.condition()) + " b" + branch.ifTrue() + " else b" + branch.ifFalse();
      case Terminator.Return exit ->
          exit.value() == null ? "return" : "return " + print(exit.value());
      case Terminator.Throw thrown -> "throw " + print(thrown.exception());
      case Terminator.Unreachable _ -> "unreachable";
    };
  }

  public static String print(Expr expr) {
    return switch (expr) {
      case Variable variable -> variable.isTemporary() ? "%" + variable.index() : variable.name();
      case Expr.Constant(long value, Type.Int type) -> Arithmetic.exact(type, value).toString();
      case Expr.Constant(long address, _) ->
          address == 0 ? "null" : "0x" + Long.toHexString(address);
      case Expr.FloatConstant constant -> Double.toString(constant.value());
      case Expr.Zero _ -> "{}";
      case Expr.Text text -> quote(text.value());
      case Expr.FunctionAddress address -> "&" + address.function().name();
      case Expr.AddressOf address -> "&" + print(address.place());
      case Expr.Unary(var op, var operand, var overflow) ->
          op.symbol + mark(overflow) + nested(operand);
      case Expr.Binary(var op, var left, var right, var overflow) ->
          String.join(
              " ",
              nested(left),
              op.isComparison() ? op.symbol : op.symbol + mark(overflow),
              nested(right));
      case Expr.Cast cast -> "(" + print(cast.type()) + ") " + nested(cast.operand());
      case Expr.Select(var condition, var ifTrue, var ifFalse) ->
          nested(condition) + " ? " + nested(ifTrue) + " : " + nested(ifFalse);
      case Expr.InstanceOf test -> nested(test.operand()) + " instanceof " + print(test.tested());
      case Expr.Length length -> "length(" + print(length.array()) + ")";
    };
  }

  public static String print(Place place) {
    String base =
        switch (place.base()) {
          case Place.Local local -> print(local.variable());
          case Place.Global global -> "@" + global.name();
          case Place.Deref deref -> "(*" + nested(deref.pointer()) + ")";
        };
    return place.steps().stream().map(Printer::print).collect(joining("", base, ""));
  }

  public static String print(Type type) {
    return switch (type) {
      case Type.Nothing _ -> "void";
      case Type.Code _ -> "code";
      case Type.Int(int bits, boolean signed) -> bits == 1 ? "bool" : (signed ? "i" : "u") + bits;
      case Type.Floating floating -> "f" + floating.bits();
      case Type.Pointer pointer -> print(pointer.target()) + "*";
      case Type.Aggregate aggregate -> aggregate.name();
      case Type.Array(Type element, long length) ->
          print(element) + (length < 0 ? "[]" : "[" + length + "]");
      case Type.Instance instance -> instance.name();
    };
  }

  private static String print(Place.Step step) {
    return switch (step) {
      case Place.Field field -> "." + field.name();
      case Place.Index index -> "[" + print(index.index()) + "]";
    };
  }

  private static String print(Callee callee) {
    return switch (callee) {
      case Callee.Direct direct -> direct.signature().name();
      case Callee.Virtual virtual -> "virtual " + virtual.signature().name();
      case Callee.Indirect indirect -> "(*" + nested(indirect.pointer()) + ")";
    };
  }

  private static String nested(Expr expr) {
    return switch (expr) {
      case Expr.Binary _, Expr.Select _, Expr.InstanceOf _ -> "(" + print(expr) + ")";
      default -> print(expr);
    };
  }

  private static String mark(Expr.Overflow overflow) {
    return overflow == Expr.Overflow.UNDEFINED ? "!" : "";
  }

  private static String into(@Nullable Variable target) {
    return target == null ? "" : print(target) + " = ";
  }

  private static String list(List<? extends Expr> exprs) {
    return exprs.stream().map(Printer::print).collect(joining(", ", "(", ")"));
  }

  private static String quote(String text) {
    return text.chars()
        .mapToObj(
            c -> c < ' ' || c == '"' || c == '\\' ? "\\%03o".formatted(c) : Character.toString(c))
        .collect(joining("", "\"", "\""));
  }
}
