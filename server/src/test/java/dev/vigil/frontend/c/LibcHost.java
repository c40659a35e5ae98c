package dev.vigil.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Host;
import dev.vigil.ir.interpreter.Interpreter;
import dev.vigil.ir.interpreter.Memory;
import dev.vigil.ir.interpreter.Region;
import dev.vigil.ir.interpreter.Stop;
import dev.vigil.ir.interpreter.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of the C library as the test programs use. What they print is collected. */
final class LibcHost implements Host {
  private static final Type BYTE = new Type.Int(8, false);
  private static final Pattern CONVERSION = Pattern.compile("%(l*)([dusxX%])");

  private final StringBuilder output = new StringBuilder();

  /** A {@code va_list} holds an index into this. */
  private final List<List<Value>> argumentLists = new ArrayList<>();

  /** Lowers and runs a program, and gives what it prints. */
  static String runMain(Path source, List<String> flags, long steps) throws IOException {
    try (CFile file = new CFile(Clang.load(), source, source.getParent(), flags, false)) {
      Lowered lowered = file.parse(Map.of());
      assertThat(lowered.problems()).isEmpty();
      LibcHost host = new LibcHost();
      new Interpreter(lowered.program(), host, steps)
          .call(lowered.program().function("main").orElseThrow(), List.of());
      return host.output.toString();
    }
  }

  @Override
  public Value call(Interpreter run, Signature function, List<Value> arguments, Type result) {
    Memory memory = run.memory();
    long[] words = arguments.stream().mapToLong(Value::asLong).toArray();
    switch (function.name()) {
      case "printf" -> printf(memory, arguments.iterator());
      case "malloc" -> {
        return memory.allocate(words[0]).pointer();
      }
      case "calloc" -> {
        return memory.allocateZeroed(words[0] * words[1]).pointer();
      }
      case "free" -> memory.free(memory.at(arguments.getFirst(), Region.class));
      case "memcpy" -> {
        Type bytes = new Type.Array(BYTE, words[2]);
        memory.store(words[0], bytes, memory.load(words[1], bytes));
      }
      case "memset" -> {
        for (long i = 0; i < words[2]; i++) {
          memory.store(words[0] + i, BYTE, arguments.get(1));
        }
      }
      case "va_start" -> pointAt(memory, words[0], run.variadicArguments());
      case "va_copy" -> pointAt(memory, words[0], remaining(memory, words[1]));
      case "va_end" -> {}
      case "va_arg" -> {
        List<Value> remaining = remaining(memory, words[0]);
        pointAt(memory, words[0], remaining.subList(1, remaining.size()));
        return remaining.getFirst();
      }
      default -> throw Stop.notModelled(function.name() + " has no body");
    }
    return null;
  }

  private void pointAt(Memory memory, long list, List<Value> arguments) {
    memory.store(list, Type.INT, Value.of(argumentLists.size()));
    argumentLists.add(arguments);
  }

  private List<Value> remaining(Memory memory, long list) {
    return argumentLists.get((int) memory.load(list, Type.INT).asLong());
  }

  private void printf(Memory memory, Iterator<Value> arguments) {
    output.append(
        CONVERSION
            .matcher(string(memory, arguments.next()))
            .replaceAll(found -> Matcher.quoteReplacement(convert(found, memory, arguments))));
  }

  private static String convert(MatchResult conversion, Memory memory, Iterator<Value> arguments) {
    String kind = conversion.group(2);
    if (kind.equals("%")) {
      return kind;
    }
    Value value = arguments.next();
    Type.Int type = new Type.Int(conversion.group(1).isEmpty() ? 32 : 64, kind.equals("d"));
    long number = type.normalize(value.asLong());
    return switch (kind) {
      case "s" -> string(memory, value);
      case "u" -> Long.toUnsignedString(number);
      default -> String.format("%" + kind, number);
    };
  }

  /** One char for each byte. */
  private static String string(Memory memory, Value pointer) {
    StringBuilder text = new StringBuilder();
    for (long at = pointer.asLong(); memory.load(at, BYTE).isTrue(); at++) {
      text.append((char) memory.load(at, BYTE).asLong());
    }
    return text.toString();
  }
}
