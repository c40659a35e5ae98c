package dev.vigil.analysis.replay;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Block;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Declaration;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Floats;
import dev.vigil.report.Offers;
import dev.vigil.spec.Contract;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.Notation;
import dev.vigil.spec.Shipped;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.SpecPrinter;
import dev.vigil.spec.Specs;
import dev.vigil.spec.TypeNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes a scenario as a C program. It includes the source, so that static functions can be called,
 * and stands in for all that the source leaves to other files, so that it links by itself.
 */
final class CTest {
  private final Scenario scenario;
  private final Contracts contracts;
  private final List<Scenario.Reply> replies;
  private final List<String> names;
  private final Map<String, Signature> callees = new TreeMap<>();
  private final Map<String, Place.Global> globals = new TreeMap<>();
  private final StringBuilder text = new StringBuilder();

  CTest(Scenario scenario, Contracts contracts, List<Scenario.Reply> replies) {
    this.scenario = scenario;
    this.contracts = contracts;
    this.replies = replies;
    this.names =
        scenario.function.body().parameters().stream()
            .map(it -> "arg_" + (it.name().isEmpty() ? it.index() : it.name()))
            .toList();
    scenario.program.functions().stream()
        .flatMap(function -> function.body().blocks().stream())
        .forEach(this::noteUses);
  }

  Offers.Test write(TestHeading heading) {
    String name = scenario.function.name();
    String file =
        "%s_%s_%d_test.c"
            .formatted(
                heading.sourceName().replaceFirst("\\.\\w+$", ""), name, heading.finding().line());
    text.append(
        heading.comment(
            "Build it with the flags of that file and -fsanitize=address,undefined, and run it.\n"
                + "A read of unwritten memory shows under valgrind, or clang's -fsanitize=memory."));
    text.append(
        "#define main vigil_main\n#include \"%s\"\n#undef main\n".formatted(heading.sourceName()));
    callees.values().forEach(this::standIn);
    globals.values().forEach(this::define);
    text.append("\nstatic long vigil_nothing(void) { return 0; }\n");
    text.append("\nint main(void) {\n  (void) vigil_nothing;\n");
    scenario.settings().forEach(this::set);
    String arguments =
        scenario.function.body().parameters().stream()
            .map(
                it ->
                    (it.type() instanceof Type.Pointer ? "(void *) " : "") + names.get(it.index()))
            .collect(Collectors.joining(", "));
    String call = (name.equals("main") ? "vigil_main" : name) + "(" + arguments + ")";
    // A compiler drops the check of a value that nothing uses.
    text.append(
        scenario.function.body().result() instanceof Type.Nothing
            ? "  %s;\n".formatted(call)
            : "  __auto_type result = %s;\n  (void) result;\n".formatted(call));
    return new Offers.Test(heading.finding(), file, text.append("  return 0;\n}\n").toString());
  }

  private void noteUses(Block block) {
    for (Instruction instruction : block.instructions()) {
      switch (instruction) {
        case Instruction.Call(_, Callee.Direct(Signature callee), _, _) -> note(callee);
        case Instruction.Load load -> note(load.place());
        case Instruction.Store store -> note(store.place());
        default -> {}
      }
      Operands.forEach(instruction, this::note);
    }
    Operands.forEach(block.terminator(), this::note);
  }

  private void note(Expr expr) {
    switch (expr) {
      case Expr.FunctionAddress address -> note(address.function());
      case Expr.AddressOf address -> note(address.place());
      default -> {}
    }
  }

  private void note(Signature callee) {
    if (!callee.symbol().startsWith("__builtin_")
        && scenario.program.declarations(callee.symbol()).stream()
            .noneMatch(Declaration::isDefinition)) {
      callees.put(callee.name(), callee);
    }
  }

  private void note(Place place) {
    if (place.base() instanceof Place.Global global && global.linkage() == Linkage.EXTERNAL) {
      globals.put(global.name(), global);
    }
  }

