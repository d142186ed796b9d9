package org.tspec.export.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.InterfaceType;

/** Where another tool may not repeat a test exactly, in sentences for the recipient. */
public final class PortabilityNotes {
    private PortabilityNotes() {}

    public static List<String> of(TestHarness harness) {
        SystemModel system = harness.system();
        var notes = new ArrayList<String>();
        for (TestHarness.SystemFmu model : harness.parts(TestHarness.SystemFmu.class)) {
            if (model.instance().fmu().interfaceType() == InterfaceType.MODEL_EXCHANGE) {
                notes.add(model.name() + " is a model-exchange FMU, so the importing tool must solve it, and "
                        + CampaignScripts.PYTHON + " cannot run this test.");
            }
            List<StartValue> starts = model.instance().startValues();
            if (!starts.isEmpty()) {
                notes.add("It sets "
                        + Hints.list(starts.stream()
                                .map(start -> describe(model, start))
                                .toList()) + "; a tool that ignores the SSP's parameters tests another system.");
            }
            if (starts.stream()
                    .anyMatch(start ->
                            start instanceof StartValue.Text && start.variable().elements() > 1)) {
                notes.add("The SSP gives empty texts to the elements of " + model.name()
                        + "'s arrays that the test does not set.");
            }
            if (model.stride() > 1) {
                notes.add(model.name() + " steps every "
                        + StepSize.of(system.ports().step().secondsAt(model.stride()))
                                .format()
                        + ", which an SSP cannot say. Set that in the importing tool.");
            }
        }
        if (harness.hasSolvedLoop()) {
            notes.add("The system has an algebraic loop, so the importing tool must solve it, and "
                    + CampaignScripts.PYTHON + " cannot run this test.");
        }
        if (!system.coupling().connections().isEmpty()) {
            notes.add("The results depend on the order in which the FMUs step. " + WiringJson.FILE + " has TSpec's.");
        }
        if (!system.coupling().faults().isEmpty()) {
            notes.add("Injector FMUs add the faults. The CSV has the inputs before the faults.");
        }
        boolean arrays = harness.links().stream()
                .flatMap(link -> Stream.of(link.from(), link.to()))
                .flatMap(end -> Stream.ofNullable(end.variable()))
                .anyMatch(variable -> !variable.dimensions().isEmpty());
        if (arrays) {
            notes.add("The SSP connects single elements of arrays, which many tools cannot import.");
        }
        return notes;
    }

    private static String describe(TestHarness.SystemFmu model, StartValue start) {
        String value = switch (start) {
            case StartValue.Numeric numeric -> Numbers.exact(numeric.value());
            case StartValue.Text text -> '"' + text.value() + '"';
        };
        return model.name() + "." + start.variable().name() + " = " + value;
    }
}
