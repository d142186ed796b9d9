package org.tspec.localize.internal.network;

/** A layer cannot take the shape that it is given. The message goes on from the layer's name. */
public final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Misfit(String message) {
        super(message, null, false, false);
    }

    static void unless(boolean fits, String needed, Shape given) {
        if (!fits) {
            throw new Misfit("needs " + needed + ", but gets the shape " + given);
        }
    }
}
