package dev.gatemux.tui.view;

import java.util.Map;

/**
 * Who has attached.
 *
 * @param name the path of the client's terminal
 * @param environment the client's own, which says what its terminal can show
 */
public record Client(String name, Map<String, String> environment, boolean readOnly) {}
