package org.tspec.syntax.internal;

/** Xtext's defaults. Its generator writes this class where it is missing. */
public class TSpecRuntimeModule extends AbstractTSpecRuntimeModule {}
