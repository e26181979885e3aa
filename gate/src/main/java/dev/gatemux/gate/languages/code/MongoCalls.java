package dev.gatemux.gate.languages.code;

import dev.gatemux.gate.languages.code.Code.Range;
import dev.gatemux.gate.reading.Report;
import java.util.List;

/** The methods of the MongoDB shell that lose data. */
final class MongoCalls {
  private MongoCalls() {}

  /** Judges the call at this index, and says whether it was one of them. */
  static boolean judge(Code code, int index, String receiver, Report report) {
    List<Range> arguments = code.arguments(index);
    switch (code.get(index).text()) {
      case "dropDatabase" -> report.rule("mongodb.drop-database");
      case "drop" -> report.rule("mongodb.drop-collection", receiver);
      case "dropUser", "dropAllUsers", "dropRole", "dropAllRoles", "dropIndex", "dropIndexes" ->
          report.rule("mongodb.drop-object");
      case "shutdownServer" -> report.rule("mongodb.shutdown");
      case "deleteMany", "deleteOne", "findOneAndDelete", "remove" ->
          ruleUnless(receiver.equals("rs"), "mongodb.delete", receiver, report);
      case "updateMany" ->
          ruleUnless(!matchesAll(code, arguments), "mongodb.update-all", receiver, report);
      case "update" ->
          ruleUnless(
              !matchesAll(code, arguments) || !mentions(code, arguments, "multi"),
              "mongodb.update-all",
              receiver,
              report);
      case "aggregate" -> {
        if (mentions(code, arguments, "$out")) {
          report.rule("mongodb.replace-collection");
        } else if (mentions(code, arguments, "$merge")) {
          report.routine();
        }
      }
      case "renameCollection" ->
          ruleUnless(
              !mentions(code, arguments, "true"), "mongodb.replace-collection", receiver, report);
      case "bulkWrite" ->
          ruleUnless(!mentions(code, arguments, "deleteMany"), "mongodb.delete", receiver, report);
      case "runCommand", "adminCommand" ->
          command(code.get(index + (code.get(index + 2).is("{") ? 3 : 2)).text(), report);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void command(String name, Report report) {
    switch (name) {
      case "dropDatabase" -> report.rule("mongodb.drop-database");
      case "drop" -> report.rule("mongodb.drop-collection");
      case "delete", "emptycapped" -> report.rule("mongodb.delete");
      case "dropUser", "dropAllUsersFromDatabase", "dropRole", "dropIndexes", "removeShard" ->
          report.rule("mongodb.drop-object");
      case "shutdown" -> report.rule("mongodb.shutdown");
      case "ping",
          "hello",
          "find",
          "count",
          "currentOp",
          "replSetGetStatus",
          "replSetGetConfig" -> {}
      default -> {
        boolean reads =
            name.startsWith("list")
                || name.startsWith("get")
                || name.endsWith("Stats")
                || name.endsWith("Status")
                || name.endsWith("Info");
        if (!reads) {
          report.routine();
        }
      }
    }
  }

  private static void ruleUnless(boolean routine, String rule, String subject, Report report) {
    if (routine) {
      report.routine();
    } else {
      report.rule(rule, subject);
    }
  }

  private static boolean matchesAll(Code code, List<Range> arguments) {
    return arguments.isEmpty() || code.get(arguments.getFirst().from() + 1).is("}");
  }

  private static boolean mentions(Code code, List<Range> arguments, String word) {
    return arguments.stream().anyMatch(argument -> code.mentions(argument, word));
  }
}
