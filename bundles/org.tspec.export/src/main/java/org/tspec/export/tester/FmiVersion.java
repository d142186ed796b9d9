package org.tspec.export.tester;

import org.tspec.fmi.Variable.Storage;

/** The versions of FMI in which FMUs are exported. */
public enum FmiVersion {
    V2,
    V3;

    /** As a model description states it. */
    public String label() {
        return this == V2 ? "2.0" : "3.0";
    }

    /** The type in which this version carries a number or a Boolean. FMI 2 has only Real, Integer and Boolean. */
    public Storage carrier(Storage storage) {
        return switch (storage) {
            case FLOAT32, FLOAT64 -> this == V2 ? Storage.FLOAT64 : storage;
            case INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64 -> this == V2 ? Storage.INT32 : storage;
            case BOOLEAN -> storage;
            case STRING, BINARY -> throw new IllegalArgumentException("no signal is of type " + storage.fmi3Name());
        };
    }
}
