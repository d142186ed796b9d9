package org.tspec.forecast.internal.forecasting;

import org.jspecify.annotations.Nullable;
import org.tspec.core.table.Frame;
import org.tspec.forecast.internal.Trial;
import org.tspec.forecast.internal.program.Call;
import org.tspec.forecast.internal.program.Offer;
import org.tspec.forecast.internal.program.ProgramFailure;
import org.tspec.forecast.internal.program.Reply;

/** The program as one relation calls it. What another relation has asked for before is not asked for again. */
record Forecaster(Setup setup, Trial trial) {
    /**
     * A trained model.
     *
     * @param training null for a program that does not train
     */
    record Model(@Nullable Call training) {}

    /** The model of the unchanged data. */
    Model model() throws ProgramFailure {
        return train(setup.training(), 0);
    }

    /** A further {@code repeat} trains again on the same table. */
    Model train(Frame data, int repeat) throws ProgramFailure {
        if (!trial.offers(Offer.TRAIN)) {
            return new Model(null);
        }
        Call call = training(data, repeat);
        trial.call(call);
        return new Model(call);
    }

    /** What the program says of its training on a table. */
    Reply trained(Frame data) throws ProgramFailure {
        return trial.call(training(data, 0));
    }

    private Call training(Frame data, int repeat) {
        return new Call(Offer.TRAIN, data, setup.flags(trial::offers, setup.batch()), null, repeat);
    }

    /** On the unchanged data. */
    Forecasts baseline() throws ProgramFailure {
        return forecast(setup.validation());
    }

    /** With the model of the unchanged data. */
    Forecasts forecast(Frame data) throws ProgramFailure {
        return forecast(model(), data);
    }

    Forecasts forecast(Model model, Frame data) throws ProgramFailure {
        return forecast(model, data, setup.batch(), 0);
    }

    Forecasts forecast(Model model, Frame data, int batch, int repeat) throws ProgramFailure {
        var call = new Call(Offer.FORECAST, data, setup.flags(trial::offers, batch), model.training(), repeat);
        return new Forecasts(trial.call(call), setup.horizon());
    }

    /** One step of a search: {@code forecast} or {@code gradient} on a table that will not come again. */
    Forecasts probe(Offer verb, Frame data) throws ProgramFailure {
        var call = new Call(verb, data, setup.flags(trial::offers, data.rows()), model().training(), 0);
        return new Forecasts(trial.callOnce(call), setup.horizon());
    }
}
