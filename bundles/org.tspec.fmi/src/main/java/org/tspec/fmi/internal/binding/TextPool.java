package org.tspec.fmi.internal.binding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The strings and binaries of one simulation. Each has a number, under which it passes through the columns. */
public final class TextPool {
    private static final long MOST_CHARACTERS = 256L << 20;

    private final List<String> texts = new ArrayList<>();
    private final Map<String, Integer> indices = new HashMap<>();
    private long characters;

    /** {@code given} are the texts that the input columns refer to. */
    public TextPool(List<String> given) {
        given.forEach(text -> indices.putIfAbsent(text, add(text)));
    }

    private int add(String text) {
        characters += text.length();
        texts.add(text);
        return texts.size() - 1;
    }

    int indexOf(String text) throws FmuFailure {
        int index = indices.computeIfAbsent(text, this::add);
        if (characters > MOST_CHARACTERS) {
            throw new FmuFailure("the strings and binaries of this run have more than " + MOST_CHARACTERS
                    + " characters; record fewer of them, or fewer samples");
        }
        return index;
    }

    String at(double index) {
        return texts.get((int) index);
    }

    /** Each text at its number. */
    public List<String> texts() {
        return List.copyOf(texts);
    }
}
