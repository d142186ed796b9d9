package org.tspec.ide;

/** What there is to say of a word, as plain text. */
public record HoverText(Span span, String title, String text) {}
