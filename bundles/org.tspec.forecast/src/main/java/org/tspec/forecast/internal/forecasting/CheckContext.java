package org.tspec.forecast.internal.forecasting;

import org.tspec.forecast.internal.RelationRun;
import org.tspec.io.table.NumericColumns;

/** What the checks of one relation work with. */
abstract class CheckContext {
    final ForecastComparator judge;
    final Forecaster forecaster;
    final RelationRun trial;
    final ForecastData setup;
    final NumericColumns training;
    final NumericColumns validation;
    final String target;

    CheckContext(ForecastComparator judge) {
        this.judge = judge;
        forecaster = judge.forecaster();
        trial = forecaster.trial();
        setup = forecaster.setup();
        training = setup.training();
        validation = setup.validation();
        target = setup.target();
    }
}
