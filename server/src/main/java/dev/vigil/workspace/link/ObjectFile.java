package dev.vigil.workspace.link;

import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.workspace.link.References.Use;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A C file's code, with all that it reaches in its headers, as plain data that outlives its parse.
 * Immutable once made.
 */
public final class ObjectFile {
  final Path file;
  final Map<String, Function> functions = new HashMap<>();
  final Map<String, GlobalDefinition> globals = new HashMap<>();
  final Map<String, References> references = new HashMap<>();
  final Map<Type, List<Program.Member>> members = new HashMap<>();

  /** What it uses and does not define. */
  final Set<Use> needs = new LinkedHashSet<>();

  ObjectFile(Path file) {
    this.file = file;
  }

  /** Enough to find what a file needs of others. */
  public static ObjectFile asUser(Path file, Program program) {
    ObjectFile object = new ObjectFile(file);
    object.read(program, Set.of(), false);
    return object;
  }

  /**
   * All that others may need of a file.
   *
   * @param names include those of the globals that it defines
   */
  public static ObjectFile asDefiner(Path file, Program program, Set<String> names) {
    ObjectFile object = new ObjectFile(file);
    object.read(program, names, true);
    for (Function function : object.functions.values()) {
      function.body().variables().forEach(variable -> object.readMembers(program, variable.type()));
    }
    object.globals.values().forEach(global -> object.readMembers(program, global.type()));
    return object;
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
      if (use.isFunction()) {
        program.function(symbol).ifPresentOrElse(it -> add(it, work), () -> needs.add(use));
      } else {
        program
            .global(symbol)
            .ifPresentOrElse(it -> add(symbol, it, withInitializers, work), () -> needs.add(use));
      }
    }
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

  /** Code that follows a pointer in a member has a variable of that type too. */
  private void readMembers(Program program, Type type) {
    if (type instanceof Type.Pointer(Type target, _)) {
      readMembers(program, target);
    } else if (type instanceof Type.Array(Type element, _)) {
      readMembers(program, element);
    } else if (type instanceof Type.Aggregate && !members.containsKey(type)) {
      List<Program.Member> own = program.members(type);
      members.put(type, own);
      own.stream()
          .filter(member -> !(member.type() instanceof Type.Pointer))
          .forEach(member -> readMembers(program, member.type()));
    }
  }
}
