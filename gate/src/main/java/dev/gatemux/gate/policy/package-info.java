/**
 * From an assessment to a verdict: profiles, lists, packs, floors and the checks that read them.
 */
@NullMarked
package dev.gatemux.gate.policy;

import org.jspecify.annotations.NullMarked;
