package dev.vigil.analysis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.Tool;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.SpecParser;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A random function that is called safe must not fail under gcc's sanitizers or on the JVM, on any
 * of 720 inputs that meets its preconditions. For a long run, give {@code -Dsafety.seeds=1-100}.
 */
class SafeVerdictsTest {
  private static final int FUNCTIONS = 24;
  private static final String DRIVER =
      """
      #include <stdio.h>
      #include <sys/wait.h>
      #include <unistd.h>
      static void try(const char *name, int (*f)(int, int, int *), const int (*inputs)[4], int n) {
        if (fork() == 0) {
          for (int i = 0; i < n; i++) {
            int length = inputs[i][2], *p = length < 0 ? 0 : malloc(length * sizeof *p);
            for (int j = 0; j < length; j++) p[j] = inputs[i][3];
            f(inputs[i][0], inputs[i][1], p);
          }
          _exit(0);
        }
        int status;
        wait(&status);
        if (status) dprintf(1, "%s fails\\n", name);
      }
      """;

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  static IntStream seeds() {
    String[] range = System.getProperty("safety.seeds", "1-2").split("-", 2);
    return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void underSanitizers(int seed) throws Exception {
    Project project = new Project(folder);
    project.write("generated.c", FaultyProgram.generate(seed, FUNCTIONS, false));
    StringBuilder driver =
        new StringBuilder("#include \"generated.c\"\n" + DRIVER + "int main() {\n");
    promises("generated.c")
        .forEach(
            (name, inputs) ->
                driver.append(
                    "{ static const int in[][4] = {%s}; try(\"%s\", %s, in, %d); }\n"
                        .formatted(table(inputs), name, name, inputs.size())));
    project.write("driver.c", driver + "}\n");
    Tool.compileWithSanitizers(folder, "driver.c");
    assertThat(
            Tool.run(folder, "./program").output().lines().filter(it -> it.matches("f\\d+ fails")))
        .as("in %s", folder)
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onTheJvm(int seed) throws Exception {
    Path source =
        new Project(folder).write("Generated.java", FaultyProgram.generate(seed, FUNCTIONS, true));
    Map<String, List<Inputs>> promises = promises("Generated.java");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    List<String> failures = new ArrayList<>();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      loader.setDefaultAssertionStatus(true);
      for (Map.Entry<String, List<Inputs>> promise : promises.entrySet()) {
        Method method =
            loader
                .loadClass("Generated")
                .getMethod(promise.getKey(), int.class, int.class, int[].class);
        for (Inputs inputs : promise.getValue()) {
          try {
            method.invoke(null, inputs.a(), inputs.b(), array(inputs));
          } catch (InvocationTargetException e) {
            failures.add(promise.getKey() + " " + inputs + " " + e.getCause());
            break;
          }
        }
      }
    }
    assertThat(failures).as("in %s", folder).isEmpty();
  }

  /** For each function that is called safe, the inputs on which it is. */
  private Map<String, List<Inputs>> promises(String file) {
    Map<String, List<Inputs>> promises = new LinkedHashMap<>();
    Run run = Run.json(folder, "--only", "safety", "--no-cache", file);
    for (JsonNode function : run.list("functions").toList()) {
      String name = function.get("name").asText().replace("Generated.", "");
      String clauses =
          function
              .path("preconditions")
              .valueStream()
              .map(it -> "requires " + it.asText() + ";")
              .collect(Collectors.joining());
      SpecParser.Parsed parsed =
          SpecParser.fragment("", "f(a, b, p) {" + inJava(file, clauses) + "}");
      if (function.get("verdict").asText().matches("safe(-if)?")
          && name.matches("f\\d+")
          && parsed.problems().isEmpty()) {
        List<SpecExpr> requires =
            parsed.specs().getFirst().contract().behaviors().getFirst().requires();
        List<Inputs> admitted = Inputs.all().stream().filter(it -> meet(it, requires)).toList();
        if (!admitted.isEmpty()) {
          promises.put(name, admitted);
        }
      }
    }
    assertThat(promises).as("functions that are called safe in %s", folder).hasSizeGreaterThan(2);
    return promises;
  }

  /** A spec file's {@code char} is that of C. */
  private static String inJava(String file, String clauses) {
    return file.endsWith(".java") ? clauses.replace("(char)", "(unsigned short)") : clauses;
  }

  private static boolean meet(Inputs inputs, List<SpecExpr> requires) {
    try {
      return requires.stream().allMatch(inputs::meet);
    } catch (Inputs.Undecided _) {
      return false;
    }
  }

  private static String table(List<Inputs> inputs) {
    return inputs.stream()
        .map(it -> "{%d, %d, %d, %d}".formatted(it.a(), it.b(), it.length(), it.element()))
        .collect(Collectors.joining(", "));
  }

  private static int @Nullable [] array(Inputs inputs) {
    if (inputs.length() < 0) {
      return null;
    }
    int[] array = new int[inputs.length()];
    Arrays.fill(array, inputs.element());
    return array;
  }
}
