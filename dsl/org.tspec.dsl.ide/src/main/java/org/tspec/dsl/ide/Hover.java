package org.tspec.dsl.ide;

/** What there is to say of a word, as plain text. */
public record Hover(Span span, String title, String text) {}
