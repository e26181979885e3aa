package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.risk.AskKind;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.gate.risk.Tier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One kind of finding, with the lines that prove it.
 *
 * @param id {@code family.name}
 * @param lookAlikes lines that must not give this finding
 */
public record Rule(
    String id,
    Tier tier,
    String reason,
    String explanation,
    @Nullable NeverGroup never,
    @Nullable AskKind ask,
    List<PathEffect> effects,
    @Nullable Template safer,
    List<String> examples,
    List<String> lookAlikes) {}
