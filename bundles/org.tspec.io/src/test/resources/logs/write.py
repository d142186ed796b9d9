"""Writes the logs of this folder with other people's writers: asammdf, SciPy, h5py and pandas.

Each has speed = 2 + t / 4 in km/h at t = 0, 0.5 ... 10 s, and gear = 1 + floor(t / 4).
"""
import h5py
import numpy as np
import pandas as pd
import scipy.io
from asammdf import MDF, Signal

t = np.arange(21) / 2
speed, gear = 2 + t / 4, (1 + t // 4).astype("u1")
lost = (t > 2) & (t < 6)

for name, version, compression in [("plain", "4.10", 0), ("deflated", "4.10", 1), ("transposed", "4.11", 2), ("columns", "4.20", 0)]:
    log = MDF(version=version)
    log.configure(write_fragment_size=100)
    raw = np.arange(21, dtype="i2")
    converted = lambda name, **conversion: Signal(raw, t, name=name, conversion=conversion)
    log.append([
        Signal(raw, t, name="speed", unit="km/h", conversion={"a": 0.125, "b": 2}),
        converted("rational", P1=1, P2=0, P3=4, P4=0, P5=1, P6=2),
        converted("curve", raw_0=2, phys_0=10, raw_1=6, phys_1=30, interpolation=True),
        converted("stairs", raw_0=2, phys_0=10, raw_1=6, phys_1=30),
        converted("ranges", lower_0=1, upper_0=2, phys_0=5, lower_1=4, upper_1=4, phys_1=7, default=-1),
        converted("formula", formula="X * 2"),
        Signal(np.where(lost, np.nan, speed), t, name="patchy") if name == "columns"
        else Signal(speed.astype("f4"), t, name="patchy", invalidation_bits=lost),
    ], acq_name="fast", common_timebase=True)
    log.append([Signal(gear[::2], t[::2], name="gear", conversion={"val_0": 1, "text_0": "LOW", "val_1": 2, "text_1": "HIGH", "default": b""})], acq_name="slow")
    log.save(name + ".mf4", overwrite=True, compression=compression)

column = lambda values: np.reshape(values, (-1, 1))
signals = np.array([(column(speed), "speed", "car/Gain"), (column(gear), "", "car/gear")], [(field, "O") for field in ("values", "label", "blockName")])
scipy.io.savemat("vectors.mat", {"speed": speed, "gear": gear, "t": t, "both": np.c_[speed, gear], "mass": 1500, "note": "cold"})
scipy.io.savemat("structure.mat", {"yout": {"time": column(t), "signals": signals}}, do_compression=True)
scipy.io.savemat("series.mat", {"speed": {"time": t, "values": speed, "unit": "km/h"}, "gear": {"Time": t[::2], "Data": gear[::2]}}, do_compression=True)
scipy.io.savemat("matrices.mat", {"speed": np.c_[t, speed], "gear": np.array([t, gear])})

with h5py.File("version73.mat", "w", userblock_size=512) as file:
    def put(group, name, values, kind):
        node = group.create_group(name) if values is None else group.create_dataset(name, data=np.transpose(values), compression="gzip")
        node.attrs["MATLAB_class"] = np.bytes_(kind)
        return node
    store, yout = file.create_group("#refs#"), put(file, "yout", None, "struct")
    put(yout, "time", column(t), "double")
    put(yout, "both", np.c_[speed, gear], "double")
    text = lambda name: put(store, name, [np.frombuffer(name.encode("utf-16le"), "u2")], "char").ref
    fields = put(yout, "signals", None, "struct")
    fields["values"] = np.array([[put(store, "a", column(speed), "double").ref], [put(store, "b", column(gear), "uint8").ref]], h5py.ref_dtype)
    fields["label"] = np.array([[text("speed")], [text("gear")]], h5py.ref_dtype)
    put(file, "logsout", [[0xDD000000, 2, 1, 1, 1, 1]], "Simulink.SimulationData.Dataset").attrs["MATLAB_object_decode"] = 3
with open("version73.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")

frame = pd.DataFrame({"speed": speed, "gear": pd.Series(gear, dtype="UInt8").where(t % 1 == 0)})
frame.assign(time=t).to_parquet("snappy.parquet")
frame.set_index(pd.Timestamp("2024-03-31 23:59:55.123") + pd.to_timedelta(t, "s")).to_parquet("zstd.parquet", compression="zstd")
frame.assign(time=pd.to_timedelta(t, "s")).to_parquet("gzip.parquet", compression="gzip", row_group_size=8)
