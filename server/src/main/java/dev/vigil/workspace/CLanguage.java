package dev.vigil.workspace;

import dev.vigil.frontend.Lowered;
import dev.vigil.frontend.c.CFile;
import dev.vigil.frontend.c.Clang;
import dev.vigil.ir.Program;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.workspace.c.CProject;
import dev.vigil.workspace.c.CompileCommand;
import dev.vigil.workspace.c.SearchPath;
import dev.vigil.workspace.engine.Event;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins a project's compile commands to the C front end.
 *
 * @param flags the user's own, for every file
 * @param events is told while clang is at work
 */
public record CLanguage(
    Supplier<Clang> clang, CProject project, List<String> flags, Consumer<Event> events)
    implements Language {
  @Override
  public Unit open(Path file, List<Path> dependents) {
    CompileCommand command =
        project.command(dependents.isEmpty() ? file : dependents.getFirst(), flags);
    return new Unit() {
      private @Nullable CUnit parsed;

      @Override
      public Lowered parse(Map<Path, String> unsaved, Cancellation cancellation)
          throws IOException {
        if (parsed == null) {
          parsed = unit(file, command, true);
        }
        Lowered lowered = withHint(parsed.parse(unsaved), file, command);
        return withSearchPath(lowered, file, command, parsed.searched());
      }

      @Override
      public void close() {
        if (parsed != null) {
          parsed.close();
        }
      }
    };
  }

  @Override
  public <T> T lower(Path file, Function<Lowered, T> use) throws IOException {
    return lower(file, Map.of(), use);
  }

  public <T> T lower(Path file, Map<Path, String> unsaved, Function<Lowered, T> use) {
    return lowerNotingMisses(file, unsaved, (lowered, _) -> use.apply(lowered));
  }

  CompileCommand command(Path file) {
    return project.command(file, flags);
  }

  /**
   * @param use also gets {@link CUnit#missed}
   */
  <T> T lowerNotingMisses(
      Path file, Map<Path, String> unsaved, BiFunction<Lowered, List<List<String>>, T> use) {
    CompileCommand command = command(file);
    try (CUnit parsed = unit(file, command, false)) {
      return use.apply(withHint(parsed.parse(unsaved), file, command), parsed.missed());
    }
  }

  /** Gives {@code use} a program that is parsed when it is first asked for. */
  <T> T lowerIfAsked(Path file, Function<Supplier<Program>, T> use) {
    final class Lazy implements Supplier<Program> {
      @Nullable CUnit parsed;
      @Nullable Program program;

      @Override
      public Program get() {
        if (program == null) {
          parsed = unit(file, command(file), false);
          program = parsed.parse(Map.of()).program();
        }
        return program;
      }
    }
    Lazy lazy = new Lazy();
    try {
      return use.apply(lazy);
    } finally {
      Optional.ofNullable(lazy.parsed).ifPresent(CUnit::close);
    }
  }

  private CUnit unit(Path file, CompileCommand command, boolean editable) {
    return new CUnit(
        project,
        file,
        command.arguments(),
        arguments -> new CFile(clang.get(), file, command.directory(), arguments, editable),
        events);
  }

  @Override
  public void changedOnDisk(Set<Path> inputs) {
    project.forgetHeaders();
  }

  @Override
  public Set<Path> projectFiles(Path file) {
    return project.command(file, flags).inputs();
  }

  @Override
  public List<Problem> errors(Path file) {
    return project.command(file, flags).problems();
  }

  @Override
  public List<Problem> notes(Path file) {
    return project.note(file).stream().toList();
  }

  /** Guessed flags are worth a word only when they evidently failed. */
  private static Lowered withHint(Lowered lowered, Path file, CompileCommand command) {
    if (command.hint().isEmpty() || CUnit.missingHeaders(lowered).isEmpty()) {
      return lowered;
    }
    List<Problem> problems = new ArrayList<>(lowered.problems());
    problems.add(1, new Problem(Location.at(file.toString(), 1, 1), command.hint().get()));
    return new Lowered(lowered.program(), problems, lowered.inputs());
  }

  /** Adds the places where a new header would change what is included. */
  private static Lowered withSearchPath(
      Lowered lowered, Path file, CompileCommand command, List<Path> searched) {
    Set<Path> inputs = new HashSet<>(lowered.inputs());
    inputs.addAll(searched);
    Set<Path> folders = new HashSet<>(SearchPath.named(command.arguments(), command.directory()));
    folders.add(file.resolveSibling("").toAbsolutePath());
    lowered
        .problems()
        .forEach(problem -> folders.add(Path.of(problem.location().file()).resolveSibling("")));
    for (Path folder : folders) {
      inputs.add(folder);
      for (String header : CUnit.missingHeaders(lowered)) {
        try {
          inputs.add(folder.resolve(header).normalize());
        } catch (InvalidPathException e) {
          // No such file can ever appear.
        }
      }
    }
    return new Lowered(lowered.program(), lowered.problems(), inputs);
  }
}
