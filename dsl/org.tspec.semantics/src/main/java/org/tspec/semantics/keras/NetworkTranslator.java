package org.tspec.semantics.keras;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.keras.NetworkKind;
import org.tspec.keras.NetworkOptions;
import org.tspec.keras.NetworkPlan;
import org.tspec.model.Data;
import org.tspec.model.DataFile;
import org.tspec.model.LocalizeNetwork;
import org.tspec.model.Network;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.syntax.SourceText;

/** Translates a {@code localize} of a network. */
public final class NetworkTranslator implements JobTranslator<LocalizeNetwork> {
    @Override
    public JobKind<?> kind() {
        return new NetworkKind();
    }

    @Override
    public void check(LocalizeNetwork job, ProblemReporter reporter) {
        new NetworkChecks(reporter).check(job);
    }

    @Override
    public Class<LocalizeNetwork> declarationType() {
        return LocalizeNetwork.class;
    }

    @Override
    public Optional<Diagnostic> checkFiles(LocalizeNetwork localize) {
        try {
            plan(localize).check();
            return Optional.empty();
        } catch (InputException failure) {
            Diagnostic found = failure.diagnostic();
            INode node =
                    NodeModelUtils.getNode(found.code().equals("bad-network") ? network(localize) : data(localize));
            return Optional.of(new Diagnostic(
                    found.severity(),
                    found.code(),
                    SourceText.position(localize.eResource(), node.getOffset(), node.getLength()),
                    found.message(),
                    found.hint()));
        }
    }

    @Override
    public JobPlan plan(LocalizeNetwork localize, PlannedJob.Context context) throws InputException {
        return plan(localize);
    }

    private static Network network(LocalizeNetwork localize) {
        return Blocks.first(localize, Network.class).orElseThrow();
    }

    private static Data data(LocalizeNetwork localize) {
        return Blocks.first(localize, Data.class).orElseThrow();
    }

    private static NetworkPlan plan(LocalizeNetwork localize) throws InputException {
        List<DataFile> files = data(localize).getFiles();
        Path labels =
                files.size() > 1 ? SourceText.resolve(localize, files.get(1).getPath()) : null;
        return NetworkOptions.plan(
                Options.on(localize),
                SourceText.resolve(localize, network(localize).getPath()),
                SourceText.resolve(localize, files.getFirst().getPath()),
                labels);
    }
}
