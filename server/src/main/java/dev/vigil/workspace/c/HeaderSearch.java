package dev.vigil.workspace.c;

import dev.vigil.workspace.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one folder and its subfolders hold, for finding a header by the name in an include. */
final class HeaderSearch {
  /** Bounds the cost of a folder that is no project at all. */
  private static final int MAX_FOLDERS = 2000;

  private final List<Path> folders = new ArrayList<>();
  private final Map<String, List<Path>> filesByName = new HashMap<>();

  /** Goes breadth first, so that the shallowest header of a name comes first. */
  HeaderSearch(Path top) {
    folders.add(top);
    for (int i = 0; i < folders.size(); i++) {
      for (Path child : Folders.children(folders.get(i))) {
        if (!Folders.isSearched(child)) {
          filesByName.computeIfAbsent(Folders.name(child), _ -> new ArrayList<>()).add(child);
        } else if (folders.size() < MAX_FOLDERS) {
          folders.add(child);
        }
      }
    }
  }

  List<Path> folders() {
    return folders;
  }

  /** The folder to put on the include path so that {@code name}, such as lib/a.h, is found. */
  Optional<Path> includeFolder(String name) {
    return filesByName.getOrDefault(name.substring(name.lastIndexOf('/') + 1), List.of()).stream()
        .filter(file -> file.endsWith(name) && Files.isRegularFile(file))
        .flatMap(file -> Folders.upFrom(file).skip(Path.of(name).getNameCount()).limit(1))
        .findFirst();
  }
}
