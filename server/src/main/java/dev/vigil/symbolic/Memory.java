package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.ir.flow.Reachable;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes a path's memory, and keeps track of what other code can reach. No checks are made here.
 */
final class Memory {
  /**
   * A write, for the loop around it.
   *
   * @param type null if it was not of one scalar
   * @param key the member or type of element that was written
   */
  record Write(
      Storage object,
      Term offset,
      Interval extent,
      @Nullable Type type,
      Object key,
      boolean ofInput) {}

  /** The value of a struct or array, and the objects of the run that it may point to. */
  record Snapshot(Content content, Set<Term> holds) {}

  final List<Write> writes = new ArrayList<>();
  private final Run run;
  private final Map<Term, Snapshot> snapshots = new HashMap<>();
  private final IdentityHashMap<Term, Set<Term>> carried = new IdentityHashMap<>();

  Memory(Run run) {
    this.run = run;
  }

  static Term address(Term base, Term offset) {
    return Terms.add(base, Terms.resize(offset, base.bits(), true));
  }

  /** The bytes that an access can touch, as far as the guard tells. */
  Interval extentOf(State state, Storage object, Term offset, Term length) {
    if (offset.isConstant() && length.isConstant() && length.value() > 0) {
      return Contents.extentOf(offset.value(), length.value());
    }
    Bounds bounds = run.boundsAt(state);
    Interval starts = bounds.range(offset);
    Interval lengths = bounds.range(length);
    Interval ends = lengths.isNatural() ? starts.plus(lengths) : Interval.ALL;
    Interval extent = new Interval(starts.low(), ends.high() - 1);
    boolean isSized = !run.environment.isManaged() && object.size != null;
    return isSized && object.size != null
        ? extent.meet(
            new Interval(0, object.size.isConstant() ? object.size.value() - 1 : Long.MAX_VALUE))
        : extent;
  }

  Term read(Heap heap, Storage object, Term offset, int size, Interval extent) {
    return object.kind == Storage.Kind.WILD || object.kind == Storage.Kind.CODE
        ? run.unknowns.vague(size * Byte.SIZE)
        : run.contents.read(heap.contentOf(object), offset, size, extent);
  }

  /** For a contract, which neither checks its pointers nor minds what is undefined. */
  Term peek(State state, Heap heap, Term pointer, int size) {
    Term value =
        run.pointers.choose(
            run.pointers.targets(state, pointer),
            (object, target) ->
                read(
                    heap,
                    object,
                    target.offset(),
                    size,
                    extentOf(state, object, target.offset(), Logic.number(size))));
    return value == null ? Term.constant(0, size * Byte.SIZE) : run.contents.defined(value);
  }

  void write(State state, Term when, Write write, Term value) {
    Storage object = write.object();
    if (prepare(state, write, ownIn(value))) {
      run.assignable.checkWrite(state, when, write, Logic.number(value.bits() / Byte.SIZE));
      Term stored = value;
      if (!when.equals(Term.TRUE)) {
        Term old =
            read(state.heap, object, write.offset(), value.bits() / Byte.SIZE, write.extent());
        stored = Logic.select(when, value, old);
      }
      put(state.heap, object, write.offset(), run.unknowns.intern(stored), write.extent());
    }
  }

  void put(Heap heap, Storage object, Term offset, Term value, Interval extent) {
    heap.contents.put(
        object.base, run.contents.write(heap.contentOf(object), heap.owner, offset, value, extent));
  }

  /**
   * Makes {@code length} bytes hold what the source has from its start.
   *
   * @return null if the target is not known
   */
  Content.@Nullable Overlay overlay(
      State state, Term when, Write write, Term length, Snapshot source, Term from) {
    Storage object = write.object();
    if (!prepare(state, write, source.holds())) {
      return null;
    }
    run.assignable.checkWrite(state, when, write, length);
    Content old = state.heap.contentOf(object).frozen();
    boolean isWhole = length.equals(object.size) && !run.environment.isManaged();
    Content.Overlay overlay =
        new Content.Overlay(
            isWhole ? Contents.filled(Term.constant(0, Byte.SIZE)) : old,
            write.offset(),
            length,
            write.extent(),
            source.content(),
            Logic.minus(from, write.offset()));
    state.heap.contents.put(
        object.base,
        when.equals(Term.TRUE)
            ? overlay
            : new Content.Joined(object.base, when, overlay, old, null));
    return overlay;
  }

  Snapshot snapshot(Heap heap, Storage object) {
    Content content =
        object.kind == Storage.Kind.WILD
            ? new Content.Blurred(Contents.filled(Term.constant(0, Byte.SIZE)))
            : heap.contentOf(object).frozen();
    return new Snapshot(content, object.holds);
  }

  /** A term that stands for an aggregate in a register. */
  Term handle(Snapshot snapshot) {
    Term handle = run.unknowns.vague(Long.SIZE);
    snapshots.put(handle, snapshot);
    return handle;
  }

