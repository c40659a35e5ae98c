package dev.vigil.workspace.c;

import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A command in which each {@code @file} has been replaced by the words in that file. */
record ResponseFiles(List<String> words, Set<Path> files, List<Path> unreadable) {
  static ResponseFiles expand(List<String> command, Path directory) {
    ResponseFiles expanded =
        new ResponseFiles(new ArrayList<>(), new LinkedHashSet<>(), new ArrayList<>());
    expanded.add(command, directory);
    return expanded;
  }

  private void add(List<String> command, Path directory) {
    for (String word : command) {
      if (!word.startsWith("@")) {
        words.add(word);
        continue;
      }
      Path file = directory.resolve(word.substring(1)).normalize();
      // Reading each file once ends cycles.
      if (files.add(file)) {
        include(file, directory);
      }
    }
  }

  private void include(Path file, Path directory) {
    if (!Files.isRegularFile(file)) {
      unreadable.add(file);
      return;
    }
    try {
      add(ShellWords.split(SourceText.read(file)), directory);
    } catch (IOException e) {
      unreadable.add(file);
    }
  }
}
