package org.tspec.syntax.internal;

/** Xtext's defaults. The generated set-up names this class. */
public class TSpecRuntimeModule extends AbstractTSpecRuntimeModule {}
