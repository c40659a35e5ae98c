package dev.vigil.ir.interpreter;

import dev.vigil.ir.Expr;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What lives for the whole run: globals, literals and functions. Each is made on first use. */
final class Statics {
  private final Interpreter interpreter;
  private final Program program;
  private final Host host;
  private final Memory memory;
  private final Map<String, Region> globals = new HashMap<>();
  private final Map<Expr.Text, Value> texts = new HashMap<>();
  private final Map<String, Value> functions = new HashMap<>();
  private final List<Region> toProtect = new ArrayList<>();
  private int initializersRunning;

  Statics(Interpreter interpreter, Program program, Host host, Memory memory) {
    this.interpreter = interpreter;
    this.program = program;
    this.host = host;
    this.memory = memory;
  }

  /** The global at the base of {@code use}. */
  Region global(Place.Global global, Place use) {
    Region known = globals.get(global.symbol());
    if (known != null) {
      return known;
    }
    Optional<GlobalDefinition> definition = program.global(global.symbol());
    if (definition.isPresent()) {
      return define(global, definition.get());
    }
    if (!use.steps().isEmpty()) {
      throw Stop.notModelled(global.name() + " has no definition");
    }
    Value value = host.global(interpreter, global, use.type());
    Region region = allocate(global, use.type());
    memory.store(region.address(), use.type(), value);
    return region;
  }

  Value code(Signature function) {
    return functions.computeIfAbsent(function.symbol(), _ -> memory.newCode(function).pointer());
  }

  Value text(Expr.Text text) {
    return texts.computeIfAbsent(
        text, _ -> literal(text.value(), ((Type.Pointer) text.type()).target()).pointer());
  }

  private Region define(Place.Global global, GlobalDefinition definition) {
    // Known before its initialiser runs, which may take its address.
    Region region = allocate(global, definition.type());
    initializersRunning++;
    try {
      interpreter.initialize(definition.initializer().get());
    } finally {
      initializersRunning--;
    }
    if (definition.readOnly()) {
      toProtect.add(region);
    }
    // One initialiser may serve several globals, as that of a class does.
    while (initializersRunning == 0 && !toProtect.isEmpty()) {
      toProtect.removeLast().protect();
    }
    return region;
  }

  private Region allocate(Place.Global global, Type type) {
    Region region = memory.allocateZeroed(Type.sizeOf(type));
    globals.put(global.symbol(), region);
    return region;
  }

  private Allocation literal(String text, Type target) {
    if (target instanceof Type.Instance string) {
      ManagedObject object = memory.newObject(string);
      object.payload = text;
      return object;
    }
    Type element = target instanceof Type.Array array ? array.element() : target;
    long size = Type.sizeOf(element);
    Region region = memory.allocateZeroed((text.length() + 1L) * size);
    for (int i = 0; i < text.length(); i++) {
      memory.store(region.address() + i * size, element, Value.of(text.charAt(i)));
    }
    region.protect();
    return region;
  }
}
