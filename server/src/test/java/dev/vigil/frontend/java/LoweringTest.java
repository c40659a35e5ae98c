package dev.vigil.frontend.java;

import static dev.vigil.frontend.java.Sources.function;
import static dev.vigil.frontend.java.Sources.instructions;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.source.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What analyses read from the IR, beyond what running it shows. */
class LoweringTest {
  private final Sources sources = new Sources();

  private Lowered lower(String text) {
    return sources.put("A.java", text).lower("A.java");
  }

  private static List<Signature> callees(Function function) {
    return instructions(function, Instruction.Call.class).stream()
        .map(
            call ->
                call.callee() instanceof Callee.Direct direct
                    ? direct.signature()
                    : ((Callee.Virtual) call.callee()).signature())
        .toList();
  }

  private static List<String> symbols(Function function) {
    return callees(function).stream().map(Signature::symbol).toList();
  }

  @Test
  void specNamesRunFromTheStaticTypeThroughItsSupertypes() {
    Lowered lowered =
        lower(
            """
            import java.util.concurrent.locks.ReentrantReadWriteLock.ReadLock;
            class A {
              void m(ReadLock lock) throws Exception {
                new java.io.FileInputStream("a");
                lock.lock();
              }
            }
            """);
    List<Signature> callees = callees(function(lowered, "A.m"));
    assertThat(callees.get(0).specNames())
        .containsExactly(
            "java.io.FileInputStream.new",
            "java.io.InputStream.new",
            "java.io.Closeable.new",
            "java.lang.AutoCloseable.new",
            "java.lang.Object.new");
    assertThat(callees.get(0).exceptions())
        .extracting(Type.Instance::name)
        .containsExactly("java.io.FileNotFoundException");
    assertThat(callees.get(1).specNames())
        .startsWith("java.util.concurrent.locks.ReentrantReadWriteLock.ReadLock.lock")
        .contains("java.util.concurrent.locks.Lock.lock");
  }

  @Test
  void closuresAreFunctionsNamedAfterTheMethodAroundThem() {
    Lowered lowered =
        lower(
            """
            class A {
              static class B {
                Runnable field = () -> {};
                B() {}
                void m() {
                  try {} finally {
                    Runnable a = this::m, b = new Runnable() { public void run() {} };
                  }
                }
              }
            }
            """);
    assertThat(lowered.program().functions())
        .extracting(Function::name)
        .containsExactly("A.B.<init>", "A.B.<init>", "A.B.<init>", "A.B.m", "A.B.m", "A.B.m");
    assertThat(lowered.program().functions()).extracting(Function::symbol).doesNotHaveDuplicates();
  }

  @Test
  void aReturnKeepsItsSpanThroughFinally() {
    Function function =
        function(
            lower(
                """
                class A {
                  int m() {
                    try { return 1; } finally { m(); }
                  }
                }
                """),
            "A.m");
    assertThat(function.origin().line()).isEqualTo(2);
    assertThat(function.body().blocks())
        .extracting(block -> block.terminator())
        .filteredOn(Terminator.Return.class::isInstance)
        .extracting(end -> ((Terminator.Return) end).span())
        .containsExactly(new Span(1, 11, 1, 20));
    assertThat(instructions(function, Instruction.Call.class))
        .extracting(Instruction::span)
        .containsOnly(new Span(1, 33, 1, 36));
    assertThat(instructions(function, Instruction.Check.class)).isEmpty();
  }

  @Test
  void codeAroundAMissingLibraryStillResolves() {
    Lowered lowered =
        lower(
            """
            import org.absent.Config;
            import org.absent.Base;
            class A extends Base {
              void m(java.util.concurrent.Semaphore permits, Config config, java.io.Reader in) {
                permits.release(config.count());
                helper(config.name, config);
                config.later(() -> in.close());
                var thing = config.make();
                for (Object each : thing.all()) thing.n += inherited(each) ? 1 : -thing.n;
                switch (config.mode) { case FAST -> permits.release(); default -> {} }
                try (Config.Scope scope = new Config.Scope(in) { int f() { return 1; } }) {}
                catch (Config.Failure e) {}
              }
              private void helper(String name, Config config) {}
            }
            """);
    Function function = function(lowered, "A.m");
    assertThat(symbols(function))
        .contains(
            "java.util.concurrent.Semaphore.release(int)",
            "java.util.concurrent.Semaphore.release()",
            "A.helper(java.lang.String,Config)");
    assertThat(instructions(function, Instruction.Opaque.class)).isEmpty();
    assertThat(instructions(function, Instruction.Call.class))
        .as("unresolved closures take what they mention")
        .filteredOn(call -> call.arguments().contains(function.body().parameters().get(3)))
        .hasSize(2);
    assertThat(lowered.problems())
        .extracting(Problem::message)
        .containsExactly("cannot find org.absent; calls into missing code are treated as unknown");
  }

