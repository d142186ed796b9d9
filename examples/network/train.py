"""Trains the monitor of this example with Keras 3, on readings that it makes up, and saves it with its tests."""
import keras
import numpy as np

keras.utils.set_random_seed(1)
numbers = np.random.default_rng(1)

# A pump is sound (0), cavitates (1), has a worn bearing (2) or is blocked (3). Each state has three typical patterns of
# readings, which are deviations from the rated point.
patterns = numbers.normal(0, 1, (4, 3, 4))
states = numbers.integers(0, 4, 2300)
readings = (patterns[states, numbers.integers(0, 3, len(states))] + numbers.normal(0, 0.2, (len(states), 4))).round(2)


def monitor(activation):
    return keras.Sequential([
        keras.Input((4,)),
        keras.layers.Dense(8, "relu", name="features"),
        keras.layers.Dense(8, activation, name="symptoms"),
        keras.layers.Dense(4, "softmax", name="state")])


trained = monitor("tanh")
trained.compile(keras.optimizers.Adam(0.01), "sparse_categorical_crossentropy")
trained.fit(readings[:2000], states[:2000], epochs=20, verbose=0)

# The fault: the network is written out again for deployment, with one wrong activation.
deployed = monitor("sigmoid")
deployed.set_weights(trained.get_weights())
deployed.save("pump.keras")
np.savetxt("pump.csv", np.column_stack([readings, states])[2000:], "%g", ",",
           header="flow,pressure,vibration,temperature,state", comments="")
