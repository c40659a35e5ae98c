package dev.vigil.symbolic;

import dev.vigil.ir.Function;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.List;

/** Finds the calls that break what a summary rests on: that its inputs are different objects. */
final class SharedArguments {
  /**
   * What one argument may point to.
   *
   * @param size of the part that the callee keeps to; -1 if that is not known
   */
  private record Given(int position, Pointers.Target target, Storage object, long size) {}

  private final Run run;

  SharedArguments(Run run) {
    this.run = run;
  }

  /** When an argument leads to the same memory as another, or to a global that the callee uses. */
  Term when(State state, Calls.Call call, Function callee, Summary summary) {
    List<Given> all = new ArrayList<>();
    Term shared = Term.FALSE;
    for (int i = 0; i < Math.min(call.arguments().size(), callee.body().parameterCount()); i++) {
      if (!(call.arguments().get(i).type() instanceof Type.Pointer(Type type, _))
          || (type instanceof Type.Instance(String name, _) && name.equals("java.lang.String"))) {
        continue;
      }
      long size = keepsToOne(summary, i, type) ? Type.sizeOf(type) : -1;
      for (Pointers.Target target : run.pointers.targets(state, call.values().get(i))) {
        Storage object = target.object();
        if (object != null && !object.readOnly && object.kind != Storage.Kind.CODE) {
          Given next = new Given(i, target, object, size);
          if (summary.globals().contains(object.base)) {
            shared = Logic.or(shared, target.when());
          }
          for (Given earlier : all) {
            shared = Logic.or(shared, overlap(earlier, next));
          }
          all.add(next);
        }
      }
    }
    return shared;
  }

  /** Whether the callee neither frees the argument nor uses more than the one element there. */
  private static boolean keepsToOne(Summary summary, int position, Type element) {
    return summary.freed().stream().noneMatch(base -> isParameter(base, position))
        && summary.clauses().stream()
            .map(Summary.Clause::demand)
            .allMatch(
                demand ->
                    demand == null
                        || !isParameter(demand.base(), position)
                        || isWithin(demand, Type.sizeOf(element)));
  }

  private static boolean isParameter(Term base, int position) {
    return base.op() == Op.INPUT && base.value() == position;
  }

  private static boolean isWithin(Demand demand, long size) {
    return demand.kind() != Demand.Kind.STRING
        && demand.offset().isConstant()
        && demand.length().isConstant()
        && demand.offset().value() >= 0
        && demand.offset().value() + demand.length().value() <= size;
  }

  private static Term overlap(Given first, Given second) {
    if (first.position() == second.position() || !first.object().equals(second.object())) {
      return Term.FALSE;
    }
    Term both = Logic.and(first.target().when(), second.target().when());
    if (first.size() <= 0 || second.size() <= 0) {
      return both;
    }
    Term distance = Logic.minus(second.target().offset(), first.target().offset());
    return Logic.all(
        List.of(
            both,
            Logic.less(true, distance, Logic.number(first.size())),
            Logic.less(true, Logic.number(-second.size()), distance)));
  }
}
