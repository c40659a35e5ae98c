package dev.vigil.frontend.java;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.LocalDeclaration;
import org.eclipse.jdt.internal.compiler.ast.Location;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.impl.Constant;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ProblemMethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ProblemReasons;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.Scope;
import org.eclipse.jdt.internal.compiler.parser.Parser;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;
import org.eclipse.jdt.internal.compiler.problem.ProblemReporter;
import org.jspecify.annotations.Nullable;

/** JDT's settings, and its conventions for what is absent. */
final class Jdt {
  private Jdt() {}

  static long version(int level) {
    return CompilerOptions.versionToJdkLevel(versionName(level));
  }

  private static String versionName(int level) {
    return level <= 8 ? "1.8" : String.valueOf(Math.min(level, SourceSet.LATEST_LEVEL));
  }

  /** Reports errors alone, goes on after each, and recovers statements. */
  static ProblemReporter reporter(int level) {
    Map<String, String> settings = new CompilerOptions().getMap();
    settings.replaceAll(
        (_, value) ->
            CompilerOptions.WARNING.equals(value) || CompilerOptions.INFO.equals(value)
                ? CompilerOptions.IGNORE
                : value);
    settings.put(CompilerOptions.OPTION_Source, versionName(level));
    settings.put(CompilerOptions.OPTION_Compliance, versionName(level));
    settings.put(CompilerOptions.OPTION_TargetPlatform, versionName(level));
    CompilerOptions options = new CompilerOptions(settings);
    options.performMethodsFullRecovery = true;
    options.performStatementsRecovery = true;
    return new ProblemReporter(
        DefaultErrorHandlingPolicies.proceedWithAllProblems(),
        options,
        new DefaultProblemFactory(Locale.ENGLISH)) {
      // Would blame whichever file first touches a class that a library needs and lacks.
      @Override
      public void isClassPathCorrect(
          char[][] name,
          CompilationUnitDeclaration unit,
          Location location,
          boolean implicitAnnotationUse,
          ReferenceBinding requestingType) {}

      @Override
      public void invalidMethod(MessageSend call, MethodBinding method, Scope scope) {
        if (!(method instanceof ProblemMethodBinding problem)
            || problem.problemId() != ProblemReasons.NotFound
            || Overloads.byErasure(call, problem.closestMatch).isEmpty()) {
          super.invalidMethod(call, method, scope);
        }
      }
    };
  }

  /** For one use, as a parser remembers positions and errors from the last. */
  static Parser parser(ProblemReporter reporter) {
    return new Parser(reporter, true) {
      @Override
      protected int resumeOnSyntaxError() {
        compilationUnit.bits |= ASTNode.HasSyntaxErrors;
        return super.resumeOnSyntaxError();
      }

      @Override
      protected FieldDeclaration createFieldDeclaration(char[] name, int start, int end) {
        return new BoundedConstants.Field(name, start, end);
      }

      @Override
      protected LocalDeclaration createLocalDeclaration(char[] name, int start, int end) {
        return new BoundedConstants.Local(name, start, end);
      }
    };
  }

  /** Whether a tree may be a guess. Recovery can change it without any error being reported. */
  static boolean isBroken(CompilationUnitDeclaration unit) {
    return (unit.bits & ASTNode.HasSyntaxErrors) != 0 || unit.compilationResult.hasErrors();
  }

  static <T> List<T> list(T @Nullable [] nodes) {
    return nodes == null ? List.of() : Arrays.asList(nodes);
  }

  static boolean isValid(@Nullable Binding binding) {
    return binding != null && binding.isValidBinding();
  }

  @SuppressWarnings("ReferenceEquality") // The marker is a NaN, and real constants can be one too.
  static boolean isConstant(@Nullable Constant constant) {
    return constant != null && constant != Constant.NotAConstant;
  }

  static String dotted(char[][] name) {
    return CharOperation.toString(name);
  }

  static char[][] compound(String name) {
    return CharOperation.splitOn('.', name.toCharArray());
  }
}
