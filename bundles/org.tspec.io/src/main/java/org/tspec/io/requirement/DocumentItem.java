package org.tspec.io.requirement;

/**
 * A requirement as a reader finds it.
 *
 * @param place where it stands, as in "row 4"
 */
record DocumentItem(String id, String text, String place) {}
