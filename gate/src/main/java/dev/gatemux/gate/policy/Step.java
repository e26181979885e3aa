package dev.gatemux.gate.policy;

/** What one check said of a line, and why, in a sentence for people. */
public record Step(Check check, Verdict verdict, String reason) {}
