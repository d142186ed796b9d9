"""Saves networks with random weights, inputs for them, and the outputs of the installed Keras, 2 or 3.

    make_models.py FOLDER          the fixtures of KerasAgreementTest
    make_models.py FOLDER COUNT    so many random architectures, for that test with -Dtspec.keras.models=FOLDER
"""
import os
import random
import sys
from pathlib import Path

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "1"  # Without it TensorFlow has no channels_first on a CPU.
import keras
import numpy as np
from keras import layers as L

VERSION = int(keras.__version__[0])
ACTIVATIONS = """linear relu elu selu gelu swish mish exponential sigmoid hard_sigmoid tanh softplus softsign softmax
    relu6 leaky_relu log_softmax""".split() + (["hard_silu"] if VERSION == 3 else [])
FIRST = "channels_first"


def fixtures():
    """By name: the shape of one test, the layers, and whether the model is functional."""
    yield "image", (9, 8, 4), [
        L.Conv2D(4, (3, 2), strides=(2, 1), padding="same", groups=2), L.BatchNormalization(), L.LeakyReLU(0.1),
        L.AveragePooling2D(3, strides=1, padding="same"), L.Conv2D(3, 2, dilation_rate=2, use_bias=False),
        L.MaxPooling2D(2, padding="same"), L.Dropout(0.5), L.Reshape((-1, 3)), L.Dense(4, "hard_sigmoid"),
        L.GlobalMaxPooling1D(), L.Dense(3), L.Activation("softmax")], True
    yield "planes", (3, 6, 5), [
        L.Conv2D(3, 2, data_format=FIRST, activation="selu"), L.BatchNormalization(axis=1, center=False),
        L.MaxPooling2D(2, data_format=FIRST), L.Flatten(data_format=FIRST), L.Dense(2, "gelu")], False
    yield "series", (12, 2), [
        L.Conv1D(3, 3, padding="causal", dilation_rate=2, activation="elu"), L.AveragePooling1D(2),
        L.GRU(3, reset_after=False, return_sequences=True), L.SimpleRNN(3, go_backwards=True, return_sequences=True),
        L.GRU(2, recurrent_activation="hard_sigmoid"), L.Dense(2, "softplus", use_bias=False)], False
    yield "text", (6,), [
        L.Embedding(5, 3, mask_zero=True), L.LSTM(3, return_sequences=True), L.Dense(3, "swish"),
        L.GRU(2, go_backwards=True, return_sequences=True), L.GlobalAveragePooling1D(), L.Dense(2)], True
    yield "double", (3,), [L.Dense(4, "softsign", dtype="float64"), L.Dense(2, "mish", dtype="float64")], False
    yield "half", (3,), [L.Dense(2, dtype="float16")], False


