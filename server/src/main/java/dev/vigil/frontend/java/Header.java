package dev.vigil.frontend.java;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Declaration.Mark;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.AbstractVariableDeclaration;
import org.eclipse.jdt.internal.compiler.impl.Constant;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeIds;

/**
 * What contracts need to know of a method's declaration. Annotations are read from the text, since
 * they count whether or not their library is on the class path.
 */
record Header(Declaration declaration, List<Mark> marks) {
  private static final Pattern JML_MODIFIER =
      Pattern.compile("/\\*@[\\w\\s]*\\bnon_null\\b[^*]*\\*/");
  private static final Pattern NOT_CODE =
      Pattern.compile("(?s)/\\*.*?\\*/|//[^\\n\\r]*|\"[^\"\\n]*\"|\\([^()]*\\)");
  private static final Pattern TYPE_ARGUMENTS = Pattern.compile("<[^<>]*>");
  private static final Pattern ANNOTATION = Pattern.compile("@(?:\\w+\\.)*(\\w+)");

  /** The libraries that a file names, of those whose annotations mean something else. */
  record Libraries(boolean annotateTypes, boolean validateBeans) {
    static Libraries namedIn(SourceText source) {
      String text = source.text();
      return new Libraries(
          text.contains("jspecify") || text.contains("checkerframework"),
          text.contains("validation.constraints"));
    }
  }

  static Header of(
      AbstractMethodDeclaration method, Symbols symbols, SourceText text, Libraries libraries) {
    MethodBinding binding = method.binding;
    List<Variable> parameters = new ArrayList<>();
    if (!binding.isStatic()) {
      parameters.add(new Variable(0, "this", symbols.type(binding.declaringClass)));
    }
    List<Mark> marks = new ArrayList<>();
    addMarks(text, method.declarationSourceStart, method.sourceStart, Mark.FUNCTION, marks);
    List<AbstractVariableDeclaration> arguments = Jdt.list(method.arguments(true));
    for (int i = 0; i < Math.min(arguments.size(), binding.parameters.length); i++) {
      AbstractVariableDeclaration argument = arguments.get(i);
      int position = parameters.size();
      int from = Math.min(argument.declarationSourceStart, afterDelimiter(text, argument));
      addMarks(text, from, argument.sourceStart, position, marks);
      parameters.add(
          new Variable(position, new String(argument.name), symbols.type(binding.parameters[i])));
    }
    // Bean Validation's says what makes an object valid, not what it can hold.
    marks.removeIf(mark -> libraries.validateBeans() && mark.name().equals("NotNull"));
    if (libraries.annotateTypes()) {
      marks.removeIf(mark -> isOnTypeAlone(mark, parameters));
    }
    return new Header(
        new Declaration(
            text.location(method.sourceStart, method.sourceStart),
            List.copyOf(parameters),
            symbols.type(binding.returnType),
            Member.hasCode(binding) && !binding.isAbstract()),
        List.copyOf(marks));
  }

  /**
   * These libraries annotate types. Before an array's, that is about its elements; and a result is
   * nullable wherever their checkers cannot prove otherwise, whatever its callers know.
   */
  private static boolean isOnTypeAlone(Mark mark, List<Variable> parameters) {
    return mark.position() == Mark.FUNCTION
        ? mark.name().equals("Nullable")
        : parameters.get(mark.position()).type() instanceof Type.Pointer(Type.Array _, _);
  }

  /** The value of a constant field of an integer type. */
  static Optional<String> constant(FieldBinding field) {
    Constant value = field.constant();
    return switch (value.equals(Constant.NotAConstant) ? TypeIds.T_undefined : value.typeID()) {
      case TypeIds.T_boolean -> Optional.of(value.stringValue());
      case TypeIds.T_byte, TypeIds.T_char, TypeIds.T_short, TypeIds.T_int, TypeIds.T_long ->
          Optional.of(Long.toString(value.longValue()));
      default -> Optional.empty();
    };
  }

  private static int afterDelimiter(SourceText text, AbstractVariableDeclaration argument) {
    int at = Math.clamp(argument.declarationSourceStart, 0, text.text().length());
    while (at > 0 && "(,".indexOf(text.text().charAt(at - 1)) < 0) {
      at--;
    }
    return at;
  }

  private static void addMarks(SourceText text, int from, int to, int position, List<Mark> marks) {
    String code = from < 0 || from > to ? "" : text.text().substring(from, to);
    if (code.indexOf('@') < 0) {
      return;
    }
    code = NOT_CODE.matcher(JML_MODIFIER.matcher(code).replaceAll("@non_null ")).replaceAll(" ");
    while (TYPE_ARGUMENTS.matcher(code).find()) {
      code = TYPE_ARGUMENTS.matcher(code).replaceAll(" ");
    }
    ANNOTATION
        .matcher(code)
        .results()
        .map(match -> match.group(1))
        .forEach(name -> marks.add(new Mark(name, position, List.of())));
  }
}
