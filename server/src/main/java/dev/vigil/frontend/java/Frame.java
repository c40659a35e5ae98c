package dev.vigil.frontend.java;

import dev.vigil.ir.Block;
import dev.vigil.ir.BlockTidier;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.jspecify.annotations.Nullable;

/** One function while it is being lowered, and the parts that lower each kind of syntax. */
final class Frame {
  final MemberLowering member;
  final Symbols symbols;
  final Type result;
  final Emitter code;
  final Conversions conversions;
  final Variables variables;
  final Expressions expressions = new Expressions(this);
  final Operators operators = new Operators(this);
  final References references = new References(this);
  final Calls calls = new Calls(this);
  final Allocations allocations = new Allocations(this);
  final Closures closures = new Closures(this);
  final Conditions conditions = new Conditions(this);
  final Statements statements = new Statements(this);
  final Loops loops = new Loops(this);
  final Switches switches = new Switches(this);
  final Tries tries = new Tries(this);
  final Exits exits = new Exits(this);

  /**
   * @param owner the innermost class around the code
   * @param lambda the class of the lambda whose body this is
   */
  Frame(
      MemberLowering member,
      Emitter code,
      Type result,
      ReferenceBinding owner,
      Type.@Nullable Instance lambda) {
    this.member = member;
    this.symbols = member.symbols;
    this.code = code;
    this.result = result;
    conversions = new Conversions(code, symbols);
    variables = new Variables(member, code, owner, lambda);
  }

  Expr value(Expression expression) {
    return expressions.lower(expression);
  }

  Expr value(Expression expression, Type type) {
    Expr value =
        expression instanceof MessageSend call ? calls.lower(call, type) : value(expression);
    return convert(value, type, code.span(expression));
  }

  Expr convert(Expr value, Type type, Span span) {
    return conversions.convert(value, type, span);
  }

  Body build() {
    return BlockTidier.tidy(withPrologue(code.body.build(variables.parameters().size(), result)));
  }

  private Body withPrologue(Body body) {
    if (variables.prologue().isEmpty()) {
      return body;
    }
    List<Block> blocks = new ArrayList<>(body.blocks());
    Block entry = blocks.getFirst();
    List<Instruction> instructions = new ArrayList<>(variables.prologue());
    instructions.addAll(entry.instructions());
    blocks.set(0, new Block(List.copyOf(instructions), entry.terminator(), entry.handler()));
    return new Body(body.parameterCount(), body.variables(), result, List.copyOf(blocks));
  }
}
