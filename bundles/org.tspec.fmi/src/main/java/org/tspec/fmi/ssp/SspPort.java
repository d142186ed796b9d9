package org.tspec.fmi.ssp;

import java.util.List;
import org.tspec.io.archive.XmlElement;

/**
 * A connector as the archive names it: a scalar or a whole array, of a system, a component or a reference to a dictionary.
 *
 * @param owner the path of its element; empty for the top system
 * @param declaration absent for a variable that the archive does not declare
 * @param dictionary the path of the signal dictionary whose entry it stands for; else empty
 */
record SspPort(String owner, String name, XmlElement declaration, String dictionary) {
    /** The name of something inside a system or a component. */
    static String path(String owner, String name) {
        return owner.isEmpty() ? name : owner + "." + name;
    }

    String path() {
        return path(owner, name);
    }

    /** As the archive declares it, such as "input"; empty if it does not. */
    String kind() {
        return declaration.get("kind");
    }

    /** The same for all references to one entry of a dictionary. */
    Object identity() {
        return List.of(dictionary.isEmpty() ? owner : "", dictionary, name);
    }
}
