package dev.gatemux.gate.config;

import dev.gatemux.gate.policy.Context;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.PackRule;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.TextEntry;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.policy.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads the rules that the config, the system policy and pack files have in common. */
final class Packs {
  /** The format of these files. One without a {@code version} is of the first. */
  private static final int VERSION = 1;

  private static final List<String> HOST_KEYS = List.of("pattern", "floor", "tint", "label");
  private static final List<String> CONTEXT_KEYS =
      List.of("kind", "pattern", "floor", "tint", "label");
  static final List<String> RULE_KEYS =
      List.of("pattern", "reason", "host", "examples", "look-alikes");

  private Packs() {}

  /** Which of the keys a file may have is settled when its section is made. */
  static Pack read(Section file, String name) {
    file.number("version", VERSION, VERSION, VERSION);
    file.text("description", text -> text);
    return new Pack(
        name,
        file.file(),
        file.text("floor", Packs::profile).orElse(Profile.PERSONAL),
        file.flag("force"),
        rules(file, "ask"),
        rules(file, "deny"),
        hosts(file),
        file.sections("context", CONTEXT_KEYS, Packs::context),
        file.texts("never", text -> TextEntry.of(text, file.file())),
        file.texts("always-ask", text -> TextEntry.of(text, file.file())),
        file.texts("protected-types", Packs::protectedType).stream()
            .flatMap(List::stream)
            .toList());
  }

  static Profile profile(String word) {
    return Words.parse(Profile.values(), word, "a profile");
  }

  static String name(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("the name is empty");
    }
    return text;
  }

  private static List<PackRule> rules(Section file, String key) {
    return file.textsOrSections(
        key,
        pattern -> new PackRule(pattern, null, null),
        RULE_KEYS,
        rule -> {
          rule.texts("examples", line -> line);
          rule.texts("look-alikes", line -> line);
          String reason = rule.text("reason", text -> text).orElse(null);
          Glob host = rule.text("host", HostProfile::pattern).orElse(null);
          return rule.required("pattern", pattern -> new PackRule(pattern, reason, host));
        });
  }

  private static List<HostProfile> hosts(Section file) {
    return file.sections(
        "host",
        HOST_KEYS,
        host -> {
          Glob pattern = host.required("pattern", HostProfile::pattern);
          return new HostProfile(pattern, floor(host), tint(host), label(host, pattern));
        });
  }

  private static ContextFloor context(Section context) {
    Glob pattern = context.required("pattern", Glob::new);
    Context.Kind kind =
        context
            .text("kind", word -> Words.parse(Context.Kind.values(), word, "a kind of context"))
            .orElse(null);
    return new ContextFloor(kind, pattern, floor(context), tint(context), label(context, pattern));
  }

  private static Profile floor(Section section) {
    return section.text("floor", HostProfile::floor).orElse(Profile.PRODUCTION);
  }

  private static Tint tint(Section section) {
    return section.text("tint", Tint::parse).orElse(Tint.RED);
  }

  private static String label(Section section, Glob pattern) {
    return section.text("label", HostProfile::label).orElseGet(() -> HostProfile.labelFor(pattern));
  }

  static List<Glob> protectedType(String written) {
    String type = Words.asSeen(written);
    String extensions =
        switch (type.toLowerCase(Locale.ROOT)) {
          case "documents" -> "pdf doc docx odt rtf pages xls xlsx ods numbers ppt pptx odp";
          case "email" -> "eml emlx msg mbox pst ost";
          case "keys" -> "pem key p12 pfx jks keystore kdbx gpg ppk env";
          case "media" -> "jpg jpeg png gif heic webp tif tiff dng mp4 mov mkv avi webm";
          default -> {
            if (!type.startsWith(".") || type.length() == 1 || type.contains(" ")) {
              throw new IllegalArgumentException(
                  "\""
                      + type
                      + "\" is not a type; use documents, email, keys, media or an"
                      + " extension such as .xlsx");
            }
            yield type.substring(1);
          }
        };
    List<Glob> names = new ArrayList<>();
    for (String extension : extensions.split(" ", -1)) {
      names.add(new Glob("*." + extension));
    }
    if (type.equalsIgnoreCase("keys")) {
      Stream.of(".env.*", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519")
          .forEach(name -> names.add(new Glob(name)));
    }
    return names;
  }
}
