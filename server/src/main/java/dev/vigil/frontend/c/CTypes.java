package dev.vigil.frontend.c;

import dev.vigil.frontend.c.CType.Form;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Translates the types of one parse, each once. */
final class CTypes {
  // The values of CXTypeKind.
  private static final int BOOL = 3;
  private static final int LAST_UNSIGNED = 12;
  private static final int LAST_SIGNED = 20;
  private static final List<Integer> FLOATING = List.of(21, 22, 23, 30, 31, 32, 39, 40);
  private static final int NULL_POINTER = 24;
  private static final int COMPLEX = 100;
  private static final int POINTER = 101;
  private static final int BLOCK_POINTER = 102;
  private static final int RECORD = 105;
  private static final int ENUM = 106;
  private static final int OLD_STYLE_FUNCTION = 110;
  private static final int FUNCTION = 111;
  private static final int ARRAY = 112;
  private static final int VECTOR = 113;
  private static final int OPEN_ARRAY = 114;
  private static final int VARIABLE_ARRAY = 115;
  private static final int EXTENDED_VECTOR = 176;
  private static final int ATOMIC = 177;
  private static final int STRUCT_CURSOR = 2;
  private static final int UNION_CURSOR = 3;

  /** Matches the function's own attribute, which stands last, but not that of a parameter. */
  private static final Pattern NEVER_RETURNS =
      Pattern.compile("__attribute__\\(\\(noreturn\\)\\)($| __attribute__)");

  /** A member of a struct or union. */
  record Member(Place.Field step, CType type) {}

  /** What the type of a function says. */
  record Prototype(List<Type> parameters, Type result, boolean neverReturns) {}

  private final TranslationUnit unit;
  private final int pointerBits;
  private final Map<Long, CType> types = new HashMap<>();
  private final Map<Type, Type> interned = new HashMap<>();
  private final IdentityHashMap<Type, Type.Pointer> pointers = new IdentityHashMap<>();
  private final Map<Decl, Member> members = new HashMap<>();
  private final Map<Long, List<Decl>> fields = new HashMap<>();
  private final Map<Long, Prototype> prototypes = new HashMap<>();
  private final Map<Type, CType> records = new HashMap<>();
  private boolean hasAllRecords;

  CTypes(TranslationUnit unit) {
    this.unit = unit;
    long target = unit.word(ClangFunction.TARGET, unit.handle());
    pointerBits = unit.integer(ClangFunction.POINTER_WIDTH, target);
    unit.call(ClangFunction.DISPOSE_TARGET, target);
    List.of(Type.BOOL, Type.INT, Type.LONG, Type.VOID, Type.CODE).forEach(this::intern);
  }

  CType of(QualifiedType type) {
    long key = type.unqualified();
    CType known = types.get(key);
    if (known == null) {
      known = translate(type);
      types.put(key, known);
    }
    return known;
  }

  Type.Pointer pointerTo(Type target) {
    return pointers.computeIfAbsent(
        target, _ -> (Type.Pointer) intern(new Type.Pointer(target, pointerBits)));
  }

  Member member(Decl field) {
    Member known = members.get(field);
    if (known == null) {
      Object cursor = unit.cursor(field);
      CType owner = ask(ClangFunction.CURSOR_TYPE, unit.struct(ClangFunction.PARENT, cursor));
      Place.Field step =
          new Place.Field(
              owner.ir() instanceof Type.Aggregate aggregate ? aggregate.name() : "",
              field.name(),
              Math.max(-1, unit.word(ClangFunction.FIELD_OFFSET, cursor)),
              Math.max(0, unit.integer(ClangFunction.FIELD_WIDTH, cursor)));
      known = new Member(step, of(field.type()));
      members.put(field, known);
    }
    return known;
  }

  /** The fields that an initialiser list sets, in order: all but unnamed bit-fields. */
  List<Decl> initializedFields(CType struct) {
    return fields.computeIfAbsent(
        struct.clang().unqualified(),
        _ ->
            unit.fields(struct.clang()).stream()
                .filter(field -> !field.name().isEmpty() || !Type.isScalar(of(field.type()).ir()))
                .toList());
  }

  Prototype prototype(QualifiedType function) {
    return prototypes.computeIfAbsent(function.unqualified(), _ -> readPrototype(function));
  }

  /** The type that a typedef names. */
  CType named(Decl typedef) {
    return ask(ClangFunction.CURSOR_TYPE, unit.cursor(typedef));
  }

  /** The structs and unions that have been met so far. */
  List<CType> records() {
    return List.copyOf(records.values());
  }

  /** Searching is slow, as all of the preamble has to be loaded, but seldom needed. */
  Optional<CType> record(Type.Aggregate type) {
    if (!records.containsKey(type)) {
      meetAllRecords();
    }
    return Optional.ofNullable(records.get(type));
  }

  Optional<Type> recordNamed(String name) {
    meetAllRecords();
    return records.keySet().stream()
        .filter(type -> type instanceof Type.Aggregate(String it, _) && it.equals(name))
        .findFirst();
  }

  private void meetAllRecords() {
    if (!hasAllRecords) {
      hasAllRecords = true;
      meetRecordsIn(unit.root());
    }
  }

  Decl declarationOf(CType record) {
    return new Decl(declaration(unit.type(record.clang()))[1]);
  }

