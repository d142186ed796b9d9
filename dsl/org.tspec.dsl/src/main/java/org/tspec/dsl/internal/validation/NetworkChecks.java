package org.tspec.dsl.internal.validation;

import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.model.Data;
import org.tspec.model.DataFile;
import org.tspec.model.LocalizeNetwork;
import org.tspec.model.ModelPackage;
import org.tspec.model.Network;

/** A {@code localize} of a network. */
record NetworkChecks(Reporter reporter) {
    void check(LocalizeNetwork job) {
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
    }

    private static void require(LocalizeNetwork job, Class<?> statement, String what, String hint) {
        if (Blocks.first(job, statement).isEmpty()) {
            throw new Problem(
                    job,
                    ModelPackage.Literals.NAMED__NAME,
                    "missing-statement",
                    "'" + job.getName() + "' has no " + what,
                    hint);
        }
    }

    private static void refuse(DataFile extra) {
        throw new Problem(
                extra,
                "too-large",
                "this is a third file of data",
                "give the inputs and the labels, or one table with both");
    }
}
