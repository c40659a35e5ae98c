package dev.vigil.ir.label;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns a function's expressions back into the user's words, seeing through its temporaries. */
public final class Labels {
  private static final int MAX_DEPTH = 16;

  private final int parameterCount;
  private final @Nullable Instruction[] definitions;
  private final BitSet redefined = new BitSet();
  private final BitSet read = new BitSet();
  private final BitSet setToNull = new BitSet();
  private final Map<Integer, Label> results = new HashMap<>();
  private final Map<Integer, Place> destinations = new HashMap<>();
  private final IdentityHashMap<Expr, Label> known = new IdentityHashMap<>();

  public Labels(Body body) {
    parameterCount = body.parameterCount();
    definitions = new Instruction[body.variables().size()];
    Consumer<Expr> reader =
        expr -> {
          if (expr instanceof Variable variable) {
            read.set(variable.index());
          }
        };
    for (Block block : body.blocks()) {
      for (Instruction instruction : block.instructions()) {
        Operands.forEach(instruction, reader);
        if (instruction instanceof Instruction.Assign assign
            && uncast(assign.value()) instanceof Variable source) {
          noteDestination(source, Place.of(assign.target()));
        } else if (instruction instanceof Instruction.Store store
            && uncast(store.value()) instanceof Variable source) {
          noteDestination(source, store.place());
        }
        if (instruction
                instanceof Instruction.Assign(Variable target, Expr.Constant(long value, _), _)
            && value == 0) {
          setToNull.set(target.index());
        }
        if (!(instruction instanceof Instruction.Declare)) {
          for (Variable variable : Operands.written(instruction)) {
            redefined.set(variable.index(), definitions[variable.index()] != null);
            definitions[variable.index()] = instruction;
          }
        }
      }
      Operands.forEach(block.terminator(), reader);
    }
  }

  public boolean isSetToNull(Variable variable) {
    return setToNull.get(variable.index());
  }

  public boolean isRead(Variable variable) {
    return read.get(variable.index());
  }

  /** Notes what a call was found to return, such as one of its arguments. */
  public void noteResult(Variable target, Label label) {
    results.put(target.index(), label);
  }

  public Label of(Expr expr) {
    Label label = known.get(expr);
    if (label == null) {
      label = of(expr, 0);
      known.put(expr, label);
    }
    return label;
  }

  /** The pointer that a place is reached through. */
  public Label ownerOf(Place place) {
    return place.base() instanceof Place.Deref deref ? of(deref.pointer()) : addressOf(place, 0);
  }

  /** A call's result, by the name of what it is stored in. */
  public Label resultOf(Instruction.Call call) {
    Variable target = call.target();
    return target == null ? Label.plain(calleeName(call) + "()") : of(target, 0);
  }

  /** The condition, or its negation, as the user might write it. */
  public String condition(Expr condition, boolean holds) {
    if (condition instanceof Expr.Unary not) {
      return condition(not.operand(), !holds);
    }
    if (condition instanceof Expr.Binary test && test.op().isComparison()) {
      String sign = holds ? test.op().symbol : test.op().opposite().symbol;
      return operand(test.left(), 0) + " " + sign + " " + operand(test.right(), 0);
    }
    return holds ? of(condition, 0).text() : "!" + operand(condition, 0);
  }

  public static String calleeName(Instruction.Call call) {
    return switch (call.callee()) {
      case Callee.Named named -> named.signature().name();
      case Callee.Indirect _ -> "(*…)";
    };
  }

  private void noteDestination(Variable source, Place place) {
    if (source.isTemporary()
        && !(place.base() instanceof Place.Local local && local.variable().isTemporary())) {
      destinations.putIfAbsent(source.index(), place);
    }
  }

  private Label of(Expr expr, int depth) {
    if (depth > MAX_DEPTH) {
      return Label.plain("…");
    }
    return switch (expr) {
      case Variable variable -> of(variable, depth + 1);
      case Expr.Cast cast -> of(cast.operand(), depth);
      case Expr.AddressOf address -> addressOf(address.place(), depth + 1);
      case Expr.Constant constant -> Label.plain(text(constant));
      case Expr.Binary binary ->
          Label.plain(
              operand(binary.left(), depth)
                  + " "
                  + binary.op().symbol
                  + " "
                  + operand(binary.right(), depth));
      case Expr.Unary unary ->
          Label.plain(
              (unary.type().equals(Type.BOOL) ? "!" : unary.op().symbol)
                  + operand(unary.operand(), depth));
      case Expr.InstanceOf test when test.tested() instanceof Type.Instance type ->
          Label.plain(operand(test.operand(), depth) + " instanceof " + type.name());
      case Expr.Length length -> Label.plain(operand(length.array(), depth) + ".length");
      default -> Label.plain("…");
    };
  }

  private Label of(Variable variable, int depth) {
    int index = variable.index();
    if (index < parameterCount) {
      String key =
          variable.type() instanceof Type.Pointer(Type.Instance type, _) ? type.name() : "";
      return Label.ofParameter(variable.name(), index, key);
    }
    Instruction definition = redefined.get(index) ? null : definitions[index];
    Label defined = results.get(index);
    if (defined == null) {
      defined =
          switch (definition) {
            case Instruction.Assign assign -> of(assign.value(), depth);
            case Instruction.Load load -> addressOf(load.place(), depth).contents();
            case Instruction.Call call ->
                stored(
                    index, depth, calleeName(call) + (call.arguments().isEmpty() ? "()" : "(…)"));
            case Instruction.Allocate allocate when allocate.type() instanceof Type.Instance type ->
                stored(
                    index, depth, "new " + type.name().substring(type.name().lastIndexOf('.') + 1));
            case null, default -> stored(index, depth, "…");
          };
    }
    // Macros call their own variables __x, which would mean nothing to the user.
    boolean hidden =
        variable.isTemporary() || (variable.name().startsWith("_") && definition != null);
    return hidden ? defined : defined.named(variable.name());
  }

  private Label stored(int temporary, int depth, String otherwise) {
    Place place = destinations.get(temporary);
    return place == null || depth > MAX_DEPTH
        ? Label.plain(otherwise)
        : addressOf(place, depth + 1).contents();
  }

  private Label addressOf(Place place, int depth) {
    Label label =
        switch (place.base()) {
          case Place.Deref deref -> of(deref.pointer(), depth);
          case Place.Global global ->
              new Label(global.name(), true, global.symbol(), List.of(), -1, true);
          case Place.Local local ->
              new Label(local.variable().name(), true, "", List.of(), -1, true);
        };
    for (Place.Step step : place.steps()) {
      label =
          switch (step) {
            case Place.Field field ->
                label.member(field.owner(), field.name(), field.bitOffset() >= 0);
            case Place.Index index -> label.element(of(index.index(), depth + 1).text());
          };
    }
    return label;
  }

  private String operand(Expr expr, int depth) {
    Label label = of(expr, depth + 2);
    return label.isAddress()
        ? "&" + label.text()
        : label.text().contains(" ") ? "(" + label.text() + ")" : label.text();
  }

  public static Expr uncast(Expr expr) {
    return expr instanceof Expr.Cast cast ? uncast(cast.operand()) : expr;
  }

  private static String text(Expr.Constant constant) {
    if (constant.value() == 0 && constant.type() instanceof Type.Pointer pointer) {
      return pointer.target() instanceof Type.Instance ? "null" : "NULL";
    }
    return Long.toString(constant.value());
  }
}
