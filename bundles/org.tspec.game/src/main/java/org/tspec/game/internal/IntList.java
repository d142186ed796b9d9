package org.tspec.game.internal;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A list of ints that grows, without boxes. */
final class IntList {
    private int[] values = new int[16];
    private int size;

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size + size / 2);
        }
        values[size++] = value;
    }

    int get(int index) {
        return values[index];
    }

    int removeLast() {
        return values[--size];
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void clear() {
        size = 0;
    }

    IntStream stream() {
        return Arrays.stream(values, 0, size);
    }

    int[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
