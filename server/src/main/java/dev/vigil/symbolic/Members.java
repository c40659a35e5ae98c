package dev.vigil.symbolic;

import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.label.Labels;
import dev.vigil.smt.Term;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a pointer that was taken from an array member to that member. Its value cannot tell, as it
 * may equal the address of the struct, so this follows it through registers, cells and calls. A
 * cast to a pointer to a struct, as in {@code container_of}, or to wider words frees it.
 */
final class Members {
  private static final int MAX_CHOICES = 64;
  private static final int MAX_HOLDERS = 200;

  /**
   * Where a pointer has to stay while it points into this object.
   *
   * @param size negative if the run has lost track of which member it is
   */
  record Member(Term when, Storage object, Term offset, long size, String name) {
    Member at(Term condition) {
      return new Member(condition, object, offset, size, name);
    }

    Member onlyIf(Term condition) {
      return at(Logic.and(condition, when));
    }

    Member lost() {
      return new Member(Term.TRUE, object, Logic.number(0), -1, "");
    }
  }

  /** What holds a pointer. */
  sealed interface Holder {}

  record Register(Frame frame, Variable variable) implements Holder {}

  record Cell(Term address) implements Holder {}

  record Result() implements Holder {}

  private final Run run;

  /**
   * What the latest evaluation of each address and choice found, as a second one would check again.
   */
  private final IdentityHashMap<Place, List<Member>> addresses = new IdentityHashMap<>();

  private final IdentityHashMap<Expr.Select, Term> choices = new IdentityHashMap<>();

  Members(Run run) {
    this.run = run;
  }

  void noteAddress(Place place, List<Member> members) {
    addresses.put(place, members);
  }

  /** For an address that was one of a member in an earlier evaluation, and now is not. */
  void noteNoMember(Place place) {
    addresses.replace(place, List.of());
  }

  void noteChoice(Expr.Select select, Term condition) {
    if (select.type() instanceof Type.Pointer) {
      choices.put(select, condition);
    }
  }

  /** Of an expression that has just been evaluated. */
  List<Member> of(State state, Expr expr) {
    if (addresses.isEmpty() || !(expr.type() instanceof Type.Pointer(Type target, _))) {
      return List.of();
    }
    return switch (expr) {
      case Variable variable -> in(state, new Register(run.frame(), variable));
      case Expr.Cast(Expr operand, _) when keeps(SpecValues.targetOf(operand.type()), target) ->
          of(state, operand);
      case Expr.AddressOf(Place place, _) when keeps(place.type(), target) ->
          addresses.getOrDefault(
              place,
              place.base() instanceof Place.Deref(Expr pointer) ? of(state, pointer) : List.of());
      case Expr.Select select ->
          either(
              choices.getOrDefault(select, Term.TRUE),
              of(state, select.ifTrue()),
              of(state, select.ifFalse()));
      default -> List.of();
    };
  }

  /** Whether a cast between pointers to these still means the elements of the array. */
  private static boolean keeps(Type from, Type to) {
    return to.equals(from)
        || (!(to instanceof Type.Aggregate)
            && (from.equals(Type.VOID) || Type.sizeOf(to) <= Type.sizeOf(from)));
  }

  /**
   * Code that compares a fixed stretch, or copies or clears it through a pointer, may mean several
   * members.
   */
  List<Member> given(State state, Instruction.Call call, Expr argument) {
    List<Member> members = of(state, argument);
    String stretching =
        Labels.uncast(argument) instanceof Expr.AddressOf ? "_*memcmp" : "_*mem(set|cpy|move|cmp)";
    if (members.isEmpty()
        || !(call.callee() instanceof Callee.Direct(Signature callee)
            && callee.name().matches(stretching))
        || !(Labels.uncast(call.arguments().getLast()) instanceof Expr.Constant)) {
      return members;
    }
    Term isMeant = run.unknowns.vague(1);
    return members.stream().map(member -> member.onlyIf(isMeant)).toList();
  }

  static List<Member> in(State state, Holder holder) {
    return state.members.isEmpty() ? List.of() : state.members.getOrDefault(holder, List.of());
  }

