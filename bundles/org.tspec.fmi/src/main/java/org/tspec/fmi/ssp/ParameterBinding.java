package org.tspec.fmi.ssp;

import java.util.List;
import org.tspec.io.archive.XmlElement;

/** A ParameterBinding element, in the element at the path {@code holder}. */
record ParameterBinding(String holder, XmlElement node, List<ParameterValue> values) {}
