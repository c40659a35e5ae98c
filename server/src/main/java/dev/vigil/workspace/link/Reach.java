package dev.vigil.workspace.link;

import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.Printer;
import dev.vigil.ir.Program;
import dev.vigil.ir.flow.Components;
import dev.vigil.workspace.cache.Digest;
import dev.vigil.workspace.link.References.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Digests of functions together with all the code that they can reach. */
public final class Reach {
  private record Node(String symbol, boolean isFunction) {}

  private final Program program;
  private final Map<String, Layout> layouts;
  private final Map<Node, List<Node>> successors = new HashMap<>();
  private final Map<Node, String> digests = new HashMap<>();

  /**
   * Headers and frames are not looked at, so digests are comparable only while those are the same.
   *
   * @param layouts of the program's C files, by name
   */
  public Reach(Program program, Map<String, Layout> layouts) {
    this.program = program;
    this.layouts = layouts;
    List<Node> roots = program.functions().stream().map(it -> new Node(it.symbol(), true)).toList();
    for (List<Node> cycle : Components.bottomUp(roots, this::successors)) {
      Set<String> parts = new TreeSet<>();
      for (Node node : cycle) {
        parts.add(describe(node));
        successors(node).stream().map(digests::get).filter(Objects::nonNull).forEach(parts::add);
      }
      String digest = Digest.of(List.copyOf(parts));
      cycle.forEach(node -> digests.put(node, digest));
    }
  }

  /** For one of the program's own. */
  public String of(Function function) {
    return function.symbol() + " " + digests.get(new Node(function.symbol(), true));
  }

  private List<Node> successors(Node node) {
    return successors.computeIfAbsent(
        node,
        _ -> {
          Optional<Body> code =
              node.isFunction()
                  ? program.function(node.symbol()).map(Function::body)
                  : program.global(node.symbol()).map(global -> global.initializer().get());
          return code.stream()
              .flatMap(body -> new References(body).uses.stream())
              .map((Use use) -> new Node(use.symbol(), use.isFunction()))
              .distinct()
              .toList();
        });
  }

  private String describe(Node node) {
    return node.symbol()
        + " "
        + (node.isFunction()
            ? program.function(node.symbol()).map(this::describe).orElse("")
            : program
                .global(node.symbol())
                .map(it -> Printer.print(it.initializer().get()))
                .orElse(""));
  }

  /** The same text is other code where it uses {@code __LINE__} and has moved. */
  private String describe(Function function) {
    String file = function.origin().file();
    Layout layout = layouts.get(file);
    return layout == null
        ? file
        : Digest.of(
            file,
            function.nameSpan().column(),
            layout.bodies().get(function.symbol()),
            Printer.print(function));
  }
}
