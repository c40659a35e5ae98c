package dev.vigil.triage.ci;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.report.Finding;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What Vigil's runs in a SARIF log found, with the paths of today's checkout.
 *
 * @param results without those that were dismissed, or were gone
 * @param skipped files
 */
public record SarifLog(List<Result> results, Set<String> skipped) {
  /** A finding whose id is its fingerprint. */
  public record Result(Finding finding, String pathHash, String endHash) {}

  /** Empty unless the log has a run of Vigil. */
  public static Optional<SarifLog> of(JsonNode log, SourceRoot root) {
    List<JsonNode> runs =
        log.path("runs")
            .valueStream()
            .filter(run -> run.at("/tool/driver/name").asText().equalsIgnoreCase(Sarif.TOOL))
            .toList();
    List<Result> results = new ArrayList<>();
    Set<String> skipped = new HashSet<>();
    for (JsonNode run : runs) {
      for (JsonNode result : run.path("results")) {
        if (result.path("suppressions").valueStream().noneMatch(SarifLog::isInForce)
            && !result.path("baselineState").asText().equals("absent")) {
          results.add(
              new Result(
                  finding(result, root),
                  result.path("properties").path(Sarif.PATH_HASH).asText(),
                  result.path("properties").path(Sarif.END_HASH).asText()));
        }
      }
      for (JsonNode invocation : run.path("invocations")) {
        for (JsonNode notification : invocation.path("toolExecutionNotifications")) {
          if (notification.at("/descriptor/id").asText().equals(Sarif.SKIPPED)) {
            skipped.add(location(notification.at("/locations/0"), root).file());
          }
        }
      }
    }
    return runs.isEmpty() ? Optional.empty() : Optional.of(new SarifLog(results, skipped));
  }

  /** A review tool may have noted that a suppression is turned down, or not yet decided. */
  private static boolean isInForce(JsonNode suppression) {
    return suppression.path("status").asText("accepted").equals("accepted");
  }

  private static Finding finding(JsonNode result, SourceRoot root) {
    List<Finding.Step> steps = new ArrayList<>();
    for (JsonNode step : result.at("/codeFlows/0/threadFlows/0/locations")) {
      JsonNode place = step.path("location");
      steps.add(
          new Finding.Step(
              location(place, root), message(place), step.path("nestingLevel").asInt()));
    }
    return new Finding(
        result.path("partialFingerprints").path(Sarif.FINGERPRINT).asText(),
        result.path("ruleId").asText(),
        location(result.at("/locations/0"), root),
        result.at("/locations/0/logicalLocations/0/fullyQualifiedName").asText(),
        message(result),
        steps);
  }

  private static String message(JsonNode owner) {
    return Sarif.unescape(owner.at("/message/text").asText());
  }

  private static Location location(JsonNode place, SourceRoot root) {
    JsonNode region = place.at("/physicalLocation/region");
    return new Location(
        root.file(place.at("/physicalLocation/artifactLocation/uri").asText()),
        region.path("startLine").asInt(),
        region.path("startColumn").asInt(),
        region.path("endLine").asInt(),
        region.path("endColumn").asInt());
  }
}
