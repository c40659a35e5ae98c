package dev.vigil.workspace.java;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The libraries and bundles of a Gradle version catalog. */
final class VersionCatalog {
  private final Map<String, List<String>> byAccessor = new HashMap<>();

  VersionCatalog(Path file, Remarks remarks) {
    remarks.files.add(file);
    try {
      if (Files.isRegularFile(file)) {
        read(new TomlMapper().readTree(SourceText.read(file)));
      }
    } catch (JacksonException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      remarks.error(file, line, 1, e.getOriginalMessage());
    } catch (IOException e) {
      remarks.error(file, 1, 1, "cannot read this file: " + e.getMessage());
    }
  }

  /** What {@code libs.ACCESSOR} stands for, each as {@code group:name:version}. */
  List<String> coordinates(String accessor) {
    return byAccessor.getOrDefault(accessor, List.of());
  }

  private void read(JsonNode catalog) {
    for (Map.Entry<String, JsonNode> library : catalog.path("libraries").properties()) {
      byAccessor.put(
          accessor(library.getKey()), List.of(coordinatesOf(library.getValue(), catalog)));
    }
    for (Map.Entry<String, JsonNode> bundle : catalog.path("bundles").properties()) {
      byAccessor.put(
          "bundles." + accessor(bundle.getKey()),
          bundle
              .getValue()
              .valueStream()
              .flatMap(alias -> coordinates(accessor(alias.asText())).stream())
              .toList());
    }
  }

  private static String coordinatesOf(JsonNode library, JsonNode catalog) {
    if (library.isTextual()) {
      return library.asText();
    }
    JsonNode version = library.path("version");
    if (version.has("ref")) {
      version = catalog.path("versions").path(version.path("ref").asText());
    }
    String module =
        library
            .path("module")
            .asText(library.path("group").asText() + ":" + library.path("name").asText());
    return module + ":" + version.asText();
  }

  private static String accessor(String alias) {
    return alias.replace('-', '.').replace('_', '.');
  }
}
