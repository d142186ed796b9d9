package org.tspec.semantics.calibration;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.text.Letters;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.ssp.ParameterFile;
import org.tspec.io.table.ValueTable;
import org.tspec.model.Constant;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelFactory;
import org.tspec.model.ModelPackage;
import org.tspec.model.SetFrom;
import org.tspec.model.Statement;
import org.tspec.model.SweepFrom;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.PathPatterns;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.expression.ConstantRules;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.DriveLookup;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SpecFiles;

/** What {@code set from} and {@code sweep from} amount to. Every name in their files must reach something. */
public final class Calibrations {
    /** A column that names the cases of a sweep. */
    private static final Pattern CASE_NAME = Pattern.compile("(?i)case|name|variant");

    private static final FileCache<List<NamedValue>> LISTS = new FileCache<>(8, Calibrations::readList);
    private static final FileCache<List<List<NamedValue>>> ROWS = new FileCache<>(4, Calibrations::readRows);

    private final Statement statement;

    /** By each name under which a file may give them. */
    private final Map<String, List<VariableReference>> variables = new LinkedHashMap<>();

    private final Map<String, Constant> constants = new LinkedHashMap<>();

    /**
     * The values of one calibration, or of one case.
     *
     * @param name for a case
     */
    public record ValueSet(
            String name,
            Map<Constant, Map<String, TypedValue>> constants,
            Map<VariableReference, TypedValue> variables) {}

    private Calibrations(Statement statement) {
        this.statement = statement;
        SystemDeclaration system = SystemLookup.around(statement).orElseThrow(SpecException::elsewhere);
        if (FmuLookup.anyUnreadable(system)) {
            throw SpecException.elsewhere();
        }
        var bare = new LinkedHashMap<String, List<VariableReference>>();
        for (FmuInstance instance : SystemLookup.instances(system).toList()) {
            for (String name :
                    SpecException.quietly(() -> FmuLookup.variables(instance)).keySet()) {
                // No file holds these references. A mistake in one is reported at the statement.
                VariableReference reference = ModelFactory.eINSTANCE.createVariableReference();
                reference.setInstance(instance);
                reference.setVariable(name);
                variables.put(instance.getName() + "." + name, List.of(reference));
                bare.computeIfAbsent(name, _ -> new ArrayList<>()).add(reference);
            }
        }
        bare.forEach(variables::putIfAbsent);
        if (statement instanceof SweepFrom) {
            SpecFiles.visibleIn(statement.eResource(), Constant.class)
                    .forEach(constant -> constants.putIfAbsent(constant.getName(), constant));
        }
    }

    private static boolean isParameterSet(Path file) {
        return Letters.lower(file.toString()).endsWith(".ssv");
    }

    private static List<NamedValue> readList(Path file) throws InputException {
        return isParameterSet(file)
                ? ParameterFile.read(file).stream()
                        .map(value -> new NamedValue(
                                value.name(), value.name(), value.unit(), value.text(), value.number(), value.place()))
                        .toList()
                : ValueTable.readList(file).stream().map(NamedValue::of).toList();
    }

    private static List<List<NamedValue>> readRows(Path file) throws InputException {
        return ValueTable.readRows(file).stream()
                .map(row -> row.stream().map(NamedValue::of).toList())
                .toList();
    }

    public static Map<VariableReference, TypedValue> values(SetFrom statement) {
        return ModelCache.get(
                        statement,
                        ValueSet.class,
                        () -> SpecException.reading(
                                statement,
                                ModelPackage.Literals.SET_FROM__PATH,
                                () -> new Calibrations(statement)
                                        .resolve(
                                                "",
                                                LISTS.read(statement, statement.getPath())
                                                        .orThrow())))
                .variables();
    }

    /** A case for each row of a table; or for each file of a pattern, which is a calibration; or for an .ssv. */
    public static List<ValueSet> cases(SweepFrom statement) {
        return ModelCache.get(
                statement,
                ValueSet.class,
                () -> SpecException.reading(
                        statement,
                        ModelPackage.Literals.SWEEP_FROM__PATH,
                        () -> new Calibrations(statement).cases(statement.getPath())));
    }

