package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.not;

import dev.vigil.analysis.invariant.code.Flow.Node;
import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.flow.ClassInitialization;
import dev.vigil.smt.integer.Formula;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.Notation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the {@link Flow} of one function. It holds what the copies of inlined callees share. */
public final class FlowBuilder {
  final Program program;
  final Contracts contracts;
  final Symbols symbols = new Symbols();
  final Flow.Reading reading;
  final Operations operations;
  final boolean managed;

  /** Whether there is something to prove, which is worth products and larger callees. */
  final boolean thorough;

  final List<Object> dependencies = new ArrayList<>();
  final Set<String> consulted = new HashSet<>();

  private final List<Node> nodes = new ArrayList<>();
  private final List<Flow.Goal> goals = new ArrayList<>();
  private final Set<String> startedClasses = new HashSet<>();
  private final Map<String, Set<Place>> assignedByClass = new HashMap<>();
  private Node current;
  private int calls;

  private FlowBuilder(
      Program program, Contracts contracts, Flow.Reading reading, boolean thorough) {
    this.program = program;
    this.contracts = contracts;
    this.reading = reading;
    this.thorough = thorough;
    this.managed = Notation.of(program) == Notation.JML;
    this.operations = new Operations(symbols, reading, thorough, this::assume);
    this.current = node(newNode());
  }

  /**
   * Translates a function.
   *
   * @param function one that is instrumented, and has no opaque instruction
   */
  public static Flow build(
      Function function, Program program, Contracts contracts, Flow.Reading reading) {
    boolean thorough = !Calls.assertions(function.body(), contracts).isEmpty();
    FlowBuilder builder = new FlowBuilder(program, contracts, reading, thorough);
    if (builder.managed) {
      builder.startedClasses.addAll(
          builder.classes().lineageOf(ClassInitialization.ownerOf(function.symbol())));
    }
    Copy copy = new Copy(builder, function.body(), null);
    copy.receiveInputs(contracts.own(function).orElse(null));
    copy.translate(Node.NONE, Node.NONE, null);
    if (function.name().equals("main")) {
      builder.initialiseGlobals();
    }
    return new Flow(
        builder.nodes,
        builder.symbols,
        builder.goals,
        builder.managed,
        builder.dependencies,
        builder.consulted,
        builder.operations.mayOverflow());
  }

  private void initialiseGlobals() {
    for (Formula slot : symbols.slots()) {
      Cell cell = symbols.describe(slot).cell();
      Formula value = cell == null ? null : initialValue(cell, false);
      if (value != null) {
        node(0).actions.addFirst(new Flow.Assign(Map.of(slot, value)));
      }
    }
  }

  /** That of a global integer, if it is defined here with a constant or with nothing. */
  @Nullable Formula initialValue(Cell cell, boolean onlyIfReadOnly) {
    if (!(cell.base() instanceof Place.Global global && cell.type() instanceof Type.Int type)) {
      return null;
    }
    consulted.add(global.symbol());
    GlobalDefinition definition = program.global(global.symbol()).orElse(null);
    if (definition == null
        || !definition.type().equals(type)
        || (onlyIfReadOnly && !definition.readOnly())) {
      return null;
    }
    Body initializer = definition.initializer().get();
    dependencies.add(initializer);
    List<Instruction> stores = initializer.blocks().getFirst().instructions();
    if (initializer.blocks().size() > 1 || stores.size() > 1) {
      return null;
    }
    if (stores.isEmpty()) {
      return managed ? null : number(0);
    }
    return stores.getFirst() instanceof Instruction.Store(_, Expr.Constant constant, _)
        ? number(Arithmetic.exact(type, constant.value()))
        : null;
  }

  /** The static fields that change if an instruction is the first use of a class. */
  Set<Place> assignedBefore(Instruction instruction) {
    String owner = managed ? ClassInitialization.classUsedBy(instruction) : null;
    if (owner == null) {
      return Set.of();
    }
    Set<Place> assigned =
        assignedByClass.computeIfAbsent(
            owner, _ -> classes().effectOf(owner, startedClasses).assigned());
    if (!assigned.isEmpty()) {
      dependencies.add(List.of(owner, assigned));
    }
    return assigned;
  }

  private ClassInitialization classes() {
    return new ClassInitialization(
        symbol -> {
          consulted.add(symbol);
          return program.function(symbol).map(Function::body);
        },
        global -> program.global(global.symbol()).map(GlobalDefinition::type));
  }

  int nextCall() {
    return calls++;
  }

  int size() {
    return nodes.size();
  }

  int newNode() {
    nodes.add(new Node());
    return nodes.size() - 1;
  }

  Node node(int index) {
    return nodes.get(index);
  }

  void enter(int node) {
    current = node(node);
  }

  void add(Flow.Action action) {
    current.actions.add(action);
  }

  void assume(Formula condition) {
    if (!condition.isTrue()) {
      add(new Flow.Assume(condition));
    }
  }

  /** Says that a real run may not get beyond this point. */
  void mayStop() {
    current.mayStop = true;
  }

  /** To no node, it is the end of the run. */
  void edge(Formula condition, int target, @Nullable Span span) {
    if (target != Node.NONE && !condition.isFalse()) {
      current.edges.add(new Flow.Edge(condition, target, span));
    }
  }

  /** Goes on in a new node where the condition holds, and else goes to the target. */
  void require(Formula condition, int otherwise, @Nullable Span span) {
    if (otherwise == Node.NONE) {
      assume(condition);
      return;
    }
    int next = newNode();
    edge(condition, next, span);
    edge(not(condition), otherwise, span);
    enter(next);
  }

  /** A node in which the goal has failed, and from which the run goes to the target. */
  int failure(Flow.Goal goal, int target) {
    if (!goals.contains(goal)) {
      goals.add(goal);
    }
    int index = newNode();
    node(index).fails = goals.indexOf(goal);
    if (target != Node.NONE) {
      node(index).edges.add(new Flow.Edge(TRUE, target, null));
    }
    return index;
  }

  /** A goal in a comment, which the run goes past whether it holds or not. */
  void observe(Formula condition, Flow.Goal goal) {
    int next = newNode();
    edge(not(condition), failure(goal, Node.NONE), goal.span());
    edge(TRUE, next, null);
    enter(next);
  }
}