  @Test
  void lombokIsNeitherAnErrorNorALeak() {
    Lowered lowered =
        lower(
            """
            import lombok.*;
            @Data @Builder class A {
              String name;
              @SneakyThrows int m(java.util.zip.Inflater given) {
                @Cleanup java.io.Reader in = new java.io.FileReader(getName());
                @Cleanup("end") java.util.zip.Inflater inflater = given;
                log.info(A.builder().build());
                return in.read();
              }
            }
            """);
    assertThat(symbols(function(lowered, "A.m")))
        .contains("?.getName", "java.io.Reader.close()", "java.util.zip.Inflater.end()");
    assertThat(lowered.problems()).isEmpty();
  }

  @Test
  void aSyntaxErrorMakesOnlyItsOwnMethodUncertain() {
    Lowered lowered =
        lower(
            """
            class A {
              void broken(java.util.concurrent.locks.Lock lock) {
                lock.lock();
                lock.unlock(;
              }
              void fine() { broken(null); }
            }
            """);
    assertThat(instructions(function(lowered, "A.broken"), Instruction.Opaque.class)).isNotEmpty();
    assertThat(instructions(function(lowered, "A.fine"), Instruction.Opaque.class)).isEmpty();
    assertThat(lowered.problems()).extracting(p -> p.location().line()).containsOnly(4);
  }

  @Test
  void aStrayBraceTaintsTheMethodThatItCutsShort() {
    Lowered lowered =
        lower(
            """
            class A {
              void fine() {}
              void cut(java.util.concurrent.locks.Lock lock) {
                lock.lock();
                }
                lock.unlock();
              }
            }
            """);
    assertThat(instructions(function(lowered, "A.cut"), Instruction.Opaque.class)).isNotEmpty();
    assertThat(instructions(function(lowered, "A.fine"), Instruction.Opaque.class)).isEmpty();
  }

  @Test
  void compactFilesAndModuleImportsResolve() {
    Lowered lowered =
        lower(
            """
            import module java.sql;
            Map<String, Connection> open = new HashMap<>();
            void main() throws Exception { IO.println(Logger.getGlobal()); open.get("").close(); }
            """);
    assertThat(lowered.problems()).isEmpty();
    assertThat(symbols(function(lowered, "A.main"))).contains("java.sql.Connection.close()");
    assertThat(lowered.program().function("A.main()")).isPresent();
  }

  @Test
  void packageAndModuleDeclarationsAreNoProblem() {
    sources
        .put("a/package-info.java", "@Deprecated package a;")
        .put("b/package-info.java", "package b;")
        .put("module-info.java", "module m { requires absent; }");
    for (String name : List.of("a/package-info", "b/package-info", "module-info")) {
      assertThat(sources.lower(name + ".java").problems()).isEmpty();
    }
  }

  @Test
  void virtualCallsFindEveryImplementationOrNone() {
    sources.put(
        "Types.java",
        """
        abstract class Shape<T> { abstract void draw(T on); void name() {} }
        interface Single { void go(); }
        interface Lambda { void go(); }
        interface Library { void lock(); void more(); }
        enum Mode { A { void go() {} }, B; void go() {} }
        """);
    sources.put(
        "Far.java",
        """
        class Circle extends Shape<String> { void draw(String on) {} }
        class Ring extends Circle implements Single { public void go() {} }
        class Named implements Lambda { public void go() {} }
        class Inherits extends java.util.concurrent.locks.ReentrantLock implements Library {
          public void more() {}
        }
        class Far {
          Lambda lambda() { return () -> {}; }
          Object anonymous() { return new Shape<Long>() { void draw(Long on) {} }; }
        }
        """);
    Lowered lowered =
        lower(
            """
            class A {
              void m(Shape<String> s, Circle c, Single one, Lambda l, Library library, Mode mode) {
                s.draw(""); c.draw(""); s.name(); one.go(); mode.go();
                l.go(); library.lock(); s.hashCode();
              }
            }
            """);
    assertThat(callees(function(lowered, "A.m")))
        .extracting(lowered.program()::targets)
        .containsExactly(
            List.of("Circle.draw(java.lang.String)", "Far.anonymous()$1.draw(java.lang.Long)"),
            List.of("Circle.draw(java.lang.String)"),
            List.of("Shape.name()"),
            List.of("Ring.go()"),
            List.of("Mode.<clinit>()$1.go()", "Mode.go()"),
            List.of(),
            List.of(),
            List.of());
  }

  @Test
  void filesThatDeclareTheSameClassEachSeeTheirOwn() {
    String user =
        "class %s { int m() { return Node.id(); } } class Node { static int id() { return %d; } }";
    sources.put("A.java", user.formatted("A", 1)).put("B.java", user.formatted("B", 2));
    for (String name : List.of("A", "B")) {
      Lowered lowered = sources.lower(name + ".java");
      String callee = symbols(function(lowered, name + ".m")).getFirst();
      assertThat(lowered.problems()).isEmpty();
      assertThat(lowered.program().function(callee)).contains(function(lowered, "Node.id"));
    }
  }
}
