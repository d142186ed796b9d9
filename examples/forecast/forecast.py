"""A forecaster and a correlation analysis that TSpec can test. It needs only Python's standard library.

To test your own, replace fit, predict and coefficient. The rest is the protocol: docs/reference/forecaster-protocol.md.
"""
import argparse
import csv
import json
import math
import os
import random
import sys

EPOCHS = 5


def refuse(reason):
    print(reason, file=sys.stderr)
    sys.exit(3)


# The models

def fit(windows, batch, seed):
    """A linear model of the window, by stochastic gradient descent. Returns it, and the number of steps taken."""
    width = len(windows[0][0])
    model = [[0.0] * (width - 1) + [1.0, 0.0] for _ in windows[0][1]]
    order, shuffler, steps = list(windows), random.Random(seed), 0
    for _ in range(EPOCHS):
        shuffler.shuffle(order)
        for start in range(0, len(order), batch):
            part = order[start:start + batch]
            for step, weights in enumerate(model):
                errors = [predict([weights], past)[0] - future[step] for past, future in part]
                for index, column in enumerate(zip(*(past + [1.0] for past, _ in part))):
                    weights[index] -= sum(e * x for e, x in zip(errors, column)) / len(part) / (width + 1)
            steps += 1
    return model, steps


def predict(model, past):
    return [sum(w * x for w, x in zip(weights, past)) + weights[-1] for weights in model]


def coefficient(pairs):
    """Pearson's, without gross outliers."""
    for side in (0, 1):
        values = sorted(pair[side] for pair in pairs)
        low, high = values[1], values[-2]
        reach = 100 * (high - low) or math.inf
        pairs = [pair for pair in pairs if low - reach <= pair[side] <= high + reach]
    xs, ys = zip(*pairs)
    if min(xs) == max(xs) or min(ys) == max(ys):
        return math.nan
    mean_x, mean_y = math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
    xs, ys = [x - mean_x for x in xs], [y - mean_y for y in ys]
    return math.fsum(x * y for x, y in zip(xs, ys)) / math.hypot(*xs) / math.hypot(*ys)


# The protocol

def read(path):
    with open(path, newline="", encoding="utf-8") as file:
        names, *rows = csv.reader(file)
    return names, [[float(cell) if cell else None for cell in row] for row in rows]


def write(path, names, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([names] + rows)


def series(call):
    """The target, which is the second column, in the order of the first."""
    values = [row[1] for row in sorted(read(call.data)[1], key=lambda row: row[0])]
    if len(values) < call.window + call.horizon:
        refuse(f"a window and its horizon need {call.window + call.horizon} rows")
    return values


def windows(call, values, low, span):
    scaled = [(value - low) / span for value in values]
    ends = range(call.window, len(values) - call.horizon + 1)
    return [(scaled[end - call.window:end], scaled[end:end + call.horizon]) for end in ends]


def evaluate(call, values, low, span, model):
    """Prints the loss, and returns the forecasts. Both are in the unit of the target."""
    cases = windows(call, values, low, span)
    forecasts = [predict(model, past) for past, _ in cases]
    errors = [(f - a) ** 2 for row, (_, future) in zip(forecasts, cases) for f, a in zip(row, future)]
    print(f"loss={span * span * sum(errors) / len(errors)}")
    return [[low + span * value for value in row] for row in forecasts]


def train(call):
    values = series(call)
    low, span = min(values), max(values) - min(values)
    if span == 0:
        refuse("the target never changes")
    model, steps = fit(windows(call, values, low, span), call.batch, call.seed)
    with open(os.path.join(call.model, "model.json"), "w") as file:
        json.dump([low, span, model], file)
    evaluate(call, values, low, span, model)
    print(f"epochs={EPOCHS}\nsteps={steps}")


def forecast(call):
    with open(os.path.join(call.model, "model.json")) as file:
        forecasts = evaluate(call, series(call), *json.load(file))
    write(call.out, [f"forecast{step + 1}" for step in range(call.horizon)], forecasts)


def correlate(call):
    names, rows = read(call.data)
    target = names.index(call.target)
    found = []
    for column, name in enumerate(names):
        if column != target:
            pairs = [(row[column], row[target]) for row in rows]
            found.append([name, coefficient([pair for pair in pairs if None not in pair])])
    write(call.out, ["name", "r"], found)


def describe(_):
    print("offers=train forecast correlate seed batch loss trainingLoss steps")


if __name__ == "__main__":
    verbs = {verb.__name__: verb for verb in (describe, train, forecast, correlate)}
    parser = argparse.ArgumentParser()
    parser.add_argument("verb", choices=verbs)
    for flag in ("data", "model", "out", "target"):
        parser.add_argument("--" + flag)
    for flag in ("window", "horizon", "batch", "seed"):
        parser.add_argument("--" + flag, type=int)
    arguments = parser.parse_args()
    verbs[arguments.verb](arguments)
