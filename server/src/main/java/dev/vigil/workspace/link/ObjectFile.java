package dev.vigil.workspace.link;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Program;
import dev.vigil.source.Problem;
import dev.vigil.workspace.link.References.Use;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A C file's code, with all that it reaches in its headers, as plain data that outlives its parse.
 * Immutable once made.
 */
public final class ObjectFile {
  final Path file;
  final Map<String, Function> functions = new HashMap<>();
  final Map<String, GlobalDefinition> globals = new HashMap<>();
  final Map<String, References> references = new HashMap<>();
  final List<Function> own;
  final List<Problem> problems;
  final Declared declared;

  /** What it uses and does not define. */
  final Set<Use> needs = new LinkedHashSet<>();

  /** The symbols that it defines or needs. */
  final Set<String> mentioned = new HashSet<>();

  ObjectFile(Path file, List<Function> own, List<Problem> problems, Declared declared) {
    this.file = file;
    this.own = own;
    this.problems = problems;
    this.declared = declared;
  }

  /** Enough to find what a file needs of others. */
  public static ObjectFile asUser(Path file, Program program) {
    ObjectFile object = new ObjectFile(file, program.functions(), List.of(), new Declared());
    object.read(program, Set.of(), false);
    return object;
  }

  /**
   * All that others may need of a file, and nearly all that its own analysis does.
   *
   * @param names include those of the globals that it defines
   */
  public static ObjectFile asDefiner(Path file, Lowered lowered, Set<String> names) {
    Program program = lowered.program();
    ObjectFile object =
        new ObjectFile(file, program.functions(), lowered.problems(), new Declared());
    object.read(program, names, true);
    object.functions.keySet().forEach(symbol -> object.declared.readFunction(program, symbol));
    object.needs.stream()
        .filter(Use::isFunction)
        .forEach(need -> object.declared.readFunction(program, need.symbol()));
    return object;
  }

  /**
   * Stands in for the parse that this was made from as a definer, but lists no inputs.
   *
   * @param parse is asked for only if this does not suffice
   */
  public Lowered lowered(Supplier<Program> parse) {
    return new Lowered(new DetachedProgram(this, parse, Optional.empty()), problems, Set.of());
  }

  /** Whether it has no contracts, so that the monitors need nothing but this. */
  boolean isPlain() {
    return declared.annotated().isEmpty();
  }

  /** For one that {@link #isPlain}. */
  Program alone() {
    return new DetachedProgram(
        this,
        () -> {
          throw new IllegalStateException("more is asked of " + file + " than was recorded");
        },
        Optional.of(this));
  }

  public Path file() {
    return file;
  }

  public Collection<Function> functions() {
    return functions.values();
  }

  boolean defines(String symbol) {
    return functions.containsKey(symbol) || globals.containsKey(symbol);
  }

  boolean isProgram() {
    return functions.containsKey("main");
  }

  private void read(Program program, Set<String> globalNames, boolean withInitializers) {
    Deque<Use> work = new ArrayDeque<>();
    program.functions().forEach(it -> work.add(new Use(it.symbol(), true, null, null)));
    globalNames.forEach(name -> work.add(new Use(name, false, null, null)));
    while (!work.isEmpty()) {
      Use use = work.remove();
      String symbol = use.symbol();
      if (defines(symbol) || needs.contains(use)) {
        continue;
      }
      mentioned.add(symbol);
      if (use.isFunction()) {
        program.function(symbol).ifPresentOrElse(it -> add(it, work), () -> needs.add(use));
      } else {
        program
            .global(symbol)
            .ifPresentOrElse(it -> add(symbol, it, withInitializers, work), () -> needs.add(use));
      }
    }
    for (Function function : functions.values()) {
      function.body().variables().forEach(it -> declared.readMembers(program, it.type()));
    }
    for (GlobalDefinition global : globals.values()) {
      declared.readMembers(program, global.type());
      declared.readGlobal(program, global.global().name());
    }
    needs.stream()
        .filter(need -> !need.isFunction())
        .forEach(need -> declared.readGlobal(program, need.symbol()));
  }

  void add(Function function, Deque<Use> work) {
    functions.put(function.symbol(), function);
    follow(function.symbol(), function.body(), work);
  }

  void add(String symbol, GlobalDefinition global, boolean withInitializer, Deque<Use> work) {
    if (withInitializer) {
      Body initializer = global.initializer().get();
      globals.put(symbol, detached(global, initializer));
      follow(symbol, initializer, work);
    } else {
      globals.put(symbol, global);
    }
  }

  private void follow(String symbol, Body code, Deque<Use> work) {
    References named = new References(code);
    references.put(symbol, named);
    work.addAll(named.uses);
  }

  private static GlobalDefinition detached(GlobalDefinition global, Body initializer) {
    return new GlobalDefinition(
        global.global(), global.type(), global.readOnly(), () -> initializer);
  }
}
