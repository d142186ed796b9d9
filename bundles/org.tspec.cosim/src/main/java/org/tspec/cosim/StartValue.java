package org.tspec.cosim;

import java.io.Serializable;
import org.tspec.fmi.Variable;

/** A value given to a variable before initialisation. */
public sealed interface StartValue extends Serializable {
    Variable variable();

    /** For a real, an integer or a Boolean (0 or 1). */
    record Numeric(Variable variable, double value) implements StartValue {}

    /** For a string. */
    record Text(Variable variable, String value) implements StartValue {}
}
