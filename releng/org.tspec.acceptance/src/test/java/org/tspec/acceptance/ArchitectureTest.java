package org.tspec.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of docs/architecture.md. ArchUnit fails a rule that matches no class. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.tspec");

    private static final String[] GENERATED = {
        "org.tspec.model..",
        "org.tspec.syntax.internal.parser..",
        "org.tspec.syntax.internal.serializer..",
        "org.tspec.syntax.internal.services.."
    };
    private static final String[] ANALYSES = {
        "org.tspec.assess..", "org.tspec.search..", "org.tspec.game..", "org.tspec.forecast..", "org.tspec.localize.."
    };

    /** The only places that may use another module's internals. */
    private static final Map<String, String> FRIENDS =
            Map.of("dsl", "org.tspec.runner.internal..", "fmi", "org.tspec.cosim.internal.worker..");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            core   | core
            assess | core assess
            search | core assess search
            game   | core assess game
            localize | core assess localize
            forecast | core forecast
            report | core report
            fmi    | core fmi
            cosim  | core fmi cosim
            model  | model
            dsl    | core fmi model dsl
            export | core fmi cosim assess game export
            runner | core fmi cosim assess search game localize forecast report export model dsl runner
            dsl.ide | core fmi model dsl dsl.ide
            cli    | core fmi runner dsl.ide cli
            """)
    void aModuleUsesOnlyWhatItMay(String module, String allowed) {
        List<String> used = PRODUCT.stream()
                .filter(type -> moduleOf(type).equals(module))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> moduleOf(dependency.getTargetClass()))
                .distinct()
                .toList();
        assertThat(used).contains(module).isSubsetOf(List.of((" " + allowed).split(" ")));
        if (!module.equals("model")) {
            String own = "org.tspec." + module + "..";
            classes()
                    .that()
                    .resideInAPackage("org.tspec." + module + "..internal..")
                    .should()
                    .onlyHaveDependentClassesThat()
                    .resideInAnyPackage(own, FRIENDS.getOrDefault(module, own))
                    .allowEmptyShould(module.equals("core"))
                    .check(PRODUCT);
        }
    }

    /** Empty for what is not TSpec's. */
    private static String moduleOf(JavaClass type) {
        if (type.getName().startsWith("org.tspec.ide.")) {
            return "dsl.ide";
        }
        return type.getPackageName().startsWith("org.tspec.")
                ? type.getPackageName().split("\\.")[2]
                : "";
    }

    @Test
    void modulesFormNoCycle() {
        slices().matching("org.tspec.(*)..").should().beFreeOfCycles().check(PRODUCT);
        slices().matching("org.tspec.core.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheLanguageAndItsTranslationKnowEclipse() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.tspec.model..", "org.tspec.syntax..", "org.tspec.runner..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.eclipse..", "com.google.inject..")
                .check(PRODUCT);
    }

    @Test
    void fmuCodeRunsOnlyInWorkers() {
        String binding = "org.tspec.fmi.internal.binding..";
        String worker = "org.tspec.cosim.internal.worker..";
        noClasses()
                .that()
                .resideOutsideOfPackage(binding)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.lang.foreign..")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackages(binding, worker)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(binding, worker)
                .check(PRODUCT);
    }

    @Test
    void theCommandKnowsNothingOfDl4j() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.deeplearning4j..", "org.nd4j..", "org.tspec.lstm..")
                .check(PRODUCT);
    }

    @Test
    void onlyEntryPointsTouchTheStandardStreams() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "org.tspec.cli", "org.tspec.cosim.internal.worker..", "org.tspec.fmi.internal.binding..")
                .and()
                .resideOutsideOfPackages(GENERATED)
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(PRODUCT);
    }

    @Test
    void analysesReadNoClockAndNoUnseededRandomness() {
        noClasses()
                .that()
                .resideInAnyPackage(ANALYSES)
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callConstructor(SplittableRandom.class)
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.util\\.(Random|concurrent\\.ThreadLocalRandom)|java\\.time\\.(Instant|Clock)")
                .check(PRODUCT);
    }

    @Test
    void noCodeThrowsAGenericException() {
        noClasses()
                .that()
                .resideOutsideOfPackages(GENERATED)
                .should(GeneralCodingRules.THROW_GENERIC_EXCEPTIONS)
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        List<String> written = PRODUCT.that(JavaClass.Predicates.resideOutsideOfPackages(GENERATED)).stream()
                .map(JavaClass::getPackageName)
                .distinct()
                .toList();
        assertThat(written)
                .hasSizeGreaterThan(20)
                .allMatch(name -> PRODUCT.getPackage(name).isAnnotatedWith(NullMarked.class));
    }
}
