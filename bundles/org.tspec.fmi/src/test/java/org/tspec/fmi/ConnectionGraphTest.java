package org.tspec.fmi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.ConnectionGraph;
import org.tspec.fmi.coupling.Endpoint;

/** A chain of FMUs in which every output depends directly on every input. */
final class ConnectionGraphTest {
    private static final int PORTS = 20;
    private static final int FMUS = 30;

    private static String forEachPort(String format) {
        return IntStream.range(0, PORTS).mapToObj(format::formatted).collect(Collectors.joining());
    }

    private static Connection connect(ModelDescription fmu, int source, int target, int port) {
        return new Connection(
                new Endpoint("f" + source, fmu.variables().get("y" + port)),
                new Endpoint("f" + target, fmu.variables().get("u" + port)),
                1,
                0);
    }

    @Test
    @Timeout(30)
    void hundredsOfConnectionsAreSearchedForALoopQuickly(@TempDir Path folder) throws Exception {
        String variables = forEachPort("<Float64 name='u%1$d' valueReference='%1$d' causality='input'/>"
                + "<Float64 name='y%1$d' valueReference='100%1$d' causality='output'/>");
        String outputs = forEachPort("<Output valueReference='100%d' dependencies='" + forEachPort("%d ") + "'/>");
        String description =
                "<ModelVariables>" + variables + "</ModelVariables><ModelStructure>" + outputs + "</ModelStructure>";
        ModelDescription fmu = FmuContents.read(
                        TestFmu.fmi3(folder, "CoSimulation", description).write())
                .description();
        var instances = new HashMap<String, ModelDescription>();
        IntStream.range(0, FMUS).forEach(index -> instances.put("f" + index, fmu));
        var connections = new ArrayList<Connection>();
        for (int target = 1; target < FMUS; target++) {
            for (int port = 0; port < PORTS; port++) {
                connections.add(connect(fmu, target - 1, target, port));
            }
        }
        assertThat(new ConnectionGraph(instances, connections, _ -> false).unsolvedLoops())
                .isEmpty();

        Connection back = connect(fmu, FMUS - 1, 0, 0);
        connections.add(back);
        assertThat(new ConnectionGraph(instances, connections, _ -> false)
                        .unsolvedLoops()
                        .getFirst()
                        .cycle())
                .hasSize(FMUS)
                .startsWith(back);
    }
}
