/** Which host a name leads to, by ssh's own files, and a read-only look at that host over SFTP. */
@NullMarked
package dev.gatemux.ssh;

import org.jspecify.annotations.NullMarked;
