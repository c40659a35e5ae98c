package dev.vigil.spec;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShippedTest {
  @Test
  void everyFileIsRead() {
    assertThat(Shipped.forProofs(Notation.ACSL).getFirst().named("kmalloc")).hasSize(1);
    assertThat(Shipped.forProofs(Notation.JML).getFirst().named("java.util.Map.get")).hasSize(1);
  }
}