  /** The label links it in place of the function, whatever that one's prototype is. */
  private void standIn(Signature callee) {
    List<Scenario.Reply> own =
        replies.stream().filter(it -> it.callee().equals(callee.name())).toList();
    Optional<Contract> contract =
        contracts.forCall(callee, callee.parameters().size()).map(Specs.Match::contract);
    boolean isLibrary =
        contract.filter(Shipped::isOfCLibrary).isPresent()
            || scenario.program.declarations(callee.symbol()).stream()
                .anyMatch(it -> it.location().file().startsWith("/usr/include/"));
    if (isLibrary && (own.isEmpty() || !contract.filter(CTest::onlyReturns).isPresent())) {
      return;
    }
    Type type = own.isEmpty() ? Type.LONG : own.getFirst().type();
    String result =
        type instanceof Type.Pointer ? "void *" : typeName(Type.isScalar(type) ? type : Type.LONG);
    boolean tests = contract.filter(it -> !isLibrary && isTest(it)).isPresent();
    String head =
        "%s vigil_%s(%s)"
            .formatted(
                result,
                callee.name(),
                tests && !callee.parameters().isEmpty() ? "int holds" : "void");
    text.append("\n%s __asm__(\"%s\");\n%s {\n".formatted(head, callee.name(), head));
    if (tests) {
      text.append(callee.parameters().isEmpty() ? "  " : "  if (!holds) ")
          .append("__builtin_abort();\n");
    }
    if (!own.isEmpty() && Type.isScalar(type)) {
      text.append("  static int calls;\n  switch (calls++) {\n");
      for (int i = 0; i < own.size(); i++) {
        String value = literal(type, own.get(i).value(), "4096, 1");
        text.append("  case %d: return %s;\n".formatted(i, value));
      }
      text.append("  }\n");
    }
    text.append("  return 0;\n}\n");
  }

  private static boolean onlyReturns(Contract contract) {
    List<SpecExpr> assigns = contract.assigns();
    return assigns != null && assigns.stream().allMatch(SpecExpr.GlobalAddress.class::isInstance);
  }

  private static boolean isTest(Contract contract) {
    return contract.effects().anyMatch(it -> it.kind().equals(Optional.of(EffectKind.ASSERTION)));
  }

  /** The C library's own, such as {@code stderr}, are left to it. */
  private void define(Place.Global global) {
    if (scenario.program.global(global.symbol()).isEmpty()
        && !global.name().matches("std(in|out|err)|opt(arg|ind|err|opt)|environ|_.*")) {
      boolean isOpen =
          scenario
              .program
              .globalNamed(global.name())
              .filter(it -> Type.sizeOf(it.type()) < 0)
              .isPresent();
      String size = isOpen ? "4096" : "sizeof " + global.name();
      text.append(
          "\n_Alignas(64) char vigil_%s[%s] __asm__(\"%s\");\n"
              .formatted(global.name(), size, global.name()));
    }
  }

  private void set(Scenario.Setting setting) {
    String place = SpecPrinter.print(setting.place(), Notation.ACSL, names);
    String type = typeName(setting.type());
    long stride =
        setting.type() instanceof Type.Pointer(Type target, _) ? World.strideOf(target) : 1;
    String value = literal(setting.type(), setting.value(), setting.length() + ", " + stride);
    String target =
        switch (setting.place()) {
          case SpecExpr.Parameter _ -> type + (type.endsWith("*") ? "" : " ") + place;
          case SpecExpr.Deref _, SpecExpr.Index _ -> "*(%s *) &%s".formatted(type, place);
          default -> place;
        };
    if (!setting.place().contains(SpecExpr.Member.class::isInstance)) {
      text.append("  %s = %s;\n".formatted(target, value));
    }
    if (setting.isObject() && setting.text() > 0) {
      text.append(
          "  __builtin_memset((void *) %s, 'a', %d);\n".formatted(place, setting.text() * stride));
    }
  }

  private static String typeName(Type type) {
    String name = TypeNames.of(type, Notation.ACSL);
    return type instanceof Type.Pointer && name.matches(".*[\\[{].*") ? "void *" : name;
  }

  private static String literal(Type type, long bits, String dimensions) {
    return switch (type) {
      case Type.Pointer(Type.Code _, _) when bits != 0 -> "(void *) vigil_nothing";
      case Type.Pointer _ -> bits == 0 ? "0" : "__builtin_calloc(" + dimensions + ")";
      case Type.Int integer when integer.signed() && integer.normalize(bits) == Long.MIN_VALUE ->
          "-" + Long.MAX_VALUE + " - 1";
      case Type.Int integer ->
          Arithmetic.exact(integer, integer.normalize(bits)) + (integer.signed() ? "" : "u");
      case Type.Floating floating -> {
        double real = Floats.decode(floating, bits);
        yield Double.isFinite(real)
            ? Double.toString(real)
            : Double.isNaN(real) ? "0.0 / 0.0" : Math.signum(real) + " / 0.0";
      }
      default -> "{0}";
    };
  }
}
