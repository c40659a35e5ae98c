package dev.vigil.analysis.monitor;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInMonitorsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "locks.c",
        "conditional.c",
        "possible.c",
        "atomic.c",
        "memory.c",
        "user.c",
        "elsewhere.c",
        "program.c",
        "command.c",
        "Connections.java",
        "Locks.java",
        "Resources.java"
      })
  void findsTheMarkedFaultsAndNoOthers(String name) throws IOException {
    Fixture.assertExpectationsHold(Fixture.analysis(Map.of()), Fixture.FOLDER.resolve(name));
  }
}
