package dev.vigil.spec;

import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Holds UC-Crux's types, which are LLVM's, against those of the IR. */
record UcCruxTypes(Program program) {
  static final Map<String, Integer> FLOAT_BITS =
      Map.of(
          "HalfFloat", 16,
          "SingleFloat", 32,
          "DoubleFloat", 64,
          "QuadFloat", 128,
          "X86_80Float", 128,
          "DoubleDoubleFloat", 128);

  /** A struct that is spelt out has no name in the IR, so it is only known where it is declared. */
  Type resolve(UcCruxNode type, Type declared) {
    return matches(type, declared) ? declared : parse(type);
  }

  void check(UcCruxNode type, Type declared, String what) {
    if (!matches(type, declared)) {
      throw type.mistake(what + " has type '" + name(declared) + "', which this is not");
    }
  }

  String name(Type type) {
    return TypeNames.of(type, Notation.of(program));
  }

  boolean matches(UcCruxNode type, Type declared) {
    return switch (type.tag()) {
      case "Int" ->
          declared instanceof Type.Int(int bits, _)
              ? List.of(bits, Math.max(bits, Byte.SIZE)).contains(type.contents().count())
              : declared instanceof Type.Nothing && type.contents().count() == Byte.SIZE;
      case "Float" -> parse(type).equals(declared);
      case "Ptr" -> {
        UcCruxNode pointee = type.contents();
        yield declared instanceof Type.Pointer(Type target, _)
            && (pointee.tag().equals("Full")
                ? matches(pointee.contents(), target)
                : isNamed(target, pointee.contents().text()));
      }
      case "OpaquePtr" ->
          declared instanceof Type.Pointer(Type target, _)
              && isNamed(target, type.contents().text());
      case "VoidFuncPtr", "NonVoidFuncPtr" -> declared instanceof Type.Pointer(Type.Code _, _);
      case "Array" -> {
        List<UcCruxNode> parts = type.contents().tuple(2);
        yield declared instanceof Type.Array(Type element, long length)
            && length == parts.getFirst().count()
            && matches(parts.getLast(), element);
      }
      case "UnboundedArray" ->
          declared instanceof Type.Array(Type element, long length)
              && length <= 0
              && matches(type.contents(), element);
      case "Struct" -> hasFields(declared, type.contents().tuple(2).getLast().list());
      default -> throw type.mistake("'" + type.tag() + "' is no type");
    };
  }

  private boolean hasFields(Type declared, List<UcCruxNode> fields) {
    List<Program.Member> members = program.members(declared);
    boolean fits = declared instanceof Type.Aggregate && members.size() == fields.size();
    for (int i = 0; fits && i < fields.size(); i++) {
      fits = matches(fields.get(i), members.get(i).type());
    }
    return fits;
  }

  private boolean isNamed(Type type, String llvmName) {
    return type instanceof Type.Aggregate(String name, _)
        && (name.equals(inC(llvmName))
            || program.typeNamed(withoutTag(llvmName)).filter(type::equals).isPresent());
  }

  private Type parse(UcCruxNode type) {
    return switch (type.tag()) {
      case "Int" -> {
        int bits = type.contents().count();
        if (bits == 0) {
          throw type.mistake("an integer has at least one bit");
        }
        yield new Type.Int(bits, bits > 1);
      }
      case "Float" -> {
        if (!FLOAT_BITS.containsKey(type.contents().text())) {
          throw type.mistake("'" + type.contents().text() + "' is no kind of float");
        }
        yield new Type.Floating(Objects.requireNonNull(FLOAT_BITS.get(type.contents().text())));
      }
      case "Ptr" -> {
        UcCruxNode pointee = type.contents();
        yield Typing.pointerTo(
            pointee.tag().equals("Full") ? parse(pointee.contents()) : named(pointee.contents()));
      }
      case "OpaquePtr" -> Typing.pointerTo(Type.VOID);
      case "VoidFuncPtr", "NonVoidFuncPtr" -> Typing.pointerTo(Type.CODE);
      case "Array" -> {
        List<UcCruxNode> parts = type.contents().tuple(2);
        if (parts.getFirst().count() == 0) {
          throw type.mistake("an array has at least one element");
        }
        yield new Type.Array(parse(parts.getLast()), parts.getFirst().count());
      }
      case "UnboundedArray" -> new Type.Array(parse(type.contents()), -1);
      default ->
          throw type.mistake("a struct that the declaration lacks must be named by an Alias");
    };
  }

  private Type named(UcCruxNode alias) {
    return program
        .typeNamed(inC(alias.text()))
        .or(() -> program.typeNamed(withoutTag(alias.text())))
        .orElseThrow(() -> alias.mistake("there is no type '" + alias.text() + "'"));
  }

  private static String inC(String llvmName) {
    return llvmName.replaceFirst("\\.", " ");
  }

  private static String withoutTag(String llvmName) {
    return llvmName.substring(llvmName.indexOf('.') + 1);
  }
}
