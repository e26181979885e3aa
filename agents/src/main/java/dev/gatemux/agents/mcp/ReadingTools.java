package dev.gatemux.agents.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.gatemux.agents.files.Excerpt;
import dev.gatemux.agents.files.Listing;
import dev.gatemux.agents.files.Search;
import dev.gatemux.agents.files.Spot;
import dev.gatemux.agents.files.TextFile;
import dev.gatemux.agents.files.Tree;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.PathMatcher;

/** The file tools that change nothing. They say nothing of a file before the gate has spoken. */
record ReadingTools(FileSteps steps) {
  private static final int LARGEST_WITHOUT_RANGE = 1_000_000;
  private static final int DEEPEST = 100;

  Result read(Arguments given, Call call) throws IOException {
    return steps.look(call, "read_file", ToolUse.Kind.READ, path(given), spot -> read(spot, given));
  }

  private static Result read(Spot spot, Arguments given) throws IOException {
    TextFile file = TextFile.read(spot);
    long size = spot.attributes().size();
    if (size > LARGEST_WITHOUT_RANGE && !given.has("offset") && !given.has("limit")) {
      throw spot.problem(
          "is too large to read whole ("
              + Amounts.size(size)
              + "); give offset and limit, or search it");
    }
    return Result.exactly(
        Excerpt.of(file, given.count("offset", 1), given.count("limit", Integer.MAX_VALUE)));
  }

  Result search(Arguments given, Call call) throws IOException {
    Search search = new Search(given.text("pattern"), given.flag("ignore_case"), steps.project());
    PathMatcher wanted = glob(given);
    // A file that is named outright is judged as a read, so that a person can allow a secret one.
    if (!Files.isDirectory(steps.behind(path(given)).spot().path())) {
      return steps.look(
          call,
          "search_files",
          ToolUse.Kind.READ,
          path(given),
          spot -> Result.of(search.in(TextFile.read(spot))));
    }
    return steps.look(
        call,
        "search_files",
        ToolUse.Kind.FILTERED_SEARCH,
        path(given),
        spot -> {
          Tree tree = Tree.below(spot, DEEPEST, wanted);
          return Result.of(search.in(tree, files -> steps.privacy(files, call)));
        });
  }

  Result list(Arguments given, Call call) throws IOException {
    PathMatcher wanted = glob(given);
    int depth = given.count("depth", given.has("glob") ? DEEPEST : 1);
    return steps.look(
        call,
        "list_files",
        ToolUse.Kind.LIST,
        path(given),
        spot -> Result.of(Listing.of(Tree.below(spot, depth, wanted), steps.project())));
  }

  private static String path(Arguments given) {
    return requireNonNullElse(given.textIfAny("path"), ".");
  }

  private static PathMatcher glob(Arguments given) throws IOException {
    return given.has("glob") ? Tree.glob(given.text("glob")) : _ -> true;
  }
}
