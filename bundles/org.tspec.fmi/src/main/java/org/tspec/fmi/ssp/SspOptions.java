package org.tspec.fmi.ssp;

import java.util.Map;

/**
 * How a spec wants an archive read.
 *
 * @param variant the file or the name of a system structure; empty for the default one
 * @param units for units that the archive or its FMUs name, the names to read in their place; an empty one means no unit
 */
public record SspOptions(String variant, Map<String, String> units) {
    public static final SspOptions NONE = new SspOptions("", Map.of());
}
