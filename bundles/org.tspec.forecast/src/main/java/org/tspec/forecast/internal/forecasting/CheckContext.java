package org.tspec.forecast.internal.forecasting;

import org.tspec.forecast.internal.relation.RelationRun;
import org.tspec.io.table.NumericColumns;

/** What the checks of one relation work with. */
abstract class CheckContext {
    final ForecastComparator comparator;
    final Forecaster forecaster;
    final RelationRun run;
    final ForecastData setup;
    final NumericColumns training;
    final NumericColumns validation;
    final String target;

    CheckContext(ForecastComparator comparator) {
        this.comparator = comparator;
        forecaster = comparator.forecaster();
        run = forecaster.run();
        setup = forecaster.setup();
        training = setup.training();
        validation = setup.validation();
        target = setup.target();
    }
}
