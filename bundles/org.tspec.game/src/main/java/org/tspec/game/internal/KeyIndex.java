package org.tspec.game.internal;

import java.util.Arrays;

/** Numbers keys from 0 in the order in which they first come, in 16 to 28 bytes a key. */
final class KeyIndex {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private long[] keys = new long[16];

    /** Open addressing. A slot holds a key's number plus one. */
    private int[] slots = new int[32];

    private int size;

    int numberOf(long key) {
        int slot = find(key);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, size + size / 2);
        }
        keys[size] = key;
        slots[slot] = ++size;
        if (size > slots.length / 2) {
            slots = new int[2 * slots.length];
            for (int number = 0; number < size; number++) {
                int free = home(keys[number]);
                while (slots[free] != 0) {
                    free = (free + 1) & (slots.length - 1);
                }
                slots[free] = number + 1;
            }
        }
        return size - 1;
    }

    private int home(long key) {
        long mixed = key * GOLDEN_RATIO;
        return (int) (((mixed ^ (mixed >>> 32)) * GOLDEN_RATIO) >>> 32) & (slots.length - 1);
    }

    private int find(long key) {
        int slot = home(key);
        while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    long key(int number) {
        return keys[number];
    }

    int size() {
        return size;
    }

    long[] keys() {
        return Arrays.copyOf(keys, size);
    }
}
