"""Integrates a model-exchange FMU with FMPy's CVode. The arguments are the FMU, the tolerance and the result file."""

import sys

import fmpy
import fmpy.sundials
import fmpy.util

fmu, tolerance, result = sys.argv[1:]
# FMPy gives up after 500 solver steps between two samples, which a reference solution exceeds.
limit_steps = fmpy.sundials.CVodeSetMaxNumSteps
fmpy.sundials.CVodeSetMaxNumSteps = lambda solver, _: limit_steps(solver, 10**7)
interval = float(fmpy.read_model_description(fmu, validate=False).defaultExperiment.stepSize)
rows = fmpy.simulate_fmu(
    fmu, validate=False, relative_tolerance=float(tolerance), output_interval=interval, record_events=False
)
fmpy.util.write_csv(result, rows)
