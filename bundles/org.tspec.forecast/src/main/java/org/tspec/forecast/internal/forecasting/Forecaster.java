package org.tspec.forecast.internal.forecasting;

import org.jspecify.annotations.Nullable;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramFailure;
import org.tspec.forecast.internal.program.ProgramReply;
import org.tspec.forecast.internal.program.ProgramRequest;
import org.tspec.forecast.internal.relation.RelationRun;
import org.tspec.io.table.NumericColumns;

/** The program as one relation calls it. What another relation has asked for before is not asked for again. */
record Forecaster(ForecastData setup, RelationRun run) {
    /**
     * A trained model.
     *
     * @param training null for a program that does not train
     */
    record Model(@Nullable ProgramRequest training) {}

    /** The model of the unchanged data. */
    Model model() throws ProgramFailure {
        return train(setup.training(), 0);
    }

    /** A further {@code repeat} trains again on the same table. */
    Model train(NumericColumns data, int repeat) throws ProgramFailure {
        if (!run.offers(Capability.TRAIN)) {
            return new Model(null);
        }
        ProgramRequest call = training(data, repeat);
        run.call(call);
        return new Model(call);
    }

    /** What the program says of its training on a table. */
    ProgramReply trained(NumericColumns data) throws ProgramFailure {
        return run.call(training(data, 0));
    }

    private ProgramRequest training(NumericColumns data, int repeat) {
        return new ProgramRequest(Capability.TRAIN, data, setup.flags(run::offers, setup.batch()), null, repeat);
    }

    /** On the unchanged data. */
    Forecasts baseline() throws ProgramFailure {
        return forecast(setup.validation());
    }

    /** With the model of the unchanged data. */
    Forecasts forecast(NumericColumns data) throws ProgramFailure {
        return forecast(model(), data);
    }

    Forecasts forecast(Model model, NumericColumns data) throws ProgramFailure {
        return forecast(model, data, setup.batch(), 0);
    }

    Forecasts forecast(Model model, NumericColumns data, int batch, int repeat) throws ProgramFailure {
        var call = new ProgramRequest(
                Capability.FORECAST, data, setup.flags(run::offers, batch), model.training(), repeat);
        return new Forecasts(run.call(call), setup.horizon());
    }

    /** One step of a search: {@code forecast} or {@code gradient} on a table that will not come again. */
    Forecasts probe(Capability verb, NumericColumns data) throws ProgramFailure {
        var call = new ProgramRequest(verb, data, setup.flags(run::offers, data.rows()), model().training(), 0);
        return new Forecasts(run.callOnce(call), setup.horizon());
    }
}
