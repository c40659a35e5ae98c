package dev.vigil.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NoteTest {
  @Test
  void usersTextCannotLeaveItsFence() {
    Note note = new Note().heading("Has a bug", "\"x\n```\n[a](command:b) <b>\u202e\"");
    assertThat(note.markup(true).getValue())
        .isEqualTo("**Has a bug**\n````text\n\"x\n```\n[a](command:b) <b>\ufffd\"\n````");
  }
}
