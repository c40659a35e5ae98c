package dev.vigil;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the code to the map in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.vigil");

  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("protocol", ""),
          Map.entry("source", ""),
          Map.entry("ir", "source"),
          Map.entry("frontend", "source ir"),
          Map.entry("spec", "source ir"),
          Map.entry("smt", "source ir"),
          Map.entry("report", "source"),
          Map.entry("symbolic", "source ir spec smt"),
          Map.entry("analysis", "source ir spec smt symbolic report"),
          Map.entry("workspace", "source ir frontend spec analysis report"),
          Map.entry("workspace.engine", "source report"),
          Map.entry("triage", "source report"),
          Map.entry("lsp", "source report triage workspace.engine protocol"),
          Map.entry("cli", "source report triage workspace.engine lsp"));

  private static String[] packages(String names) {
    return Stream.of(names.strip().split(" "))
        .map(name -> "dev.vigil." + name + "..")
        .toArray(String[]::new);
  }

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(packages(String.join(" ", MAY_USE.keySet()))).check(CODE);
  }

  @Test
  void layersUseOnlyWhatIsBelowThem() {
    MAY_USE.forEach(
        (layer, below) ->
            noClasses()
                .that()
                .resideInAnyPackage(packages(layer))
                .should()
                .dependOnClassesThat(
                    resideInAPackage("dev.vigil..")
                        .and(not(resideInAnyPackage(packages(layer + " " + below)))))
                .check(CODE));
  }

  @ParameterizedTest
  @CsvSource({
    "java.lang.foreign.., frontend.c",
    "org.eclipse.jdt.., frontend.java",
    "com.microsoft.z3.., smt",
    "com.networknt.., source",
    "org.eclipse.lsp4j.., lsp protocol",
    "com.ctc.wstx.., triage.witness",
    "org.yaml.., triage.witness",
    "org.sqlite.., workspace.cache",
    "picocli.., cli"
  })
  void librariesStayInTheirLayer(String library, String owners) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(owners))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CODE);
  }

  @Test
  void analysesDoNoFileIo() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("ir smt symbolic analysis"))
        .should()
        .dependOnClassesThat()
        .haveFullyQualifiedName("java.nio.file.Files")
        .check(CODE);
  }

  @Test
  void noStaticFieldIsAssignable() {
    fields()
        .that()
        .areStatic()
        .and()
        .doNotHaveModifier(JavaModifier.SYNTHETIC)
        .should()
        .beFinal()
        .check(CODE);
  }

  @Test
  void theMapNamesOnlyClassesThatExist() throws IOException {
    Set<String> known = CODE.stream().map(JavaClass::getSimpleName).collect(Collectors.toSet());
    Matcher named =
        Pattern.compile("`(?:[a-z]+\\.)*([A-Z][a-z]\\w*)[`.]")
            .matcher(Files.readString(Path.of("../docs/architecture.md")));
    assertThat(named.results().map(it -> it.group(1)).filter(name -> !known.contains(name)))
        .allMatch(name -> name.endsWith("Test"));
  }
}
