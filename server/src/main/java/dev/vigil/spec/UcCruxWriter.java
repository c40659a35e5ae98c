package dev.vigil.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vigil.ir.Declaration;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.spec.Contract.Behavior;
import dev.vigil.spec.SpecExpr.AddressOf;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.SpecExpr.Deref;
import dev.vigil.spec.SpecExpr.Kind;
import dev.vigil.spec.SpecExpr.Literal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a contract as UC-Crux's JSON. Each shape takes the clauses that are about its value; if
 * any is left over, the format cannot say the contract.
 */
final class UcCruxWriter {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int MAX_ELEMENTS = 256;

  private static final class Inexpressible extends RuntimeException {
    Inexpressible() {
      super(null, null, false, false);
    }
  }

  private final Program program;
  private final Declaration function;
  private final Typing typing;
  private final List<SpecExpr> clauses = new ArrayList<>();
  private final Set<SpecExpr> taken = new HashSet<>();

  UcCruxWriter(Program program, Declaration function) {
    this.program = program;
    this.function = function;
    this.typing = Typing.of(program, function);
  }

  Optional<String> write(Contract contract) {
    try {
      return Optional.of(
          contract.behaviors().stream()
              .map(behavior -> layOut(spec(contract, behavior)))
              .collect(Collectors.joining(", ", "[", "]")));
    } catch (Inexpressible _) {
      return Optional.empty();
    }
  }

  private static String layOut(ObjectNode spec) {
    return spec.properties().stream()
        .map(member -> "  \"" + member.getKey() + "\": " + member.getValue())
        .collect(Collectors.joining(",\n", "{\n", "\n}"));
  }

  private ObjectNode spec(Contract contract, Behavior behavior) {
    List<SpecExpr> assigns = contract.assignsOf(behavior);
    if (assigns == null || !behavior.effects().isEmpty()) {
      throw new Inexpressible();
    }
    ObjectNode spec = NODES.objectNode();
    begin(Clauses.concat(behavior.assumes(), behavior.requires()));
    ArrayNode shapes = spec.putObject("Pre").putArray("ArgPreconds");
    for (Variable parameter : function.parameters()) {
      shapes.add(shape(new SpecExpr.Parameter(parameter.index()), parameter.type()));
    }
    spec.put("PreSound", word(contract.preSoundness()));
    begin(behavior.ensures());
    ObjectNode post = spec.putObject("Post");
    ArrayNode arguments = post.putArray("ArgClobbers");
    ObjectNode globals = post.putObject("GlobalClobbers");
    assigns.forEach(assigned -> clobber(assigned, arguments, globals));
    if (!(function.result() instanceof Type.Nothing)) {
      ObjectNode result = post.putObject("ReturnValue");
      result.set("Type", type(function.result()));
      result.set("Value", shape(new SpecExpr.Result(), function.result()));
    }
    begin(List.of());
    return spec.put("PostSound", word(contract.postSoundness()));
  }

  private void begin(List<SpecExpr> conditions) {
    if (!taken.containsAll(clauses)) {
      throw new Inexpressible();
    }
    clauses.clear();
    taken.clear();
    conditions.forEach(condition -> clauses.addAll(condition.conjuncts()));
  }

  private void clobber(SpecExpr assigned, ArrayNode arguments, ObjectNode globals) {
    if (!(assigned instanceof AddressOf(SpecExpr cell))) {
      throw new Inexpressible();
    }
    Type type = Optional.ofNullable(typing.typeOf(cell)).orElseThrow(Inexpressible::new);
    ObjectNode clobber = NODES.objectNode();
    clobber.set("ValueType", type(Typing.pointerTo(type)));
    clobber.set("ValueCursor", tagged("Here", null));
    clobber.set("Value", shape(cell, type));
    switch (cell) {
      case Deref(SpecExpr.Parameter(int position)) ->
          arguments.add(list(NODES.numberNode(position), tagged("DoClobberArg", clobber)));
      case SpecExpr.Global(String name) -> globals.set(name, clobber);
      default -> throw new Inexpressible();
    }
  }

  private JsonNode shape(SpecExpr subject, Type type) {
    return switch (type) {
      case Type.Int integer -> tagged("Int", comparisons(subject, integer));
      case Type.Floating _ -> tagged("Float", list());
      case Type.Pointer(Type.Code _, _) -> tagged("FuncPtr", list());
      case Type.Pointer(Type.Aggregate(_, long size), _) when size < 0 ->
          tagged("OpaquePtr", list());
      case Type.Pointer(Type target, _) ->
          tagged(
              "Ptr",
              list(list(), target(subject, target instanceof Type.Nothing ? Typing.BYTE : target)));
      case Type.Array(Type element, long length) ->
          tagged(
              length > 0 ? "Array" : "UnboundedArray",
              list(list(), elements(subject, element, length, false)));
      case Type.Aggregate _ -> {
        ArrayNode fields = list();
        for (Program.Member member : fieldsOf(type)) {
          fields.add(shape(new SpecExpr.Field(subject, member.name()), member.type()));
        }
        yield tagged("Struct", list(list(), fields));
      }
      default -> throw new Inexpressible();
    };
  }

  private ArrayNode elements(SpecExpr whole, Type element, long count, boolean isPointer) {
    if (count > MAX_ELEMENTS) {
      throw new Inexpressible();
    }
    ArrayNode shapes = list();
    for (int i = 0; i < count; i++) {
      shapes.add(
          shape(
              i == 0 && isPointer ? new Deref(whole) : new SpecExpr.Index(whole, new Literal(i)),
              element));
    }
    return shapes;
  }

