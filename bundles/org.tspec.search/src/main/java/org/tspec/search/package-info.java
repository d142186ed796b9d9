/** Evolves compositions of metamorphic relations that a control system breaks while it still tracks its reference (Mandrioli, Shin, Bianculli and Briand: Testing CPS with Design Assumptions-Based Metamorphic Relations and Genetic Programming). */
@NullMarked
package org.tspec.search;

import org.jspecify.annotations.NullMarked;
