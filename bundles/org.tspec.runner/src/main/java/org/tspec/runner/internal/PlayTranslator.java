package org.tspec.runner.internal;

import java.io.IOException;
import java.util.stream.Collectors;
import org.tspec.core.job.Job;
import org.tspec.core.trace.Times;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.GameOptions;
import org.tspec.dsl.internal.semantics.Games;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.game.Play;
import org.tspec.game.PlayJob;
import org.tspec.model.Drive;
import org.tspec.model.Observe;
import org.tspec.model.PlayDeclaration;

/** Translates a {@code play}. */
final class PlayTranslator implements Translator<PlayDeclaration> {
    @Override
    public String keyword() {
        return "play";
    }

    @Override
    public Class<PlayDeclaration> declarationType() {
        return PlayDeclaration.class;
    }

    @Override
    public Job translate(PlayDeclaration play, Stage stage) throws IOException {
        return new PlayJob(
                new Play(
                        play.getName(),
                        MergeTranslator.merge(play.getMerge()),
                        Values.durationNanos(play),
                        Times.nanos(GameOptions.TICK.number(play)),
                        Blocks.all(play, Observe.class)
                                .collect(Collectors.toMap(
                                        observe -> observe.getVariable().getName(),
                                        observe -> Games.value(play, observe))),
                        Blocks.all(play, Drive.class)
                                .collect(Collectors.toMap(
                                        drive -> drive.getInput().getName(), drive -> Games.value(play, drive))),
                        Requirements.of(play, Place.TEST_EXPECTATION),
                        Requirements.declaredOn(play.getSystem())),
                stage.workers().simulator(SystemTranslation.of(play, stage.seed())));
    }
}
