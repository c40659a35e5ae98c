package dev.vigil.source;

import com.fasterxml.jackson.core.JsonPointer;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import java.util.List;
import java.util.Locale;

/** Apart from {@link JsonFile}, so that the validator is loaded only when there is a schema. */
final class SchemaValidation {
  private SchemaValidation() {}

  static List<Problem> check(JsonFile json, String schemaResource) {
    return load(schemaResource).validate(json.root()).stream()
        .map(
            error -> {
              JsonPointer at = JsonPointer.compile(error.getInstanceLocation().toString());
              if ("additionalProperties".equals(error.getKeyword())) {
                return json.problem(
                    at.appendProperty(error.getProperty()).toString(),
                    "unknown member '" + error.getProperty() + "'");
              }
              String subject = at.matches() ? "" : at.toString().substring(1) + ": ";
              return json.problem(at.toString(), subject + error.getMessage());
            })
        .toList();
  }

  private static Schema load(String resource) {
    SchemaRegistryConfig config =
        SchemaRegistryConfig.builder().pathType(PathType.JSON_POINTER).locale(Locale.ROOT).build();
    SchemaRegistry registry =
        SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_7,
            builder ->
                builder
                    .schemaRegistryConfig(config)
                    .schemaLoader(loader -> loader.fetchRemoteResources(false)));
    return registry.getSchema(Resources.text(resource));
  }
}
