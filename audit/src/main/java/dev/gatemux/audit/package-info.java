/** The audit log: a hash chain of JSON lines with secrets masked. See docs/audit-log.md. */
@NullMarked
package dev.gatemux.audit;

import org.jspecify.annotations.NullMarked;