    private List<ValueSet> cases(String path) throws InputException {
        var cases = new LinkedHashMap<String, ValueSet>();
        for (var file : PathPatterns.files(statement, path).entrySet()) {
            boolean list = PathPatterns.isPattern(statement, path) || isParameterSet(file.getValue());
            for (List<NamedValue> row : list
                    ? List.of(LISTS.read(statement, file.getValue()).orThrow())
                    : ROWS.read(statement, file.getValue()).orThrow()) {
                Map<Boolean, List<NamedValue>> parts = row.stream()
                        .collect(Collectors.partitioningBy(value -> !list
                                && CASE_NAME.matcher(value.written()).matches()
                                && !variables.containsKey(value.written())
                                && !constants.containsKey(value.written())));
                List<NamedValue> values = parts.getOrDefault(false, List.of());
                String name = list ? file.getKey() : caseName(parts.getOrDefault(true, List.of()), values);
                if (values.isEmpty() || cases.putIfAbsent(name, resolve(name, values)) != null) {
                    throw row.getFirst()
                            .problem(
                                    "duplicate",
                                    values.isEmpty()
                                            ? "this row has only a name"
                                            : "the case " + name + " is given twice",
                                    values.isEmpty()
                                            ? "add a column for a variable"
                                            : "remove one, or name the rows in a column 'case'");
                }
            }
        }
        return List.copyOf(cases.values());
    }

    /** As those of other sweeps, unless the row has its own. */
    private static String caseName(List<NamedValue> names, List<NamedValue> values) {
        if (!names.isEmpty() && !names.getFirst().text().isEmpty()) {
            return names.getFirst().text();
        }
        List<String> words = values.stream()
                .map(value -> value.name().substring(value.name().indexOf('.') + 1))
                .toList();
        boolean distinct = Set.copyOf(words).size() == words.size();
        return IntStream.range(0, values.size())
                .mapToObj(at -> (distinct ? words.get(at) : values.get(at).name()) + "="
                        + values.get(at).spelling())
                .collect(Collectors.joining(","));
    }

    private ValueSet resolve(String name, List<NamedValue> values) throws InputException {
        var set = new ValueSet(name, new LinkedHashMap<>(), new LinkedHashMap<>());
        var seen = new HashSet<Object>();
        for (NamedValue given : values) {
            // What looks like a unit may be part of the name.
            NamedValue value = variables.containsKey(given.written())
                            && !given.written().equals(given.name())
                    ? new NamedValue(
                            given.written(), given.written(), Unit.NONE, given.text(), given.number(), given.place())
                    : given;
            Constant constant = constants.get(value.name());
            TypedValue declared =
                    constant == null ? null : ConstantRules.values(constant).get(ConstantRules.WHOLE);
            Object identity;
            if (constant != null && declared != null) {
                identity = constant;
                set.constants()
                        .put(constant, Map.of(ConstantRules.WHOLE, value.valueFor(constant.getName(), declared)));
            } else {
                VariableReference target = target(value);
                identity = Wiring.endpoint(target).identity();
                set.variables().put(target, value.valueFor(Wiring.endpoint(target)));
            }
            if (!seen.add(identity)) {
                throw value.problem("duplicate", "'" + value.name() + "' is given twice", "remove one");
            }
        }
        return set;
    }

    private VariableReference target(NamedValue value) throws InputException {
        List<VariableReference> named = variables.getOrDefault(value.name(), List.of());
        List<VariableReference> settable = named.stream()
                .filter(reference -> FmuLookup.variable(reference).settable())
                .toList();
        if (named.isEmpty()) {
            List<String> known = Stream.concat(
                            variables.keySet().stream()
                                    .filter(name -> variables.getOrDefault(name, List.of()).stream()
                                            .anyMatch(reference -> FmuLookup.variable(reference)
                                                    .settable())),
                            constants.keySet().stream())
                    .toList();
            throw value.problem(
                    "unknown-variable",
                    "'" + value.name() + "' is no variable of the system",
                    // The cure is in the file, so this must not read as a quick fix of the spec.
                    "in the file, " + Hints.forUnknown(value.name(), known, "remove it"));
        }
        if (settable.size() != 1) {
            Endpoint first = Wiring.endpoint(named.getFirst());
            throw settable.isEmpty()
                    ? value.problem(
                            "causality",
                            "'" + first.name() + "' is "
                                    + first.variable().causality().phrase() + " and cannot be set",
                            "remove it from the file")
                    : value.problem(
                            "duplicate",
                            "several FMUs have a variable '" + value.name() + "'",
                            "in the file, write one of "
                                    + Hints.list(settable.stream()
                                            .map(reference ->
                                                    Wiring.endpoint(reference).name())
                                            .toList()));
        }
        return settable.getFirst();
    }

    /** A value for a variable that a connection or a drive replaces would change nothing. */
    public static void requireEffect(Statement statement, Collection<VariableReference> targets) {
        SystemDeclaration system = SystemLookup.around(statement).orElseThrow(SpecException::elsewhere);
        for (VariableReference target : targets) {
            Endpoint variable = Wiring.endpoint(target);
            boolean connected = Wiring.isConnected(variable, system);
            if (connected || (statement.eContainer() instanceof SystemJob job && DriveLookup.drives(job, variable))) {
                throw Problem.DOUBLE_DRIVER.at(
                        statement,
                        "this file has a value for '" + variable.name() + "', which is "
                                + (connected ? "connected" : "driven"),
                        "remove it from the file");
            }
        }
    }
}
