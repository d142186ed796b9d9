package org.tspec.semantics.common;

import java.util.Optional;
import java.util.stream.Stream;
import org.tspec.model.Block;
import org.tspec.model.Option;
import org.tspec.model.With;

/** Finds statements in a block, where their order does not matter. */
public final class Blocks {
    private Blocks() {}

    public static <T> Stream<T> all(Block block, Class<T> kind) {
        return block.getStatements().stream().filter(kind::isInstance).map(kind::cast);
    }

    public static <T> Optional<T> first(Block block, Class<T> kind) {
        return all(block, kind).findFirst();
    }

    /** The options of all its {@code with} statements. */
    public static Stream<Option> options(Block block) {
        return all(block, With.class).flatMap(with -> with.getOptions().stream());
    }
}
