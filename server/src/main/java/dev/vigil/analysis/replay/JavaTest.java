package dev.vigil.analysis.replay;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.report.Offers;
import dev.vigil.source.Resources;
import dev.vigil.spec.Notation;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.TypeNames;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a scenario as a Java program, which uses reflection so that nothing is out of reach. */
final class JavaTest {
  private static final Pattern METHOD =
      Pattern.compile("([\\w.$]+)\\.([\\w$]+|<init>)\\(([^()]*)\\)");
  private static final int ATTEMPTS = 100_000;

  private final Scenario scenario;

  private JavaTest(Scenario scenario) {
    this.scenario = scenario;
  }

  /**
   * Empty for a lambda, an initialiser or a method of a local class.
   *
   * @param dependsOnCallees whether what the JDK returns decides, so that it may take many attempts
   */
  static Optional<Offers.Test> of(
      Scenario scenario, TestHeading heading, boolean dependsOnCallees) {
    Matcher method = METHOD.matcher(scenario.function.symbol());
    if (!method.matches()) {
      return Optional.empty();
    }
    String owner = method.group(1);
    String function = scenario.function.name();
    String classes = function.substring(0, Math.max(0, function.lastIndexOf('.')));
    String inPackage = owner.substring(0, Math.max(0, owner.length() - classes.length() - 1));
    String name =
        (classes + "_" + method.group(2) + "_" + heading.finding().line()).replaceAll("\\W+", "_")
            + "_Test";
    StringBuilder settings = new StringBuilder();
    JavaTest test = new JavaTest(scenario);
    scenario.settings().stream()
        .flatMap(setting -> test.statement(setting).stream())
        .forEach(line -> settings.append("    ").append(line).append('\n'));
    String text =
        heading.comment(
                "Run its main method with the project's classes on the class path."
                    + (dependsOnCallees
                        ? "\nThe path depends on what library calls return, so it is tried many times."
                        : ""))
            + (inPackage.isEmpty() ? "" : "package " + inPackage + ";\n")
            + Resources.text("/replay/Test.java.template")
                .formatted(
                    name,
                    dependsOnCallees ? ATTEMPTS : 1,
                    scenario.function.body().parameterCount(),
                    settings,
                    owner,
                    method.group(2),
                    method.group(3));
    return Optional.of(new Offers.Test(heading.finding(), name + ".java", text));
  }

  private Optional<String> statement(Scenario.Setting setting) {
    String value = literal(setting);
    return switch (setting.place()) {
      case SpecExpr.Parameter _ -> read(setting.place()).map(it -> it + " = " + value + ";");
      case SpecExpr.Index(SpecExpr array, SpecExpr.Literal(long index)) ->
          read(array).map(it -> "Array.set(%s, %d, %s);".formatted(it, index, value));
      case SpecExpr.Deref(SpecExpr.Member(SpecExpr object, String ghost))
          when ghost.equals("size") ->
          read(object).map(it -> "grow(%s, %d);".formatted(it, (int) setting.value()));
      default -> field(setting.place(), ".set(%s, " + value + ");");
    };
  }

  private Optional<String> read(SpecExpr place) {
    return switch (place) {
      case SpecExpr.Parameter(int position) -> Optional.of("arguments[" + position + "]");
      case SpecExpr.Index(SpecExpr array, SpecExpr.Literal(long index)) ->
          read(array).map(it -> "Array.get(%s, %d)".formatted(it, index));
      default -> field(place, ".get(%s)");
    };
  }

  /** {@code access} has a place for the object. */
  private Optional<String> field(SpecExpr place, String access) {
    if (place instanceof SpecExpr.Field(SpecExpr object, String name)) {
      return Optional.ofNullable(scenario.typing.member(object, name))
          .map(member -> field(((Place.Field) member.steps().getFirst()).owner(), name))
          .flatMap(field -> read(object).map(it -> field + access.formatted(it)));
    }
    if (place instanceof SpecExpr.Global(String name)) {
      return scenario
          .program
          .globalNamed(name)
          .map(found -> (Place.Global) found.base())
          .map(it -> field(it.symbol().substring(0, it.symbol().lastIndexOf('.')), it.name()))
          .map(it -> it + access.formatted("null"));
    }
    return Optional.empty();
  }

  private static String field(String owner, String name) {
    return "field(\"%s\", \"%s\")".formatted(owner, name);
  }

  private static String literal(Scenario.Setting setting) {
    long bits = setting.value();
    String type = TypeNames.of(setting.type(), Notation.JML);
    return switch (setting.type()) {
      case Type.Int integer when integer.equals(Type.BOOL) -> String.valueOf(bits != 0);
      case Type.Int integer when integer.bits() == Long.SIZE -> bits + "L";
      case Type.Int integer when integer.equals(Type.INT) -> String.valueOf((int) bits);
      case Type.Int integer -> "(" + type + ") " + integer.normalize(bits);
      case Type.Floating(int width) when width == Float.SIZE ->
          "Float.intBitsToFloat(" + (int) bits + ")";
      case Type.Floating _ -> "Double.longBitsToDouble(" + bits + "L)";
      default -> bits == 0 ? "null" : "make(\"%s\", %d)".formatted(type, setting.length());
    };
  }
}
