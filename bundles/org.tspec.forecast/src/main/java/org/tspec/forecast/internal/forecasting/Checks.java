package org.tspec.forecast.internal.forecasting;

import org.tspec.core.table.Frame;
import org.tspec.forecast.internal.Trial;

/** What the checks of one relation work with. */
abstract class Checks {
    final Judge judge;
    final Forecaster forecaster;
    final Trial trial;
    final Setup setup;
    final Frame training;
    final Frame validation;
    final String target;

    Checks(Judge judge) {
        this.judge = judge;
        forecaster = judge.forecaster();
        trial = forecaster.trial();
        setup = forecaster.setup();
        training = setup.training();
        validation = setup.validation();
        target = setup.target();
    }
}
