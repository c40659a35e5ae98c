package dev.vigil.workspace.link;

import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.workspace.link.References.Use;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  private ObjectFile(Path file) {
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
      if (functions.containsKey(symbol) || globals.containsKey(symbol) || needs.contains(use)) {
        continue;
      }
      Optional<Body> code = Optional.empty();
      if (use.isFunction()) {
        Optional<Function> function = program.function(symbol);
        function.ifPresentOrElse(it -> functions.put(symbol, it), () -> needs.add(use));
        code = function.map(Function::body);
      } else if (program.global(symbol).orElse(null) instanceof GlobalDefinition global) {
        code = withInitializers ? Optional.of(global.initializer().get()) : code;
        globals.put(symbol, code.map(body -> detached(global, body)).orElse(global));
      } else {
        needs.add(use);
      }
      if (code.isPresent()) {
        References named = new References(code.get());
        references.put(symbol, named);
        work.addAll(named.uses);
      }
    }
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