  private JsonNode target(SpecExpr pointer, Type element) {
    long count = 0;
    boolean isRead = false;
    for (SpecExpr clause : clauses) {
      if (clause instanceof Builtin(Kind kind, List<SpecExpr> parts)) {
        long covered = covered(kind, parts, pointer, element);
        if (covered > 0) {
          taken.add(clause);
          count = Math.max(count, covered);
          isRead |= kind == Kind.VALID_READ || kind == Kind.INITIALIZED;
        }
      }
    }
    if (count == 0) {
      if (pointer instanceof SpecExpr.Result) {
        taken.add(new Binary(BinaryOp.EQUAL, pointer, Literal.FALSE));
      }
      return tagged("Unallocated", null);
    }
    taken.add(Marks.notNull(pointer));
    SpecExpr first = new Deref(pointer);
    isRead |= clauses.stream().anyMatch(it -> !taken.contains(it) && it.contains(first::equals));
    return isRead
        ? tagged("Initialized", elements(pointer, element, count, true))
        : tagged("Allocated", NODES.numberNode(count));
  }

  /** How many elements from the pointer on a predicate is about, if it is about those alone. */
  private static long covered(Kind kind, List<SpecExpr> parts, SpecExpr pointer, Type element) {
    SpecExpr first = parts.getFirst();
    if (kind == Kind.ALLOCATED) {
      return first.equals(pointer) && parts.getLast() instanceof Literal(long bytes)
          ? bytes / Math.max(1, Type.sizeOf(element))
          : 0;
    }
    if (kind != Kind.VALID && kind != Kind.VALID_READ && kind != Kind.INITIALIZED) {
      return 0;
    }
    return switch (first) {
      case SpecExpr.Range(SpecExpr base, Literal(long from), Literal(long to))
          when from == 0 && base.equals(pointer) ->
          to + 1;
      default -> first.equals(pointer) ? 1 : 0;
    };
  }

  private ArrayNode comparisons(SpecExpr subject, Type.Int type) {
    ArrayNode constraints = list();
    for (SpecExpr clause : clauses) {
      BigInteger value = clause instanceof Binary test ? Numbers.valueOf(test.right()) : null;
      if (clause instanceof Binary(BinaryOp op, SpecExpr left, _)
          && op.isComparison()
          && left.equals(subject)
          && value != null
          && value.bitLength() <= type.bits() - (type.signed() ? 1 : 0)
          && (type.signed() || value.signum() >= 0)) {
        taken.add(clause);
        boolean orders = op != BinaryOp.EQUAL && op != BinaryOp.NOT_EQUAL;
        String name =
            "I" + (orders ? type.signed() ? "s" : "u" : "") + keyOf(UcCruxReader.COMPARISONS, op);
        BigInteger pattern = value.mod(BigInteger.ONE.shiftLeft(type.bits()));
        constraints.add(tagged("BVCmp", list().add(name).add(type.bits()).add(pattern)));
      }
    }
    return constraints;
  }

  private JsonNode type(Type type) {
    return switch (type) {
      case Type.Int(int bits, _) -> tagged("Int", NODES.numberNode(bits));
      case Type.Nothing _ -> type(Typing.BYTE);
      case Type.Floating(int bits) when bits <= Double.SIZE ->
          tagged("Float", NODES.textNode(keyOf(UcCruxTypes.FLOAT_BITS, bits)));
      case Type.Pointer(Type.Aggregate(String name, long size), _) when !name.contains("{") -> {
        JsonNode alias =
            NODES.textNode(name.contains(" ") ? name.replace(' ', '.') : "struct." + name);
        yield size < 0 ? tagged("OpaquePtr", alias) : tagged("Ptr", tagged("Alias", alias));
      }
      case Type.Pointer(Type target, _) -> tagged("Ptr", tagged("Full", type(target)));
      case Type.Array(Type element, long length) when length > 0 ->
          tagged("Array", list().add(length).add(type(element)));
      case Type.Aggregate _ -> {
        ArrayNode fields = list();
        fieldsOf(type).forEach(member -> fields.add(type(member.type())));
        yield tagged("Struct", list().add("UnpackedStruct").add(fields));
      }
      default -> throw new Inexpressible();
    };
  }

  /** LLVM lays out unions, bit-fields and anonymous members in ways of its own. */
  private List<Program.Member> fieldsOf(Type struct) {
    List<Program.Member> members = program.members(struct);
    long offset = -1;
    for (Program.Member member : members) {
      Place.Field field = (Place.Field) member.steps().getFirst();
      if (member.steps().size() > 1 || field.bitWidth() > 0 || field.bitOffset() <= offset) {
        throw new Inexpressible();
      }
      offset = field.bitOffset();
    }
    return members;
  }

  private static <V> String keyOf(Map<String, V> names, V value) {
    return names.keySet().stream()
        .filter(key -> value.equals(names.get(key)))
        .findFirst()
        .orElseThrow();
  }

  private static String word(Soundness tag) {
    return tag.name().charAt(0) + tag.word().substring(1);
  }

  private static ArrayNode list(JsonNode... items) {
    return NODES.arrayNode().addAll(List.of(items));
  }

  private static JsonNode tagged(String tag, @Nullable JsonNode contents) {
    ObjectNode node = NODES.objectNode().put("tag", tag);
    return contents == null ? node : node.set("contents", contents);
  }
}