  static void put(State state, Holder holder, List<Member> members) {
    if (!in(state, holder).equals(members)) {
      Map<Holder, List<Member>> changed = new LinkedHashMap<>(state.members);
      changed.remove(holder);
      if (!members.isEmpty() && !(holder instanceof Cell && changed.size() > MAX_HOLDERS)) {
        changed.put(holder, members);
      }
      state.members = changed;
    }
  }

  void assign(State state, Variable target, List<Member> members) {
    if (!addresses.isEmpty() && target.type() instanceof Type.Pointer) {
      put(state, new Register(run.frame(), target), members);
    }
  }

  /** Whether there is anything to follow yet. */
  boolean isInUse() {
    return !addresses.isEmpty();
  }

  void leave(State state, Frame frame) {
    forget(state, holder -> holder instanceof Register(Frame owner, _) && owner.equals(frame));
  }

  void overwrite(State state, Term base) {
    forget(state, holder -> holder instanceof Cell(Term address) && address.base().equals(base));
  }

  private static void forget(State state, Predicate<Holder> isGone) {
    if (!state.members.isEmpty() && state.members.keySet().stream().anyMatch(isGone)) {
      state.members = new LinkedHashMap<>(state.members);
      state.members.keySet().removeIf(isGone);
    }
  }

  /** Whether anything may read it again, given the registers of this frame that are live. */
  boolean isLive(Holder holder, @Nullable BitSet live) {
    return live == null
        || !(holder instanceof Register(Frame frame, Variable variable)
            && frame.equals(run.frame()))
        || (frame.slotOf(variable) >= 0 && live.get(frame.slotOf(variable)));
  }

  void join(State a, State b, Term chooser, @Nullable BitSet live) {
    if (!a.members.equals(b.members)) {
      Map<Holder, List<Member>> joined = new LinkedHashMap<>();
      for (Holder holder : Heap.union(a.members.keySet(), b.members.keySet())) {
        if (isLive(holder, live)) {
          joined.put(holder, either(chooser, in(a, holder), in(b, holder)));
        }
      }
      a.members = joined;
    }
  }

  private static List<Member> either(Term condition, List<Member> yes, List<Member> no) {
    if (condition.isConstant() || yes.equals(no)) {
      return condition.equals(Term.FALSE) ? no : yes;
    }
    List<Member> both =
        Stream.concat(
                yes.stream().map(member -> no.contains(member) ? member : member.onlyIf(condition)),
                no.stream()
                    .filter(member -> !yes.contains(member))
                    .map(member -> member.onlyIf(Logic.not(condition))))
            .toList();
    Map<Member, Term> whens = new LinkedHashMap<>();
    both.forEach(member -> whens.merge(member.at(Term.TRUE), member.when(), Logic::or));
    return whens.size() > MAX_CHOICES
        ? both.stream().map(Member::lost).distinct().toList()
        : whens.entrySet().stream().map(member -> member.getKey().at(member.getValue())).toList();
  }

  /**
   * Checks {@code length} bytes at a target.
   *
   * @param message is given the member's name
   */
  void check(
      State state,
      List<Member> members,
      Pointers.Target target,
      Term length,
      UnaryOperator<String> message) {
    for (Member member : members) {
      if (member.object().equals(target.object())) {
        Term when = Logic.and(target.when(), member.when());
        Term offset = Logic.minus(target.offset(), member.offset());
        if (member.size() < 0) {
          run.checks.giveUp(
              state, when, () -> "cannot tell which array member a pointer was taken from");
        } else {
          run.checks.require(
              state,
              Fault.OUT_OF_BOUNDS,
              when,
              Accesses.fits(offset, length, Logic.number(member.size())),
              List.of(offset, length),
              () -> message.apply(member.name()));
        }
      }
    }
  }

  /** The same for a range that a callee is given. */
  void checkGiven(
      State state, Term when, Argument argument, Term pointer, Term length, String callee) {
    if (!argument.members().isEmpty()) {
      for (Pointers.Target target : run.pointers.targets(state, pointer)) {
        check(
            state,
            argument.members(),
            new Pointers.Target(Logic.and(when, target.when()), target.object(), target.offset()),
            length,
            _ -> callee + " goes beyond the member " + argument.name().get());
      }
    }
  }
}