  private void meetRecordsIn(long[] parent) {
    for (long[] cursor : unit.children(parent, 0, Integer.MAX_VALUE)) {
      if ((int) cursor[0] == STRUCT_CURSOR || (int) cursor[0] == UNION_CURSOR) {
        ask(ClangFunction.CURSOR_TYPE, cursor);
        meetRecordsIn(cursor);
      }
    }
  }

  private Prototype readPrototype(QualifiedType function) {
    long[] type = unit.type(function);
    List<Type> parameters = new ArrayList<>();
    int count = unit.integer(ClangFunction.PARAMETER_TYPE_COUNT, (Object) type);
    for (int i = 0; i < count; i++) {
      parameters.add(of(unit.struct(ClangFunction.PARAMETER_TYPE, type, i)).ir());
    }
    return new Prototype(
        List.copyOf(parameters),
        ask(ClangFunction.RESULT_TYPE, type).ir(),
        NEVER_RETURNS.matcher(spell(type)).find());
  }

  private CType translate(QualifiedType qualified) {
    if (qualified.bits() == 0) {
      return plain(Type.INT, qualified);
    }
    long[] type = unit.struct(ClangFunction.CANONICAL_TYPE, (Object) unit.type(qualified));
    int kind = (int) type[0];
    return switch (kind) {
      case BOOL -> plain(Type.BOOL, qualified);
      case FUNCTION, OLD_STYLE_FUNCTION -> plain(Type.CODE, qualified);
      case POINTER, BLOCK_POINTER -> {
        CType target = ask(ClangFunction.POINTEE_TYPE, type);
        yield new CType(
            intern(new Type.Pointer(target.ir(), bits(type))), Form.PLAIN, qualified, target);
      }
      case NULL_POINTER -> plain(new Type.Pointer(Type.VOID, bits(type)), qualified);
      case ENUM -> ask(ClangFunction.ENUM_TYPE, declaration(type));
      case ATOMIC -> {
        CType value = ask(ClangFunction.ATOMIC_VALUE_TYPE, type);
        yield new CType(value.ir(), Form.ATOMIC, qualified, value.inner());
      }
      case ARRAY, OPEN_ARRAY, VARIABLE_ARRAY -> {
        CType element = ask(ClangFunction.ELEMENT_TYPE, type);
        long length = unit.word(ClangFunction.ELEMENT_COUNT, (Object) type);
        Form form = kind == VARIABLE_ARRAY ? Form.VARIABLE_ARRAY : Form.PLAIN;
        yield new CType(intern(new Type.Array(element.ir(), length)), form, qualified, element);
      }
      case RECORD -> record(type, qualified);
      case COMPLEX, VECTOR, EXTENDED_VECTOR ->
          new CType(
              intern(new Type.Aggregate(spell(type), size(type))),
              Form.TUPLE,
              qualified,
              ask(ClangFunction.ELEMENT_TYPE, type));
      default -> plain(builtIn(kind, type), qualified);
    };
  }

  private Type builtIn(int kind, long[] type) {
    if (kind > BOOL && kind <= LAST_SIGNED) {
      return new Type.Int(bits(type), kind > LAST_UNSIGNED);
    }
    if (FLOATING.contains(kind)) {
      return new Type.Floating(bits(type));
    }
    String name = spell(type);
    if (name.matches("(unsigned )?_BitInt\\(\\d+\\)")) {
      return new Type.Int(Integer.parseInt(name.replaceAll("\\D", "")), name.startsWith("_"));
    }
    return name.equals("void") ? Type.VOID : new Type.Aggregate(name, size(type));
  }

  /** Clang names an anonymous record by its position, which must not get into a body. */
  private CType record(long[] type, QualifiedType qualified) {
    long[] declaration = declaration(type);
    boolean union = (int) declaration[0] == UNION_CURSOR;
    String name = spell(type);
    if (name.contains("(")) {
      name =
          unit.fields(qualified).stream()
              .map(Decl::name)
              .collect(Collectors.joining(", ", union ? "union {" : "struct {", "}"));
    }
    long size = new Decl(declaration[1]).isInvalid() ? -1 : size(type);
    Type aggregate = intern(new Type.Aggregate(name, size));
    CType record = new CType(aggregate, union ? Form.UNION : Form.STRUCT, qualified, null);
    records.putIfAbsent(aggregate, record);
    return record;
  }

  private CType plain(Type type, QualifiedType qualified) {
    return new CType(intern(type), Form.PLAIN, qualified, null);
  }

  private Type intern(Type type) {
    return interned.computeIfAbsent(type, _ -> type);
  }

  private CType ask(ClangFunction question, long[] subject) {
    return of(unit.struct(question, (Object) subject));
  }

  private CType of(long[] type) {
    return of(QualifiedType.canonical(type[1]));
  }

  private long[] declaration(long[] type) {
    return unit.struct(ClangFunction.TYPE_DECLARATION, (Object) type);
  }

  private String spell(long[] type) {
    return unit.string(ClangFunction.TYPE_TEXT, (Object) type);
  }

  private long size(long[] type) {
    return Math.max(-1, unit.word(ClangFunction.TYPE_SIZE, (Object) type));
  }

  private int bits(long[] type) {
    return (int) size(type) * Byte.SIZE;
  }
}
