package org.tspec.semantics.keras;

import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.table.Table;
import org.tspec.model.Data;
import org.tspec.model.DataFile;
import org.tspec.model.LocalizeNetwork;
import org.tspec.model.ModelPackage;
import org.tspec.model.Network;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.job.BlockChecks;
import org.tspec.syntax.SourceText;

/** A {@code localize} of a network. */
public record NetworkChecks(ProblemReporter reporter) {
    public void check(LocalizeNetwork job) {
        new BlockChecks(reporter).checkOptions(job);
        reporter.requireUnique(Blocks.all(job, Network.class), _ -> "the network", "remove one");
        reporter.requireUnique(Blocks.all(job, Data.class), _ -> "the data", "remove one");
        reporter.attempt(() -> require(
                job,
                Network.class,
                "network",
                "add one, as in: network \"model.h5\"; or name a system, as in: localize Name on System"));
        reporter.attempt(() -> require(job, Data.class, "data", "add it, as in: data \"x_test.npy\", \"y_test.npy\""));
        Blocks.all(job, Data.class)
                .flatMap(data -> data.getFiles().stream().skip(2).limit(1))
                .forEach(extra -> reporter.attempt(() -> refuse(extra)));
        Blocks.all(job, Network.class)
                .forEach(network -> reporter.attempt(() -> requireFile(network, ModelPackage.Literals.NETWORK__PATH)));
        Blocks.all(job, Data.class)
                .flatMap(data -> data.getFiles().stream())
                .forEach(file -> reporter.attempt(() -> requireFile(file, ModelPackage.Literals.DATA_FILE__PATH)));
    }

    /** What is in the file is left to the runner, as it may be large. */
    private static void requireFile(EObject holder, EStructuralFeature path) {
        if (!(holder.eGet(path) instanceof String name)) {
            throw SpecException.elsewhere();
        }
        try {
            Path file = Table.storedIn(SourceText.resolve(holder, name));
            if (!Files.exists(file)) {
                throw new InputException(
                        "missing-file",
                        "the file '" + file + "' does not exist",
                        Hints.forMissingFile(file, "check the path"));
            }
        } catch (InputException failure) {
            throw new SpecException(holder, path, failure);
        }
    }

    private static void require(LocalizeNetwork job, Class<?> statement, String what, String hint) {
        if (Blocks.first(job, statement).isEmpty()) {
            throw SpecException.incomplete(job, "'" + job.getName() + "' has no " + what, hint);
        }
    }

    private static void refuse(DataFile extra) {
        throw new SpecException(
                extra,
                "too-large",
                "this is a third file of data",
                "give the inputs and the labels, or one table with both");
    }
}
