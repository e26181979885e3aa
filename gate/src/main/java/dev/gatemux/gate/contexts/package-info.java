/** Which kube context, AWS profile, gcloud project or Terraform workspace a command acts on. */
@NullMarked
package dev.gatemux.gate.contexts;

import org.jspecify.annotations.NullMarked;
