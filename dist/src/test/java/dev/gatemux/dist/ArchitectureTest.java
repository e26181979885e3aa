package dev.gatemux.dist;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.gatemux.panes.pty.Pty;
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
        .optionalLayer("agents")
        .definedBy("dev.gatemux.agents..")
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
        .whereLayer("agents")
        .mayOnlyAccessLayers("gate", "audit", "panes")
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

  /** Whoever adds a class here must show that what it starts has passed the gate, or is our own. */
  @Test
  void onlyAFewClassesStartProcesses() {
    noClasses()
        .that()
        .haveNameNotMatching(
            String.join(
                "|",
                ".*panes.pty.Pty4j", // a pane's program
                ".*tui.verbs.Jobs", // run-shell and its kin, once cleared
                ".*tui.link.Browser", // a link, once approved
                ".*gate.preview.Repo", // git, only to read
                ".*gate.backup.(Git|Contents)", // git and mkfifo, for a released backup or restore
                ".*dist.cli.Restore", // a typed backup's restore, once released
                ".*dist.cli.OwnPassage", // our own client, to read the live profile
                ".*dist.doctor.TrialServer", // our own client, on a socket of its own
                ".*dist.client.Client", // the server
                ".*dist.packaging.Training")) // the build's rehearsal
        .should()
        .dependOnClassesThat(type(ProcessBuilder.class).or(resideInAnyPackage("com.pty4j..")))
        .orShould()
        .callMethodWhere(target(name("exec")).and(target(owner(type(Runtime.class)))))
        .check(SOURCE);
  }

  @Test
  void theGateJudgesWithoutTheNetwork() {
    noClasses()
        .that()
        .resideInAPackage("dev.gatemux.gate..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("javax?[.].*(Socket|Datagram|Inet|Http|[.]URL$|URLConnection).*")
        .check(SOURCE);
  }

  @Test
  void onlyTheHoldWritesKeysToAPty() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..panes.pty", "..panes.hold..")
        .and()
        // It writes the terminal's own answers to a program's queries.
        .haveNameNotMatching(".*panes.pane.Pane.Events")
        .should()
        .callMethodWhere(target(name("write")).and(target(owner(type(Pty.class)))))
        .check(SOURCE);
  }

  @Test
  void onlyThePlatformKnowsEitherSystem() {
    noClasses()
        .that()
        .haveNameNotMatching(".*panes.os.(Platform|Linux.*|MacOs.*)")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*panes.os.(Linux|MacOs).*")
        .check(SOURCE);
  }

  @Test
  void nothingStaticChanges() {
    fields().that().areStatic().should().beFinal().check(SOURCE);
  }
}
