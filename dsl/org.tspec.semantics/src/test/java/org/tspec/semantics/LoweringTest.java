package org.tspec.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.xtext.EcoreUtil2;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.expression.Evaluator;
import org.tspec.expression.monitor.Requirement;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.falsify.SearchVariable;
import org.tspec.game.Game;
import org.tspec.game.MergePlan;
import org.tspec.game.Scenario;
import org.tspec.model.ModelPackage;
import org.tspec.search.MetamorphicRelation;
import org.tspec.search.SearchPlan;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.test.CasePlan;
import org.tspec.test.TestPlan;

/** Specs lower to the plans that they spell. */
class LoweringTest {
    private static final String ENGINE = """
            system Engine {
                fmu engine = "Engine.fmu"
                timestep 500 ms
                set engine.load = 3
                input demand = engine.demand in [1000, 6000]
                output speed = engine.speed tracks demand
            }
            """;

    private SpecFixture specs;

    @BeforeEach
    void createFolder(@TempDir Path folder) throws IOException {
        specs = new SpecFixture(folder, "Engine");
    }

    private static double[] demand(CasePlan plan) {
        return Evaluator.over(Grid.covering(plan.setup().durationNanos(), StepSize.of(0.5)))
                .values(plan.setup().drives().get("demand"));
    }

    @Test
    void aTestHasACaseForEachPointOfItsSweeps() throws IOException, InputException {
        TestPlan plan = specs.plan(ENGINE + """
                const height = 1
                requirement Safe on Engine "REQ-1": always speed < 7000
                requirement Spare on Engine: always speed > 0
                test T on Engine {
                    duration 2 s
                    sweep engine.load in {5, 6}
                    sweep height in [100, 200] points 2
                    drive demand = 1000 + height * step(1 s)
                    expect Safe
                    expect eventually speed > 1
                }
                """, TestPlan.class);
        assertThat(plan.cases())
                .map(CasePlan::name)
                .containsExactly("load=5,height=100", "load=6,height=100", "load=5,height=200", "load=6,height=200");
        assertThat(plan.declared()).containsExactly("REQ-1", "Spare");
        CasePlan last = plan.cases().getLast();
        assertThat(demand(last)).containsExactly(1000, 1000, 1200, 1200, 1200);
        assertThat(last.setup().system().startValues()).isEqualTo(Map.of("engine.load", 6.0));
        assertThat(last.requirements()).map(Requirement::name).containsExactly("REQ-1", "eventually speed > 1");
    }

    @Test
    void aTestWithoutADurationLastsAsLongAsItsTable() throws IOException, InputException {
        specs.write("log.csv", "time,demand\n0,1000\n1.5,4000\n");
        CasePlan only = specs.plan(ENGINE + "test T on Engine { drive from \"log.csv\" }", TestPlan.class)
                .cases()
                .getFirst();
        assertThat(demand(only)).containsExactly(new double[] {1000, 2000, 3000, 4000}, within(1e-9));
        assertThat(only.setup().system().startValues()).isEqualTo(Map.of("engine.load", 3.0));
    }

    @Test
    void aFalsificationHasItsVariablesAndItsBudget() throws IOException, InputException {
        FalsifyPlan plan = specs.plan(ENGINE + """
                falsify F on Engine {
                    duration 4 s  vary demand every 1 s  vary engine.kp in [0, 1]  with budget = 2 * 7
                    expect always speed < 7000
                }
                """, FalsifyPlan.class);
        CasePlan.Setup run = plan.cases().apply(Map.of("engine.kp", 0.5)).setup();
        assertThat(run.durationNanos()).isEqualTo(4_000_000_000L);
        assertThat(run.system().startValues()).containsEntry("engine.kp", 0.5);
        assertThat(plan.budget()).isEqualTo(14);
        assertThat(plan.variations()).map(SearchVariable::name).containsExactly("demand", "engine.kp");
    }

    @Test
    void aSearchHasTheRulesOfItsGrammarAfterTheInheritedOnes() throws IOException, InputException {
        SearchPlan plan = specs.plan(ENGINE + """
                grammar G extends Linearity { rule mirror(a) { input -a  expect -a } }
                search S on Engine using G { duration 5 s }
                """, SearchPlan.class);
        assertThat(plan.relations())
                .map(MetamorphicRelation::name)
                .containsExactly("superpose", "scale", "shift", "mirror");
    }

    @Test
    void aMergeHasItsGameAndItsScenarios() throws IOException, InputException {
        MergePlan plan = specs.plan("""
                game Walk {
                    const goal = 3
                    var place in 0..goal = 1
                    tester porter { move wait }
                    subject walker { move go when place < goal do place = place + 1 }
                    ends when place == goal
                }
                scenario Half in Walk { reach place == 2 }
                merge Whole of Half { minimize turn  against script go }
                """, MergePlan.class);
        assertThat(plan.game().variables()).containsExactly(new Game.Variable("place", 0, 3, 1, false));
        assertThat(plan.scenarios()).map(Scenario::name).containsExactly("Half");
        assertThat(plan.subjects()).containsExactly(new MergePlan.Script(List.of("go")));
    }

    @Test
    void aDefinitionHasHowHardAJobTestsAndNotWhatItTests() throws IOException {
        List<PlannedJob> jobs = specs.jobs(ENGINE + """
                const limit = 7000
                test T on Engine { duration 60 s  expect "safe": always speed < limit }
                metamorphic M using Correlation { data from T  with program = "python3 a.py", target = "speed" }
                """);
        assertThat(jobs.getFirst().definition())
                .isEqualTo(new JobDefinition(
                        List.of("duration 60 s", "timestep 500 ms"),
                        Map.of("safe", "always speed < limit (limit = 7000)")));
        assertThat(jobs.getLast().definition().conditions()).containsExactly("data from T", "target = \"speed\"");
    }

    @Test
    void everyKindOfJobInTheModelHasOneTranslator() {
        List<Class<?>> kinds = EcoreUtil2.typeSelect(ModelPackage.eINSTANCE.getEClassifiers(), EClass.class).stream()
                .filter(kind -> !kind.isAbstract() && ModelPackage.Literals.JOB.isSuperTypeOf(kind))
                .<Class<?>>map(EClass::getInstanceClass)
                .toList();
        assertThat(LanguageFeatures.all().stream()
                        .filter(JobTranslator.class::isInstance)
                        .<Class<?>>map(feature -> ((JobTranslator<?>) feature).declarationType()))
                .containsExactlyInAnyOrderElementsOf(kinds);
    }

    @Test
    void testsThatChangeNothingShareOneModelOfTheirSystem() throws IOException, InputException {
        var systems = new ArrayList<Object>();
        for (PlannedJob job : specs.jobs("""
        system P { fmu p = "Engine.fmu" timestep 10 ms input u = p.demand output y = p.speed }
        test A on P { duration 1 s }
        test B on P { duration 2 s }
        test C on P { duration 1 s fault p.demand gain 2 }
        """)) {
            systems.add(((TestPlan) job.plan(PlannedJob.Context.alone(1)))
                    .cases()
                    .getFirst()
                    .setup()
                    .system());
        }
        assertThat(systems.get(0)).isSameAs(systems.get(1)).isNotEqualTo(systems.get(2));
    }
}
