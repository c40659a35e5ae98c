package dev.vigil.frontend.c;

import dev.vigil.frontend.Anchors;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The making of one body: the parts that lower each kind of construct, and what they share. */
final class Lowering {
  final Tree tree;
  final FunctionText text;
  final FunctionFacts facts;
  final Flow flow = new Flow();
  final Lifetimes lifetimes = new Lifetimes(flow);
  final Locals locals;
  final Anchors anchors;
  final Jumps jumps = new Jumps(this);
  final Statements statements = new Statements(this);
  final Expressions expressions = new Expressions(this);
  final Conditions conditions = new Conditions(this);
  final Operators operators = new Operators(this);
  final Places places = new Places(this);
  final Calls calls = new Calls(this);
  final Builtins builtins = new Builtins(this);
  final Atomics atomics = new Atomics(this);
  final Initializers initializers = new Initializers(this);
  final BrokenCode broken = new BrokenCode(this);

  /** The locals in {@code inMemory} are known to have their address taken; more may be added. */
  Lowering(Tree tree, FunctionText text, FunctionFacts facts, Set<Decl> inMemory) {
    this.tree = tree;
    this.text = text;
    this.facts = facts;
    this.locals = new Locals(this, inMemory);
    this.anchors =
        new Anchors(
            text.annotations(), flow.variables(), at -> text.at(text.start() + at), flow::emit);
  }

  Body function(Decl function, Node body) {
    List<Decl> parameters = tree.declarations().parameters(function);
    parameters.forEach(locals::variable);
    broken.begin(function, body);
    parameters.forEach(parameter -> locals.fixLengths(tree.types().of(parameter.type())));
    statements.lower(body);
    Type result = tree.types().prototype(function.type()).result();
    if (flow.isReachable()) {
      boolean returnsZero = function.name().equals("main") && result instanceof Type.Int;
      flow.end(
          new Terminator.Return(
              returnsZero ? Values.zero(result) : null, text.token(body.closingBrace())));
    }
    jumps.finish();
    broken.end();
    return flow.build(parameters.size(), result);
  }

  CType typeOf(Node expression) {
    return tree.types().of(expression.type());
  }

  Span span(Node node) {
    return text.span(node);
  }

  /** Some value of the type, which depends on the inputs in a way that is not modelled. */
  Expr anyValue(Type type, List<Expr> inputs, Node node) {
    if (type instanceof Type.Nothing) {
      return Values.NOTHING;
    }
    Variable value = flow.temporary(type);
    flow.emit(new Instruction.Havoc(List.of(value), List.copyOf(inputs), false, span(node)));
    return value;
  }

  Expr opaque(Node node, String reason) {
    Type type = node.isExpression() ? typeOf(node).ir() : Type.VOID;
    @Nullable Variable target =
        type instanceof Type.Nothing
            ? null
            : flow.temporary(Type.sizeOf(type) < 0 ? Type.INT : type);
    flow.emit(new Instruction.Opaque(target, reason, span(node)));
    return target == null ? Values.NOTHING : target;
  }
}
