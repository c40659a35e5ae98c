package dev.vigil.workspace.link;

import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.source.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An {@link ObjectFile} as bytes, for the same build of Vigil to read. */
public final class ObjectFormat {
  /** The bytes may have come from another machine. */
  private static final ObjectInputFilter ONLY_DATA =
      ObjectInputFilter.Config.createFilter(
          "dev.vigil.ir.*;dev.vigil.workspace.link.*;dev.vigil.source.Problem;"
              + "dev.vigil.source.Location;java.util.*;"
              + "java.lang.Object;java.lang.Enum;"
              + "java.lang.Number;java.lang.Integer;!*");

  private record Global(Place.Global global, Type type, boolean readOnly, Body initializer)
      implements Serializable {}

  private record Contents(
      Map<String, Function> functions,
      Map<String, Global> globals,
      List<Function> own,
      List<Problem> problems,
      Set<String> mentioned,
      Declared declared)
      implements Serializable {}

  private ObjectFormat() {}

  public static byte[] write(ObjectFile object) {
    Map<String, Global> globals = new HashMap<>();
    object.globals.forEach(
        (symbol, it) ->
            globals.put(
                symbol, new Global(it.global(), it.type(), it.readOnly(), it.initializer().get())));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new Sharing(bytes)) {
      out.writeObject(
          new Contents(
              object.functions,
              globals,
              List.copyOf(object.own),
              List.copyOf(object.problems),
              object.mentioned,
              object.declared));
    } catch (IOException e) {
      System.err.println("vigil: cannot keep the code of " + object.file + ": " + e);
      return new byte[0];
    }
    return bytes.toByteArray();
  }

  /** Empty if the bytes are not whole. */
  public static Optional<ObjectFile> read(Path file, byte[] bytes) {
    Contents contents;
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      in.setObjectInputFilter(ONLY_DATA);
      contents = (Contents) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      return Optional.empty();
    }
    ObjectFile object =
        new ObjectFile(file, contents.own(), contents.problems(), contents.declared());
    contents.functions().forEach((_, function) -> object.add(function, new ArrayDeque<>()));
    contents
        .globals()
        .forEach(
            (symbol, it) ->
                object.add(
                    symbol,
                    new GlobalDefinition(it.global(), it.type(), it.readOnly(), it::initializer),
                    true,
                    new ArrayDeque<>()));
    object.mentioned.addAll(contents.mentioned());
    return Optional.of(object);
  }

  /** Writes equal leaves once. */
  private static final class Sharing extends ObjectOutputStream {
    private final Map<Object, Object> leaves = new HashMap<>();

    Sharing(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) {
      return switch (value) {
        case String _, Span _, Type.Int _ -> leaves.computeIfAbsent(value, _ -> value);
        default -> value;
      };
    }
  }
}
