package dev.gatemux.dist;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("-test") && !location.contains("/test-"))
          .importPackages("dev.gatemux");

  @Test
  void modulesUseOnlyThoseBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("gate")
        .definedBy("dev.gatemux.gate..")
        .layer("audit")
        .definedBy("dev.gatemux.audit..")
        .layer("ssh")
        .definedBy("dev.gatemux.ssh..")
        .layer("panes")
        .definedBy("dev.gatemux.panes..")
        .layer("tui")
        .definedBy("dev.gatemux.tui..")
        .layer("dist")
        .definedBy("dev.gatemux.dist..")
        .whereLayer("gate")
        .mayNotAccessAnyLayer()
        .whereLayer("audit")
        .mayOnlyAccessLayers("gate")
        .whereLayer("ssh")
        .mayOnlyAccessLayers("gate")
        .whereLayer("panes")
        .mayOnlyAccessLayers("gate")
        .whereLayer("dist")
        .mayNotBeAccessedByAnyLayer()
        .ensureAllClassesAreContainedInArchitecture()
        .check(SOURCE);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.gatemux.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void onlyTheScreenKnowsLanterna() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.gatemux.tui..")
        .should()
        .dependOnClassesThat(resideInAnyPackage("com.googlecode.lanterna.."))
        .check(SOURCE);
  }

  @Test
  void nothingStaticChanges() {
    fields().that().areStatic().should().beFinal().check(SOURCE);
  }
}