def random_layer(draw, shape):
    rank = len(shape)
    activation = draw.choice(ACTIVATIONS)
    flip = lambda: draw.random() < 0.5
    extents = lambda most: tuple(draw.randint(1, most) for _ in range(rank - 1))
    layout = FIRST if draw.random() < 0.25 else "channels_last"
    kinds = ["dense", "activation", "leaky", "normalization", "dropout"]
    if rank > 1:
        kinds += ["convolution", "pooling"] * 3 + ["global", "flatten"]
    if rank == 2:
        kinds += ["recurrent"] * 6
    kind = draw.choice(kinds + ["reshape"])
    if kind == "dense":
        return L.Dense(draw.randint(1, 6), activation, use_bias=flip())
    if kind == "activation":
        return L.Activation(activation)
    if kind == "leaky":
        return L.LeakyReLU(draw.random()) if flip() else L.Dense(3, L.LeakyReLU(draw.random()))
    if kind == "normalization":
        return L.BatchNormalization(draw.choice([-1, draw.randint(1, rank)]), center=flip(), scale=flip(), epsilon=0.01)
    if kind == "dropout":
        return L.Dropout(0.4)
    if kind == "flatten":
        return L.Flatten(layout)
    if kind == "reshape":
        return L.Reshape(draw.choice([(-1, shape[0]), (shape[-1], -1), (shape[0], -1, 1)]))
    if kind == "global":
        name = f"Global{draw.choice(['Max', 'Average'])}Pooling{rank - 1}D"
        return getattr(L, name)(data_format=layout, keepdims=flip())
    if kind == "pooling":
        return getattr(L, f"{draw.choice(['Max', 'Average'])}Pooling{rank - 1}D")(
            extents(3), draw.choice([None, extents(2)]), draw.choice(["valid", "same"]), layout)
    if kind == "convolution":
        groups = draw.choice([1, 1, 2])
        return getattr(L, f"Conv{rank - 1}D")(
            groups * draw.randint(1, 3), extents(4), activation=activation, use_bias=flip(), groups=groups,
            padding=draw.choice(["valid", "same"] + ["causal"] * (rank == 2)), data_format=layout,
            **{draw.choice(["strides", "dilation_rate"]): extents(3)})
    options = dict(activation=draw.choice(["tanh", "tanh", "relu", "softsign", "softmax"]), use_bias=flip(),
                   return_sequences=draw.random() < 0.7, go_backwards=flip())
    cell = draw.choice([L.SimpleRNN, L.LSTM, L.GRU])
    if cell is not L.SimpleRNN:
        options["recurrent_activation"] = draw.choice(["sigmoid", "sigmoid", "hard_sigmoid", "softmax"])
    if cell is L.GRU:
        options["reset_after"] = flip()
    return cell(draw.randint(1, 4), **options)


def random_architecture(seed):
    draw = random.Random(seed)
    shape = tuple(draw.randint(2, 9) for _ in range(draw.choice([1, 1, 2, 2, 3, 3])))
    layers = [L.Embedding(5, 4, mask_zero=draw.random() < 0.8)] if len(shape) == 1 and draw.random() < 0.7 else []
    now = shape + (4,) * len(layers)
    for _ in range(draw.randint(2, 6)):
        try:
            layer = random_layer(draw, now)
            after = tuple(type(layer).from_config(layer.get_config())(keras.Input(now)).shape[1:])
        except ValueError:
            continue
        if min(after) > 0 and len(after) <= 3:
            layers.append(layer)
            now = after
    return f"random{seed}", shape, layers, draw.random() < 0.5


def save(folder, name, shape, layers, functional, suffixes):
    numbers = np.random.default_rng(list(name.encode()))
    start = end = keras.Input(shape)
    if functional:
        for layer in layers:
            end = layer(end)
    model = keras.Model(start, end) if functional else keras.Sequential([start] + layers)
    for weight in model.weights:
        spread = 1 / np.sqrt(np.prod(weight.shape[:-1]))
        values = numbers.normal(0, spread, weight.shape)
        weight.assign(0.5 + np.abs(values) if "variance" in weight.name else values)
    if isinstance(layers[0], L.Embedding):
        inputs = numbers.integers(0, 5, (8,) + shape)
        inputs[:, 1] = 1  # A mean over nothing but padding is NaN.
    else:
        inputs = numbers.normal(0, 1, (8,) + shape).astype("float32")
    outputs = np.asarray(model(inputs))
    if name == "half":  # Keras would round each sum to three digits.
        outputs = inputs @ model.get_weights()[0] + model.get_weights()[1]
    stem = f"{folder}/k{VERSION}_{name}"
    for suffix in suffixes:
        model.save(stem + suffix)
    np.save(stem + "_x.npy", inputs)
    np.save(stem + "_y.npy", outputs)


def main(folder, count=None):
    Path(folder).mkdir(parents=True, exist_ok=True)
    if count is None:
        for fixture in fixtures():
            both = fixture[0] == "text"
            save(folder, *fixture, [".h5", ".keras"] if both else [".h5" if VERSION == 2 else ".keras"])
        return
    for seed in range(int(count)):
        try:
            save(folder, *random_architecture(1000 * VERSION + seed), [".h5", ".keras"])
        except Exception as failure:  # TensorFlow lacks some combinations of options on a CPU.
            print(f"Keras cannot run or save architecture {seed}: {str(failure)[:200]!r}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
