"""Writes an MDF 4 log of 2,000 channels with asammdf, or reads five of them.

logs.py write FILE ROWS GROUPS COMPRESSION
logs.py read FILE
"""
import sys

import numpy as np
from asammdf import MDF, Signal

CHANNELS = 2000
USED = [f"c{index}" for index in range(7, CHANNELS, 400)]

if sys.argv[1] == "write":
    rows, groups, compression = map(int, sys.argv[3:])
    times, random, log = np.arange(rows) / 100, np.random.default_rng(1), MDF(version="4.10")
    for group in np.array_split(range(CHANNELS), groups):
        waves = (np.sin(times / (1 + index % 50)) + random.normal(0, 0.01, rows) for index in group)
        log.append([Signal(wave.round(3).astype("f4"), times, name=f"c{index}") for index, wave in zip(group, waves)], common_timebase=True)
    log.save(sys.argv[2], overwrite=True, compression=compression)
else:
    signals = MDF(sys.argv[2]).select(USED)
    assert all(signal.samples.max() < 2 for signal in signals)
