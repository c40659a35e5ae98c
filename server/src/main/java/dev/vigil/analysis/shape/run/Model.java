package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Names;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.spec.Contracts;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A function and all that it calls, compiled, with the types and fields that they use. */
public final class Model {
  /**
   * The type and the field of a node that is one pointer, such as a local whose address is taken.
   */
  public static final String CELL = "*";

  /** The type of the node whose fields are the global variables. */
  public static final String GLOBALS = "globals";

  private static final int MAX_FUNCTIONS = 500;

  public final Kinds kinds;
  public final Names types = new Names();
  public final Names fields = new Names();
  public final Code entry;

  /** The globals that point to nodes, by the name of their field. */
  public final Map<String, Place> globals = new LinkedHashMap<>();

  /** The fields that abstract heaps have. */
  public final BitSet shapeFields = new BitSet();

  /** The numbers that the code compares with. */
  public final Set<Long> thresholds = new TreeSet<>();

  /** The names of the functions whose calls are not followed. */
  public final Set<String> skipped = new TreeSet<>();

  /** Whether an allocation is taken to succeed. */
  public boolean trustsAllocation;

  final Program program;
  final Contracts contracts;

  /** The methods for which a user has given contracts. */
  private final Set<String> given;

  /** Data that is reached through pointers too, so that not even concrete heaps can follow it. */
  final BitSet aliasedFields = new BitSet();

  final Map<Integer, Type.Instance> classes = new HashMap<>();
  final int rawType = types.add("untyped");
  final int zeroedType = types.add("zeroed");

  private final Map<String, Code> codes = new LinkedHashMap<>();
  private final Deque<Code> waiting = new ArrayDeque<>();
  private final IdentityHashMap<Place, Access> accesses = new IdentityHashMap<>();

  public Model(
      Program program, Contracts contracts, Kinds kinds, Function function, Set<String> given) {
    this.program = program;
    this.contracts = contracts;
    this.kinds = kinds;
    this.given = given;
    entry = new Code(function);
    codes.put(function.symbol(), entry);
    for (waiting.add(entry); !waiting.isEmpty(); ) {
      new Compiler(this, waiting.remove()).compile();
    }
    spreadEffects();
  }

  /** Whether memory is freed by hand, as in C. */
  public boolean isManual() {
    return program.implicitException().isEmpty();
  }

  /** The entry comes first. */
  public List<Code> codes() {
    return List.copyOf(codes.values());
  }

  public int addShapeField(String name) {
    shapeFields.set(fields.add(name));
    return fields.find(name);
  }

  /** Models a global that the code need not mention. */
  public void addGlobal(Place place) {
    var _ = access(place);
  }

  /** Equal for two models that behave the same and stand in the same place. */
  public List<Object> fingerprint() {
    return List.of(
        codes.values().stream().map(code -> code.function).toList(),
        codes.values().stream().flatMap(code -> code.ops.stream()).map(op -> op.action).toList(),
        classes.values().stream().map(kinds::fields).toList());
  }

  boolean isGiven(String symbol) {
    return given.contains(symbol.replace('$', '.'));
  }

  @Nullable Code code(String symbol) {
    return codes.get(symbol);
  }

  /** Has a function compiled, unless there are too many. */
  void request(Function function) {
    if (!codes.containsKey(function.symbol()) && codes.size() < MAX_FUNCTIONS) {
      waiting.add(new Code(function));
      codes.put(function.symbol(), waiting.getLast());
    }
  }

  int typeOf(Type type) {
    int number = types.add(type instanceof Type.Pointer ? CELL : kinds.nameOf(type));
    if (type instanceof Type.Instance instance) {
      classes.put(number, instance);
    }
    return number;
  }

  /** Compiling asks for each place first, so that the fields are known before any heap is made. */
  Access access(Place place) {
    Access access = accesses.get(place);
    if (access == null) {
      access =
          place.base() instanceof Place.Global global ? ofGlobal(place, global) : ofPart(place);
      accesses.put(place, access);
    }
    return access;
  }

  private Access ofGlobal(Place place, Place.Global global) {
    if (!kinds.tracksPointer(place.type()) || hasIndex(place.steps())) {
      return new Access(place, -1, false, false, -1, false);
    }
    String path = Kinds.pathOf(place.steps());
    String name = globalField(global) + (path.isEmpty() ? "" : "." + path);
    globals.putIfAbsent(name, place);
    return new Access(place, addShapeField(name), false, true, -1, false);
  }

  /** The plain name, unless another global has taken it. */
  private String globalField(Place.Global global) {
    boolean taken =
        globals.values().stream()
            .map(place -> (Place.Global) place.base())
            .filter(other -> other.name().equals(global.name()))
            .findFirst()
            .filter(first -> !first.equals(global))
            .isPresent();
    return taken ? "::" + global.symbol() : global.name();
  }

  private Access ofPart(Place place) {
    Type owner = ownerOf(place);
    List<Place.Step> steps = place.steps();
    boolean moves = false;
    if (!steps.isEmpty() && steps.getFirst() instanceof Place.Index index) {
      moves = !(index.index() instanceof Expr.Constant constant && constant.value() == 0);
      steps = steps.subList(1, steps.size());
    }
    boolean inNode = kinds.tracks(owner);
    int type = inNode && isManual() ? typeOf(owner) : -1;
    if (!inNode || hasIndex(steps) || overlaps(steps)) {
      return new Access(place, -1, false, inNode, type, moves);
    }
    String name = steps.isEmpty() ? CELL : Kinds.pathOf(steps);
    if (kinds.tracksField(owner, new Kinds.Field(name, place.type()))) {
      return new Access(place, addShapeField(name), false, true, type, moves);
    }
    int data = place.type() instanceof Type.Int ? fields.add(name) : -1;
    return new Access(place, data, true, true, type, moves);
  }

  /** The type of the object that a place is part of. */
  public static Type ownerOf(Place place) {
    return switch (place.base()) {
      case Place.Local local -> local.variable().type();
      case Place.Deref deref when deref.pointer().type() instanceof Type.Pointer to -> to.target();
      default -> Type.VOID;
    };
  }

  private static boolean hasIndex(List<Place.Step> steps) {
    return steps.stream().anyMatch(Place.Index.class::isInstance);
  }

  private static boolean overlaps(List<Place.Step> steps) {
    return steps.stream()
        .anyMatch(step -> step instanceof Place.Field field && field.owner().startsWith("union "));
  }

  private void spreadEffects() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Code code : codes.values()) {
        for (Op op : code.ops) {
          for (String symbol :
              op.action instanceof Action.Call it ? it.callees() : List.<String>of()) {
            changed |= spread(code, op, symbol);
          }
        }
      }
    }
  }

  /** A function with a given contract, or without code, may do anything. */
  private boolean spread(Code caller, Op call, String symbol) {
    Code callee = isGiven(symbol) ? null : codes.get(symbol);
    boolean writes = caller.readsOnly && (callee == null || !callee.readsOnly);
    boolean allocates = !caller.allocates && (callee == null || callee.allocates);
    caller.readsOnly &= !writes;
    caller.allocates |= allocates;
    if (callee != null && !callee.mayBeCaught && (caller.mayBeCaught || call.handler != Op.NONE)) {
      callee.mayBeCaught = true;
      return true;
    }
    return writes || allocates;
  }
}
