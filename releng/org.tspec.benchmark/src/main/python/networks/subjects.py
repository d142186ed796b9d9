"""Small networks on synthetic tasks, and the faults that are seeded in them."""
import json
import os
import random
from dataclasses import dataclass, field, replace

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
import keras
import numpy as np
import tensorflow as tf

# With one thread, training repeats exactly.
tf.config.threading.set_intra_op_parallelism_threads(1)
tf.config.threading.set_inter_op_parallelism_threads(1)
tf.get_logger().setLevel("ERROR")

FAMILIES = ["dense", "regressor", "image", "dense", "signal", "recurrent"]
ACTIVATIONS = "linear relu sigmoid tanh softmax softplus softsign exponential".split()
TRAINED_IN = ["activation", "size", "initializer"]
AFTERWARDS = ["activation", "scale", "bias", "noise", "neurons"]
TRAINING, TESTS, CLASSES = 1600, 400, 4
HARM = 0.1  # A fault counts if it makes this much more of the tests fail.


@dataclass(frozen=True)
class Layer:
    type: str
    size: int = 0
    options: dict = field(default_factory=dict)

    def build(self):
        return getattr(keras.layers, self.type)(*[self.size] * (self.size > 0), **self.options)


def samples(family, numbers):
    count = TRAINING + TESTS
    classes = numbers.integers(0, CLASSES, count)
    if family == "dense":  # Four clusters for each class.
        centres = numbers.normal(0, 1, (CLASSES, 4, 6))
        return centres[classes, numbers.integers(0, 4, count)] + numbers.normal(0, 0.3, (count, 6)), classes
    if family == "regressor":
        inputs = numbers.uniform(-1, 1, (count, 4))
        values = np.sin(inputs @ numbers.normal(0, 1.2, (4, 3))) @ numbers.normal(0, 1, 3)
        return inputs, 2 * (values - values.mean()) / values.std()
    if family == "image":  # A class's motif, anywhere in noise.
        motifs, images = numbers.choice([-1, 1], (CLASSES, 3, 3)), numbers.normal(0, 0.3, (count, 8, 8, 1))
        for image, motif, (row, column) in zip(images, motifs[classes], numbers.integers(0, 6, (count, 2))):
            image[row : row + 3, column : column + 3, 0] += motif
        return images, classes
    steps = np.arange(16 if family == "signal" else 8)  # A class's frequency, at any phase.
    waves = np.sin(np.outer(0.4 + 0.5 * classes, steps) + numbers.uniform(0, 7, (count, 1)))
    return (waves + numbers.normal(0, 0.2, waves.shape))[..., None], classes


def architecture(family, draw):
    hidden = lambda: {"activation": draw.choice(["relu", "relu", "tanh"])}
    dense = lambda count: [Layer("Dense", draw.choice([12, 16, 24]), hidden()) for _ in range(count)]
    convolution = lambda type: Layer(type, draw.choice([6, 8]), {"kernel_size": 3, "padding": "same", **hidden()})
    if family == "regressor":
        return dense(draw.randint(3, 4)) + [Layer("Dense", 1, {"activation": "linear"})]
    if family == "dense":
        front = dense(draw.randint(2, 4)) + [Layer("Dropout", options={"rate": 0.1})]
    elif family == "recurrent":
        front = [Layer(draw.choice(["LSTM", "GRU", "SimpleRNN"]), 12, {"activation": "tanh", "unroll": True})] + dense(1)
    else:
        axes = "2D" if family == "image" else "1D"
        front = [convolution("Conv" + axes), Layer("MaxPooling" + axes), convolution("Conv" + axes), Layer("Flatten")]
    return front + dense(1) + [Layer("Dense", CLASSES, {"activation": "softmax"})]


