package dev.gatemux.gate.languages.redis;

import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Judges Redis commands, one a line, as redis-cli reads them; and Memcached's flush. */
public final class RedisReader implements Reader {
  private static final Set<String> READS =
      words(
          """
          auth bitcount bitfield_ro bitpos clear command dbsize discard dump echo exists exit
          expiretime geodist geohash geopos georadius_ro geosearch get getbit getrange hello help
          hexists hget hgetall hkeys hlen hmget hrandfield hscan hstrlen httl hvals info keys
          lastsave lcs lindex llen lolwut lpos lrange mget monitor multi object pexpiretime pfcount
          ping psubscribe pttl pubsub punsubscribe quit randomkey readonly role scan scard sdiff
          select sinter sintercard sismember smembers smismember sort_ro srandmember sscan
          ssubscribe strlen subscribe substr sunion time ttl type unsubscribe unwatch wait watch
          xinfo xlen xpending xrange xread xrevrange zcard zcount zdiff zinter zlexcount zmscore
          zrandmember zrange zrangebylex zrangebyscore zrank zrevrange zrevrangebylex
          zrevrangebyscore zrevrank zscan zscore zunion eval_ro evalsha_ro fcall_ro json.get
          json.mget json.type json.objkeys json.arrlen ft.search ft.info ft._list ft.aggregate
          ts.get ts.range ts.mrange ts.info bf.exists bf.info""");

  /** The second words that make CONFIG, CLIENT, CLUSTER, ACL and their kin only read. */
  private static final Set<String> READING_SUBCOMMANDS =
      words(
          """
          get list info help id getname getuser users whoami cat log doctor stats usage latest
          history histogram graph len nodes slots shards myid keyslot links replicas slaves
          countkeysinslot getkeysinslot exists masters master sentinels ckquorum malloc-stats
          get-master-addr-by-name dump object""");

  private static final Set<String> CONTAINERS =
      words(
          "acl client cluster config debug function latency memory module script sentinel slowlog");

  @Override
  public void read(String text, Report report) {
    text.lines().map(RedisReader::split).forEach(words -> judge(words, report));
  }

  private static void judge(List<String> line, Report report) {
    // A leading number repeats the command.
    boolean repeats = !line.isEmpty() && line.getFirst().chars().allMatch(Character::isDigit);
    List<String> words = repeats ? line.subList(1, line.size()) : line;
    if (words.isEmpty() || words.getFirst().startsWith("#")) {
      return;
    }
    String command = words.getFirst().toLowerCase(Locale.ROOT);
    String argument = words.size() > 1 ? words.get(1) : "";
    String second = argument.toLowerCase(Locale.ROOT);
    switch (CONTAINERS.contains(command) || command.equals("xgroup")
        ? command + " " + second
        : command) {
      case "flushall", "flushdb", "flush_all", "function flush", "debug flushall" ->
          report.rule("redis.flush");
      case "del",
          "unlink",
          "json.del",
          "json.forget",
          "json.clear",
          "ts.del",
          "xtrim",
          "ltrim",
          "zremrangebyscore",
          "zremrangebyrank",
          "zremrangebylex",
          "ft.dropindex",
          "ft.drop",
          "graph.delete" ->
          report.rule("redis.delete", argument);
      case "xgroup destroy", "function delete", "acl deluser" ->
          report.rule("redis.delete", words.getLast());
      case "shutdown", "debug segfault", "debug panic", "debug oom", "debug crash-and-recover" ->
          report.rule("redis.shutdown");
      case "cluster reset",
          "cluster flushslots",
          "cluster forget",
          "cluster delslots",
          "cluster delslotsrange",
          "sentinel remove" ->
          report.rule("redis.cluster-reset");
      case "replicaof", "slaveof" -> {
        if (second.equals("no")) {
          report.routine();
        } else {
          report.rule("redis.replicate", argument);
        }
      }
      case "eval" -> script(words, report);
      default -> {
        if (!READS.contains(command)
            && !(CONTAINERS.contains(command) && READING_SUBCOMMANDS.contains(second))) {
          report.routine();
        }
      }
    }
  }

  /** Judges the first argument of each {@code redis.call} in a Lua script. */
  private static void script(List<String> words, Report report) {
    report.routine();
    String lua = String.join(" ", words);
    for (int at = lua.indexOf("call("); at >= 0; at = lua.indexOf("call(", at + 1)) {
      int from = at + "call(".length();
      while (from < lua.length() && " '\"".indexOf(lua.charAt(from)) >= 0) {
        from++;
      }
      int to = from;
      while (to < lua.length() && Character.isLetter(lua.charAt(to))) {
        to++;
      }
      judge(List.of(lua.substring(from, to)), report);
    }
  }

  /** A quote opens only at the start of a word. */
  private static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < line.length()) {
      char first = line.charAt(at);
      boolean quoted = first == '"' || first == '\'';
      int from = quoted ? at + 1 : at;
      int to = from;
      while (to < line.length() && (quoted ? line.charAt(to) != first : line.charAt(to) > ' ')) {
        to += quoted && line.charAt(to) == '\\' ? 2 : 1;
      }
      if (quoted || to > from) {
        words.add(line.substring(from, Math.min(to, line.length())));
      }
      at = to + 1;
    }
    return words;
  }

  private static Set<String> words(String text) {
    return Set.of(text.replace('\n', ' ').split(" ", -1));
  }
}
