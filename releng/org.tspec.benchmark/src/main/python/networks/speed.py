"""The time for one mutant in TSpec and in Keras. Arguments: the tspec command, and a folder."""
import os
import sys
import time
from pathlib import Path

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
import keras
import numpy as np
import tensorflow as tf
from command import job, print_table, run
from keras import layers as L


def subjects():
    """A name, the shape of the tests, the layers, and how many jobs it takes to warm Java up."""
    yield "Dense 10-16-16-3", (1000, 10), [L.Dense(16, "relu"), L.Dense(16, "relu"), L.Dense(3, "softmax")], 30
    yield "Dense 784-128-64-10", (2000, 784), [L.Dense(128, "relu"), L.Dense(64, "relu"), L.Dense(10, "softmax")], 2
    yield "CNN 28×28-c8-c16-64-10", (1000, 28, 28, 1), [
        L.Conv2D(8, 3, activation="relu"), L.MaxPooling2D(), L.Conv2D(16, 3, activation="relu"), L.MaxPooling2D(),
        L.Flatten(), L.Dense(64, "relu"), L.Dense(10, "softmax")], 2
    yield "LSTM 20×4-32-16-3", (1000, 20, 4), [L.LSTM(32), L.Dense(16, "relu"), L.Dense(3, "softmax")], 2


def timed(action, repeats):
    """Mean wall and CPU seconds, after a first call that is not counted."""
    action()
    before = np.array([time.perf_counter(), time.process_time()])
    for _ in range(repeats):
        action()
    return (np.array([time.perf_counter(), time.process_time()]) - before) / repeats


def in_keras(model, inputs, labels, file):
    """One mutant of a neuron's weights; in Keras every mutant takes a whole pass. The better size of batch counts."""
    kernel = model.layers[-1].kernel
    original, compiled = kernel.numpy(), tf.function(model)
    mutated = original + (np.arange(original.shape[1]) == 0)

    def swap(batches):
        kernel.assign(mutated)
        outputs = np.concatenate([compiled(batch) for batch in batches])
        kernel.assign(original)
        return outputs.argmax(1) == labels

    def reload(size):
        kernel.assign(mutated)
        model.save(file)
        kernel.assign(original)
        return keras.models.load_model(file).predict(inputs, size, verbose=0).argmax(1) == labels

    swaps = {}
    for size in (250, len(inputs)):
        batches = [tf.constant(inputs[first : first + size]) for first in range(0, len(inputs), size)]
        swaps[size] = timed(lambda: swap(batches), 30)
    best = min(swaps, key=lambda size: swaps[size][0])
    return timed(lambda: reload(best), 5), swaps[best]


def in_tspec(tspec, folder, warming):
    """The time of a job in a warm JVM is the difference between a command with fewer and one with more of them."""
    jobs = lambda count, formula: [job(f"j{n}", "model.h5", "model", formula=formula) for n in range(count)]
    results, fewer = run(tspec, folder, jobs(warming, "muse"))
    more = run(tspec, folder, jobs(3 * warming, "muse"))[1]
    mutants = results[0]["mutants"] - results[0]["nonViable"]
    cold = [np.array(run(tspec, folder, jobs(1, formula))[1]) for formula in ("muse", "blame")]
    return mutants, (np.array(more) - fewer) / (2 * warming * mutants), *cold


def brief(number):
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def main(tspec, folder):
    folder, numbers, measured = Path(folder), np.random.default_rng(1), []
    tf.get_logger().setLevel("ERROR")
    keras.utils.set_random_seed(1)
    for name, shape, layers, warming in subjects():
        model = keras.Sequential([keras.Input(shape[1:])] + layers)
        inputs = numbers.normal(0, 1, shape).astype("float32")
        labels = model(inputs).numpy().argmax(1)
        labels[::5] = (labels[::5] + 1) % model.output_shape[-1]
        model.save(folder / "model.h5")
        np.save(folder / "model_x.npy", inputs)
        np.save(folder / "model_y.npy", labels)
        keras_times = in_keras(model, inputs, labels, folder / "mutant.h5")
        measured.append((name, shape[0], *in_tspec(tspec, folder, warming), *keras_times))
    for clock, title in enumerate(["Wall time", "CPU time"]):
        beside = lambda theirs, ours: f"{brief(1000 * theirs[clock])} ms ({brief(theirs[clock] / ours[clock])}×)"
        print_table(
            [title, "Tests", "Mutants", "TSpec", "Keras, reloading", "Keras, in place", "Command", "With `blame`"],
            [[name, tests, mutants, f"{brief(1000 * ours[clock])} ms", beside(reloading, ours), beside(swapping, ours),
              f"{cold[clock]:.1f} s", f"{blame[clock]:.1f} s"]
             for name, tests, mutants, ours, cold, blame, reloading, swapping in measured])


if __name__ == "__main__":
    main(*sys.argv[1:])