class Subject:
    """A task, and a sound network that is trained on it."""

    def __init__(self, seed):
        self.seed, self.family = seed, FAMILIES[seed % len(FAMILIES)]
        self.draw, self.numbers = random.Random(seed), np.random.default_rng(seed)
        inputs, labels = samples(self.family, self.numbers)
        self.training = inputs[:TRAINING].astype("float32"), labels[:TRAINING]
        self.inputs, self.labels = inputs[TRAINING:].astype("float32"), labels[TRAINING:]
        self.layers = architecture(self.family, self.draw)
        self.sound = self.train(self.layers)
        # A regressor's tolerance is what the sound network meets in 19 tests of 20.
        self.delta = float(np.quantile(self.errors(self.sound), 0.95)) if self.family == "regressor" else 0
        self.sound_failures = self.failures(self.sound)

    def build(self, layers):
        return keras.Sequential([keras.Input(self.inputs.shape[1:])] + [layer.build() for layer in layers])

    def train(self, layers):
        keras.backend.clear_session()
        keras.utils.set_random_seed(self.seed)
        model = self.build(layers)
        loss = "mse" if self.family == "regressor" else "sparse_categorical_crossentropy"
        model.compile(keras.optimizers.legacy.Adam(0.01), loss, steps_per_execution=300)
        batches = tf.data.Dataset.from_tensor_slices(self.training).batch(64).cache().repeat()
        model.fit(batches, steps_per_epoch=300, verbose=0)
        return model

    def errors(self, model):
        outputs = model(self.inputs).numpy()
        answers = outputs[:, 0] if self.family == "regressor" else outputs.argmax(1)
        return np.where(np.isfinite(outputs).all(1), np.abs(answers - self.labels), np.inf)

    def failures(self, model):
        return float(np.mean(self.errors(model) > self.delta))

    def with_options(self, index, size=None, **options):
        layer = self.layers[index]
        changed = replace(layer, size=size or layer.size, options={**layer.options, **options})
        return self.layers[:index] + [changed] + self.layers[index + 1 :]

    def with_other_activation(self, index):
        others = [name for name in ACTIVATIONS if name != self.layers[index].options["activation"]]
        return self.with_options(index, activation=self.draw.choice(others))

    def trained_with(self, kind, index):
        """Trained anew from a program with a mistake in one layer. The last layer's size is given by the labels."""
        if kind == "activation":
            return self.train(self.with_other_activation(index))
        if kind == "size":
            return self.train(self.with_options(index, size=1)) if index < len(self.layers) - 1 else None
        initializer = self.draw.choice(["ones", keras.initializers.RandomNormal(stddev=10, seed=self.seed)])
        return self.train(self.with_options(index, kernel_initializer=initializer))

    def damaged_by(self, kind, index):
        """The sound network with one layer spoilt, as by a conversion. Only the activation is a mutator's inverse."""
        model = self.build(self.with_other_activation(index) if kind == "activation" else self.layers)
        model.set_weights(self.sound.get_weights())
        weights = model.layers[index].get_weights()
        kernel, bias = weights[0], weights[-1]
        if kind == "scale":
            kernel *= self.draw.uniform(3, 6) ** self.draw.choice([-1, 1])
        elif kind == "bias":
            bias += self.numbers.normal(0, self.draw.uniform(0.5, 3), bias.shape)
        elif kind == "noise":
            kernel += self.numbers.normal(0, kernel.std() * self.draw.uniform(0.5, 1.5), kernel.shape)
        elif kind == "neurons":
            units = kernel.shape[-1]
            kernel[..., self.draw.sample(range(units), max(1, units // 6))] *= -1
        model.layers[index].set_weights(weights)
        return model

    def faults(self):
        """For each layer with weights, one harmful fault that is trained in and one that is put in afterwards."""
        for index in [index for index, layer in enumerate(self.layers) if layer.size]:
            for when, kinds, make in [
                ("trained in", TRAINED_IN * 2, self.trained_with),
                ("afterwards", AFTERWARDS * 4, self.damaged_by),
            ]:
                for kind in self.draw.sample(kinds, len(kinds)):
                    model = make(kind, index)
                    if model is not None and self.failures(model) >= self.sound_failures + HARM:
                        yield index, when, kind, model
                        break


def seeded(folder, seed):
    """The faulty networks of one seed, which are made unless the folder has them."""
    listing = folder / f"s{seed}.json"
    if not listing.exists():
        subject, faults = Subject(seed), []
        np.save(folder / f"s{seed}_x.npy", subject.inputs)
        np.save(folder / f"s{seed}_y.npy", subject.labels)
        for index, when, kind, model in subject.faults():
            name = f"s{seed}_{len(faults)}"
            model.save(folder / f"{name}.h5", include_optimizer=False)
            faults.append(dict(name=name, seed=seed, family=subject.family, delta=subject.delta, layer=index,
                               when=when, kind=kind,
                               failures=subject.failures(model), sound_failures=subject.sound_failures))
        listing.write_text(json.dumps(faults))
    return json.loads(listing.read_text())
