package dev.vigil.frontend.c;

import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Origin;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A function, and where it stands in its file. Offsets count bytes.
 *
 * @param bodyStart the opening brace, or -1 if a macro made either brace
 * @param end just past the closing brace
 */
record LoweredFunction(
    Function function, FunctionFacts facts, boolean hasErrors, int start, int bodyStart, int end) {

  static @Nullable LoweredFunction of(Tree tree, Decl definition) {
    Node body = tree.declarations().body(definition);
    if (body == null) {
      return null;
    }
    Declarations.Callable callable = tree.declarations().callable(definition);
    String symbol = callable.signature().symbol();
    FunctionText text = new FunctionText(tree, definition);
    // Locals are taken for registers until their address is needed. Then all is done once more.
    Set<Decl> inMemory = new HashSet<>();
    FunctionFacts facts;
    Body code;
    int known;
    do {
      known = inMemory.size();
      facts = new FunctionFacts(symbol);
      try {
        code = new Lowering(tree, text, facts, inMemory).function(definition, body);
      } catch (RuntimeException | StackOverflowError e) {
        String why =
            e instanceof StackOverflowError
                ? "the code is nested too deeply"
                : "Vigil could not lower this function: " + e;
        code = opaqueBody(tree, text, definition, why);
        break;
      }
    } while (inMemory.size() > known);
    Function function =
        new Function(
            symbol,
            callable.signature().name(),
            callable.linkage(),
            text.origin(),
            text.token(definition.location()),
            code);
    boolean plainBraces = body.openingBrace() > 0 && body.closingBrace() > 0;
    return new LoweredFunction(
        function,
        facts,
        !text.errors().isEmpty(),
        text.start(),
        plainBraces ? text.offset(body.openingBrace()) : -1,
        text.end());
  }

  private static Body opaqueBody(Tree tree, FunctionText text, Decl definition, String reason) {
    Flow flow = new Flow();
    List<Decl> parameters = tree.declarations().parameters(definition);
    parameters.forEach(p -> flow.variable(p.name(), tree.types().of(p.type()).ir()));
    Span span = text.token(definition.location());
    Type result = tree.types().prototype(definition.type()).result();
    Variable value = result instanceof Type.Nothing ? null : flow.temporary(result);
    flow.emit(new Instruction.Opaque(value, reason, span));
    flow.end(new Terminator.Return(value, span));
    return flow.build(parameters.size(), result);
  }

  String symbol() {
    return function.symbol();
  }

  LoweredFunction grownBy(int bytes) {
    return new LoweredFunction(function, facts, hasErrors, start, bodyStart, end + bytes);
  }

  LoweredFunction movedBy(int bytes, int lines) {
    Origin origin = new Origin(function.origin().file(), function.origin().line() + lines);
    return new LoweredFunction(
        with(origin, function.body()),
        facts,
        hasErrors,
        start + bytes,
        bodyStart < 0 ? bodyStart : bodyStart + bytes,
        end + bytes);
  }

  /** Takes over an earlier body that is equal, so that caches find it by identity. */
  LoweredFunction sharingBodyWith(@Nullable LoweredFunction earlier) {
    if (earlier == null || !earlier.function.body().equals(function.body())) {
      return this;
    }
    return new LoweredFunction(
        with(function.origin(), earlier.function.body()), facts, hasErrors, start, bodyStart, end);
  }

  private Function with(Origin origin, Body body) {
    return function.with(origin, body);
  }
}
