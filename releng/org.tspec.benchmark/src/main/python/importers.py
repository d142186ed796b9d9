"""Steps the lag FMU with a Python importer. The arguments and the output are those of JavaImporters."""
import sys
import time

import numpy


def with_fmpy(fmu, times, inputs):
    import fmpy

    table = numpy.rec.fromarrays([times, inputs], names="time,u")

    def run():
        began = time.perf_counter()
        result = fmpy.simulate_fmu(
            fmu, stop_time=times[-1], output_interval=times[1], input=table, output=["y"], validate=False
        )
        return time.perf_counter() - began, result["y"][-1]

    return run


def with_pyfmi(fmu, times, inputs):
    import pyfmi

    model = pyfmi.load_fmu(fmu, log_level=0)
    u, y = (numpy.array([model.get_variable_valueref(name)], dtype=numpy.uint32) for name in "uy")
    steps = list(zip(times[:-1].tolist(), inputs.reshape(-1, 1)))
    size = float(times[1])

    def run():
        outputs = []
        model.reset()
        model.setup_experiment()
        model.initialize()
        began = time.perf_counter()
        for now, value in steps:
            model.set_real(u, value)
            model.do_step(now, size)
            outputs.append(model.get_real(y)[0])
        return time.perf_counter() - began, outputs[-1]

    return run


def main(importer, fmu, input_file, step_nanos, runs):
    inputs = numpy.fromfile(input_file)
    times = numpy.arange(len(inputs)) * int(step_nanos) / 1e9
    run = {"fmpy": with_fmpy, "pyfmi": with_pyfmi}[importer](fmu, times, inputs)
    for _ in range(int(runs)):
        seconds, last = run()
        print(seconds, float(last))


if __name__ == "__main__":
    main(*sys.argv[1:])
