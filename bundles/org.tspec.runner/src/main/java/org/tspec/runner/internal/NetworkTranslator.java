package org.tspec.runner.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.Job;
import org.tspec.core.result.Findings;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.LocalizeOptions;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.localize.NetworkData;
import org.tspec.localize.NetworkLocalization;
import org.tspec.localize.NetworkTask;
import org.tspec.model.Data;
import org.tspec.model.DataFile;
import org.tspec.model.LocalizeNetwork;
import org.tspec.model.Network;

/** Translates a {@code localize} of a network. */
final class NetworkTranslator implements Translator<LocalizeNetwork> {
    @Override
    public String keyword() {
        return "localize";
    }

    @Override
    public Class<LocalizeNetwork> declarationType() {
        return LocalizeNetwork.class;
    }

    @Override
    public Optional<Diagnostic> checkFiles(LocalizeNetwork localize) {
        try {
            open(localize);
            return Optional.empty();
        } catch (InputException failure) {
            Diagnostic found = failure.diagnostic();
            INode node =
                    NodeModelUtils.getNode(found.code().equals("bad-network") ? network(localize) : data(localize));
            return Optional.of(new Diagnostic(
                    found.severity(),
                    found.code(),
                    Sources.position(localize.eResource(), node.getOffset(), node.getLength()),
                    found.message(),
                    found.hint()));
        }
    }

    @Override
    public Job translate(LocalizeNetwork localize, Stage stage) {
        try {
            return open(localize);
        } catch (InputException changedSinceTheCheck) {
            return _ -> Findings.error(changedSinceTheCheck.diagnostic().message());
        }
    }

    private static Network network(LocalizeNetwork localize) {
        return Blocks.first(localize, Network.class).orElseThrow();
    }

    private static Data data(LocalizeNetwork localize) {
        return Blocks.first(localize, Data.class).orElseThrow();
    }

    private static NetworkLocalization open(LocalizeNetwork localize) throws InputException {
        List<DataFile> files = data(localize).getFiles();
        Path labels = files.size() > 1 ? Sources.resolve(localize, files.get(1).getPath()) : null;
        return new NetworkLocalization(
                Sources.resolve(localize, network(localize).getPath()),
                new NetworkData(
                        Sources.resolve(localize, files.getFirst().getPath()),
                        labels,
                        LocalizeOptions.LABEL.text(localize).orElse(null)),
                LocalizeOptions.TASK.word(localize).equals("regression")
                        ? new NetworkTask.Regression(LocalizeOptions.DELTA.number(localize))
                        : new NetworkTask.Classification(),
                Scorings.of(localize, LocalizeOptions.NETWORK_FORMULA));
    }
}
