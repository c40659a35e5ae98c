package dev.vigil.frontend.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.analysis.Budget;
import dev.vigil.analysis.monitor.MonitorAnalysis;
import dev.vigil.report.Finding;
import dev.vigil.source.Cancellation;
import dev.vigil.workspace.Checkers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Missing libraries, Lombok and syntax errors must hide little and invent nothing. */
class UnresolvedCodeTest {
  private static final MonitorAnalysis ANALYSIS = Checkers.load(Map.of()).analysis(Budget.DEFAULT);

  private static List<Finding> findings(String statements) {
    String text =
        """
        import java.io.*;
        import lombok.*;
        import org.absent.*;
        @Data class A extends Absent {
          private final java.util.concurrent.locks.Lock lock;
          private int size;
          @SneakyThrows void m(Config c) {
            %s
          }
          void work() {}
          void release(String why) { lock.unlock(); }
        }
        """
            .formatted(statements);
    return ANALYSIS
        .check(new Sources().put("A.java", text).lower("A.java").program(), Cancellation.NEVER)
        .findings();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lock.lock(); try { work(); } finally { getLock().unlock(); }",
        "lock.lock(); lock.unlock(); getLock().lock(); lock.unlock();",
        "lock.lock(); try { work(); } finally { Locks.release(lock); }",
        "lock.lock(); try (Guard g = Guard.of(lock::unlock)) { work(); }",
        "lock.lock(); Later.run(() -> this.lock.unlock());",
        "c.each(x -> { lock.lock(); release(x); });",
        "c.each((String x, int y) -> new FileReader(x));",
        "lock.lock(); val l = lock; l.unlock();",
        "if (isOn()) lock.lock(); work(); if (isOn()) lock.unlock();",
        "if (on) lock.lock(); work(); if (on) lock.unlock();",
        "if (c.level > 1) lock.lock(); work(); if (c.level > 1) lock.unlock();",
        "if (c.mode == Mode.SAFE) lock.lock(); work(); if (c.mode == Mode.SAFE) lock.unlock();",
        "if (lock.tryLock(c.time(), c.unit())) lock.unlock();",
        "lock.lock(); try { throw new Lost(); } catch (Exception e) {} lock.unlock();",
        "InputStream in = new FileInputStream(\"a\"); Streams.closeQuietly(in);",
        "setKept(new FileInputStream(\"a\"));",
        "inherited = new FileInputStream(\"a\");",
        "try (Parser p = new Parser(new FileReader(name()))) { p.go(); }",
        "@Cleanup InputStream in = new FileInputStream(\"a\"); in.read();",
        "@Cleanup val in = new FileInputStream(\"a\"); in.read();",
        "try (val in = new FileInputStream(\"a\")) { in.read(); }",
        "@Cleanup(\"unlock\") var l = lock; l.lock(); work();",
        "lock.lock(); try { if (size > 0) return; work( } finally { lock.unlock(); }",
        "lock.lock(); work(); lock.unl",
        "lock.lock(); if (size > 0) { work(); lock.unlock();",
      })
  void nothingIsInvented(String statements) {
    assertThat(findings(statements)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lock-held-at-return | lock.lock(); if (getSize() == 0) return; lock.unlock();
          lock-held-at-return | lock.lock(); log.info(c.name()); if (c.on) return; lock.unlock();
          lock-held-at-return | c.each(x -> { lock.lock(); if (x.on) return; lock.unlock(); });
          lock-held-at-return | new Task() { void f() { lock.lock(); if (c.on) return; lock.unlock(); } };
          resource-leak       | val in = new FileInputStream("a"); in.read();
          double-unlock       | lock.lock(); lock.unlock(); c.go(); lock.unlock();
          resource-leak       | InputStream in = new FileInputStream(c.path()); log.info(in.read());
          """)
  void theRestIsStillChecked(String rule, String statements) {
    assertThat(findings(statements)).extracting(Finding::rule).containsExactly(rule);
  }
}
