/**
 * What chrome and dialogs are made of: styled text, a theme, and Lanterna's layout on cached cells.
 */
@NullMarked
package dev.gatemux.tui.widget;

import org.jspecify.annotations.NullMarked;
