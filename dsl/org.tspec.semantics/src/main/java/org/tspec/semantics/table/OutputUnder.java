package org.tspec.semantics.table;

import static org.tspec.semantics.common.SpecException.resolved;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.expression.Expr;
import org.tspec.io.table.RecordedSignal;
import org.tspec.model.Input;
import org.tspec.model.Output;
import org.tspec.model.Reference;
import org.tspec.model.Sequence;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Test;
import org.tspec.model.TextLiteral;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;

/** {@code outputUnder(y, "inputs.csv")}: an output in another simulation of a test's system, driven from a table. */
public final class OutputUnder {
    static final BuiltinName FUNCTION = new BuiltinName.Global(
            "outputUnder(y, file)", "The output y in a fresh simulation of the test's system, driven from a table.");

    private OutputUnder() {}

    /**
     * One use of the function.
     *
     * @param table its path as the spec spells it
     */
    public record Use(Reference call, String output, String table) {
        /** The name under which the test's trace has the signal. */
        public String signal() {
            return output + " under " + table;
        }

        /** The signal of each input that the table has a column for, by name. */
        public Map<String, Expr> drives() {
            return SpecException.reading(call.getArguments().getLast(), null, this::read);
        }

        private Map<String, Expr> read() throws InputException {
            SignalTable recording = SignalTable.read(call, table);
            SystemDeclaration system = SystemLookup.around(call).orElseThrow(SpecException::elsewhere);
            var drives = new LinkedHashMap<String, Expr>();
            for (var column :
                    recording.columns(Body.all(system, Input.class).toList()).entrySet()) {
                Input input = column.getKey();
                RecordedSignal signal = recording.signal(
                        column.getValue(), FmuLookup.variableOf(input).storage());
                drives.put(input.getName(), SignalTable.drive(signal, SignalTable.isDiscrete(input), false));
            }
            if (drives.isEmpty()) {
                throw new InputException(
                        "missing-column",
                        recording.name() + " has no column for an input, only " + Hints.list(recording.signals()),
                        "name its columns after the system's inputs");
            }
            return drives;
        }
    }

    /** The uses in a part of a valid spec. */
    public static List<Use> in(EObject part) {
        return EcoreUtil2.getAllContentsOfType(part, Reference.class).stream()
                .filter(FUNCTION::isUsedBy)
                .map(OutputUnder::use)
                .toList();
    }

    static TypedValue call(Reference call, ExpressionSite site) {
        TypeRules.requireArity(call, FUNCTION);
        Test test = EcoreUtil2.getContainerOfType(call, Test.class);
        if (test != null && Body.has(test, Sequence.class)) {
            throw Problem.MISPLACED.at(
                    call,
                    "'outputUnder' cannot be used in a test with a sequence",
                    "drive the inputs by formulas or tables");
        }
        if (test == null || !site.context().looksAhead()) {
            throw Problem.MISPLACED.at(call, "'outputUnder' cannot be used here", "use it in an 'expect' of a test");
        }
        Use use = use(call);
        TypedValue own = site.scalar(call.getArguments().getFirst());
        use.drives();
        return TypedValue.varying(own.type(), new Expr.Signal(use.signal())).as(own.quantity());
    }

    private static Use use(Reference call) {
        if (call.getArguments().getFirst() instanceof Reference first
                && resolved(first.getTarget()) instanceof Output output
                && call.getArguments().getLast() instanceof TextLiteral path) {
            return new Use(call, output.getName(), path.getText());
        }
        throw Problem.TYPE.at(
                call,
                "'outputUnder' takes an output and the path of a table",
                "write it as in: outputUnder(speed, \"inputs.csv\")");
    }
}
