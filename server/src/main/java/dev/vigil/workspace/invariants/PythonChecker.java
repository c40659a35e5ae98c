package dev.vigil.workspace.invariants;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vigil.analysis.invariant.grammar.Checker;
import dev.vigil.source.Resources;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A checker module of Code2Inv, run in a child process that answers one line of JSON at a time. */
final class PythonChecker implements Checker, AutoCloseable {
  private final ObjectMapper json = new ObjectMapper();
  private final Process process;
  private final BufferedReader answers;
  private final Writer questions;
  private final String conditions;
  private final Duration patience;

  /**
   * @param patience how long any one call may take
   */
  PythonChecker(Path conditions, Duration patience) {
    this.conditions = conditions.toString();
    this.patience = patience;
    String python = System.getenv().getOrDefault("PYTHON", "python3");
    try {
      process =
          new ProcessBuilder(python, "-B", "-c", Resources.text("/invariants/checker_driver.py"))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
    } catch (IOException e) {
      throw new Failure("cannot run " + python + "; install it, or name another in $PYTHON");
    }
    answers = process.inputReader(UTF_8);
    questions = process.outputWriter(UTF_8);
  }

  void load(String module, List<Path> folders) {
    var _ = call("import", module, folders.stream().map(Path::toString).toList());
  }

  @Override
  public List<Objection> solve(String candidate) {
    JsonNode checks = call("inv_solver", conditions, candidate);
    if (!checks.isArray() || checks.size() != 3) {
      throw new Failure("inv_solver must return a list of three, but returned " + checks);
    }
    List<Objection> objections = new ArrayList<>();
    for (int i = 0; i < checks.size(); i++) {
      JsonNode check = checks.get(i);
      if (check.isTextual() || (i == 1 && check.isObject())) {
        objections.add(new Rejects(check.isTextual()));
      } else if (!check.isNull()) {
        objections.add(
            switch (i) {
              case 0 -> new MissesStart(state(check));
              case 1 -> new Breaks(state(check.path(0)), state(check.path(1)));
              default -> new AllowsFailure(state(check));
            });
      }
    }
    return objections;
  }

  private static Map<String, String> state(JsonNode values) {
    if (!values.isObject()) {
      throw new Failure("inv_solver must give a state as a dictionary, but gave " + values);
    }
    Map<String, String> state = new LinkedHashMap<>();
    values.properties().forEach(value -> state.put(value.getKey(), value.getValue().asText()));
    return state;
  }

  @Override
  public List<Boolean> evaluate(String candidate, List<Map<String, String>> states) {
    return call("inv_checker", conditions, candidate, states)
        .valueStream()
        .map(JsonNode::asBoolean)
        .toList();
  }

  @Override
  public Set<String> trivial(Collection<String> atoms) {
    return call("is_trivial", conditions, atoms)
        .valueStream()
        .map(JsonNode::asText)
        .collect(Collectors.toSet());
  }

  private JsonNode call(String function, Object... arguments) {
    CompletableFuture<Void> alarm = new CompletableFuture<>();
    var _ =
        alarm
            .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete(
                (_, late) -> {
                  if (late != null) {
                    kill();
                  }
                });
    try {
      questions.write(json.writeValueAsString(List.of(function, arguments)) + "\n");
      questions.flush();
      JsonNode answer = json.readTree(Objects.requireNonNullElse(answers.readLine(), ""));
      if (answer.has("error")) {
        throw new Failure(function + " raised " + answer.get("error").asText());
      }
      if (answer.has("result")) {
        return answer.get("result");
      }
      throw new IOException("no answer");
    } catch (IOException e) {
      throw new Failure(
          alarm.isDone()
              ? "%s did not return within %s s (--timeout)"
                  .formatted(function, patience.toMillis() / 1000.0)
              : "Python ended during " + function);
    } finally {
      alarm.complete(null);
    }
  }

  private void kill() {
    List<ProcessHandle> started = process.descendants().toList();
    process.toHandle().destroyForcibly();
    started.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    kill();
    process.onExit().join();
  }
}
