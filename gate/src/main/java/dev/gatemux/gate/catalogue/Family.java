package dev.gatemux.gate.catalogue;

import java.util.List;
import java.util.Map;

/** One file of the catalogue. Its rules are keyed by full id, in the file's order. */
public record Family(String name, String title, List<Tool> tools, Map<String, Rule> rules) {}