  Snapshot open(Term handle) {
    if (handle.op() == Op.SELECT) {
      Snapshot yes = open(handle.right());
      Snapshot no = open(Logic.otherwise(handle));
      return new Snapshot(
          new Content.Joined(handle, handle.left(), yes.content(), no.content(), null),
          Heap.union(yes.holds(), no.holds()));
    }
    Content unknown = new Content.Blurred(Contents.filled(Term.constant(0, Byte.SIZE)));
    return snapshots.getOrDefault(handle, new Snapshot(unknown, Set.of()));
  }

  /** An unknown value of any type. */
  Term input(Unknown description) {
    Term value = run.unknowns.fresh(description, Run.bitsOf(description.type()));
    return Type.isScalar(description.type()) ? value : aggregateNamed(value);
  }

  Term aggregateNamed(Term name) {
    return handle(new Snapshot(new Content.Foreign(name, Epoch.ENTRY, null, false), Set.of()));
  }

  /** The objects of the run that a value may point to. */
  Set<Term> ownIn(Term value) {
    Set<Term> own = Set.of();
    for (Term unknown : run.unknowns.in(value)) {
      Snapshot aggregate = unknown.op() == Op.SYMBOL ? snapshots.get(unknown) : null;
      if (aggregate != null || unknown.op() == Op.LOCAL) {
        own = Heap.union(own, aggregate == null ? Set.of(unknown) : aggregate.holds());
      } else if (unknown.op() == Op.APPLY && unknown.name().startsWith(Unknowns.INEXACT)) {
        own = Heap.union(own, ownInOperands(unknown));
      }
    }
    return own;
  }

  private Set<Term> ownInOperands(Term inexact) {
    Set<Term> own = carried.get(inexact);
    if (own == null) {
      own = Set.of();
      for (Term operand : inexact.operands()) {
        own = Heap.union(own, ownIn(operand));
      }
      carried.put(inexact, own);
    }
    return own;
  }

  void escape(Heap heap, Set<Term> objects) {
    if (!heap.escaped.containsAll(objects)) {
      heap.escaped =
          Reachable.addTo(
              new LinkedHashSet<>(heap.escaped), objects, base -> run.objects.of(base).holds);
      run.record.sharesOwn = true;
    }
  }

  /**
   * A loop has written these members in objects that it read pointers to, as the run may have too.
   */
  void smear(Heap heap, Map<Object, Epoch> members) {
    heap.smear(members);
    members.forEach(
        (member, epoch) ->
            heap.contents.replaceAll(
                (base, content) -> {
                  Interval extent = run.objects.of(base).written.get(member);
                  return extent == null
                      ? content
                      : new Content.Patched(
                          content.frozen(), extent, new Content.Foreign(base, epoch, null, false));
                }));
  }

  /** Other code may have written all that it can reach. */
  void forgetShared(Heap heap, String cause) {
    forgetShared(heap, cause, List.of());
  }

  /**
   * @param writers the functions with bodies that the other code may be
   */
  void forgetShared(Heap heap, String cause, Collection<String> writers) {
    run.record.writesInputs = true;
    run.spend(1 + (heap.contents.size() + heap.escaped.size()) / 4);
    Epoch epoch = run.unknowns.note(heap.epoch.then(run.unknowns.next(), cause, writers));
    if (!heap.escaped.isEmpty() && !run.environment.isManaged()) {
      run.record.assumptions.add("what it hands out and then reads has been written");
    }
    for (Term base : heap.escaped) {
      heap.contents.put(base, new Content.Foreign(base, epoch, null, false));
    }
    heap.contents.replaceAll(
        (base, content) ->
            run.objects.of(base).isOwn() ? content : Content.Foreign.over(content, base, epoch));
    heap.epoch = epoch;
  }

  /** Does what every write does besides writing; false if the target is not known. */
  private boolean prepare(State state, Write write, Set<Term> stored) {
    Storage object = write.object();
    if (run.loops.isWatching()) {
      writes.add(write);
    }
    object.holds.addAll(stored);
    stored.forEach(base -> run.objects.of(base).isHeld = true);
    run.record.writesInputs |= !object.isOwn();
    if (object.base.op() == Op.CELL) {
      object.written = object.written.isEmpty() ? new HashMap<>(4) : object.written;
      object.written.merge(write.key(), write.extent(), Interval::join);
    }
    if (!object.isOwn() || state.heap.escaped.contains(object.base)) {
      escape(state.heap, stored);
    }
    if (object.kind == Storage.Kind.WILD) {
      escape(state.heap, ownIn(object.base));
      forgetShared(state.heap, "a write");
      state.heap.smear(Map.of(write.key(), run.unknowns.epoch(Unknown.Source.VAGUE, "a write")));
    }
    return object.kind != Storage.Kind.WILD && object.kind != Storage.Kind.CODE;
  }
}
