package dev.vigil.symbolic;

import dev.vigil.ir.Block;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of a function that is being run. */
final class Frame {
  /** Where states wait that leave the function, beside those that wait for its blocks. */
  static final int RETURNED = -2;

  static final int THROWN = Block.NO_HANDLER;

  final String symbol;
  final String name;
  final Code code;
  final @Nullable Frame parent;
  final @Nullable Site caller;
  final Guard entry;
  final Map<Variable, Storage> locals = new HashMap<>();
  final List<Storage> objects = new ArrayList<>();

  /** What is left of each local whose block has ended. */
  final Map<Variable, Storage> remains = new HashMap<>();

  Map<Integer, List<State>> pending = new LinkedHashMap<>();
  Span span;
  int handler = Block.NO_HANDLER;
  boolean hasReturned;
  int lastTestLine = -1;

  /** Where {@link Variadics} keeps its unnamed arguments; 0 if they are not known. */
  int firstUnnamed;

  /** The innermost loop that is running. */
  Loops.@Nullable Progress loop;

  Frame(String symbol, String name, Code code, @Nullable Frame parent, Guard entry, Span span) {
    this.symbol = symbol;
    this.name = name;
    this.code = code;
    this.parent = parent;
    this.caller = parent == null ? null : parent.site();
    this.entry = entry;
    this.span = span;
  }

  Site site() {
    return new Site(symbol, name, span, caller);
  }

  int slotOf(Variable register) {
    return code.liveness().slotOf(register);
  }

  void send(int target, @Nullable State state) {
    if (state != null && !state.dead) {
      pending.computeIfAbsent(target, _ -> new ArrayList<>(2)).add(state);
    }
  }

  boolean hasHandler() {
    return handler != Block.NO_HANDLER || (parent != null && parent.hasHandler());
  }

  boolean swallows(Type.Instance thrown) {
    return code.swallows(handler, thrown) || (parent != null && parent.swallows(thrown));
  }

  boolean swallowsUnchecked() {
    return code.swallowsUnchecked(handler) || (parent != null && parent.swallowsUnchecked());
  }

  /** How messages quote an expression of this function. */
  Supplier<String> quote(Expr expr) {
    return () -> code.labels().of(expr).describe("{region}");
  }
}
