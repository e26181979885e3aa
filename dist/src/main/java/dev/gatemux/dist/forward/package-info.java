/** Copies the audit log's records to syslog or journald. See docs/audit-log.md. */
@NullMarked
package dev.gatemux.dist.forward;

import org.jspecify.annotations.NullMarked;
