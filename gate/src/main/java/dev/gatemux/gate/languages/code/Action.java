package dev.gatemux.gate.languages.code;

import java.util.Set;

/**
 * What a call does, going by its name. Libraries share names, so one table serves all languages.
 */
enum Action {
  /** Only computes, prints or reads. */
  NOTHING,
  UNKNOWN,
  DELETE,
  DELETE_TREE,
  TRUNCATE,
  OVERWRITE,
  OVERWRITE_RECEIVER,
  SIGNAL,
  OPEN,
  /** Runs one string through a shell, or several as a command's words. */
  RUN,
  EVALUATE,
  SQL,
  /** Deletes rows, collections or cloud resources through a library. */
  DELETE_RECORDS,
  FETCH;

  private static final Set<String> HARMLESS =
      Set.of(
          """
          print printf println pprint puts p pp say echo log error warn info dir table printjson
          print_r var_dump var_export sprintf format repr str string String int float Number bool
          list dict set tuple len length size count sum min max abs round range sorted sort reverse
          reversed enumerate zip map filter reduce forEach each keys values items entries join split
          strip rstrip lstrip trim chomp chop lower upper lc uc toupper tolower toUpperCase
          toLowerCase upcase downcase substr substring slice index indexOf includes match test search
          findall finditer sub gsub gensub startswith endswith startsWith endsWith encode decode
          b64encode b64decode base64_encode base64_decode quote unquote urlencode hexdigest digest
          md5 sha1 sha256 uuid4 token_hex token_urlsafe randomUUID randomBytes random rand srand
          loads dumps load safe_load parse stringify json_encode json_decode read readline readlines
          readFileSync read_text exists existsSync isfile isdir listdir readdirSync getcwd cwd glob
          walk disk_usage cpu_count gethostname stat getsize basename dirname abspath expanduser Path home homedir getenv get time now
          today date Date localtime gmtime strftime systime mktime isoformat toISOString toString
          toFixed to_s to_i to_f inspect sqrt exp pow sin cos atan2 floor ceil hex oct bin chr ord
          type isinstance any all next iter append push pop shift defined scalar exit die require
          sleep platform version python_version phpversion phpinfo ini_get strlen strtoupper
          implode explode isset empty close fflush asort asorti getline if elif elsif unless while
          until for foreach in not and or return function def switch catch my lambda
          find findOne countDocuments estimatedDocumentCount distinct aggregate limit skip pretty
          toArray explain stats status serverStatus currentOp hello isMaster conf getName getUsers
          getRoles getIndexes getCollection getCollectionNames getCollectionInfos getSiblingDB
          getMongo getDBNames hostInfo dataSize totalSize storageSize ObjectId ISODate use
          printReplicationInfo printSecondaryReplicationInfo getProfilingStatus projection"""
              .replace('\n', ' ')
              .split(" ", -1));

  static Action of(Code.Callee callee, Syntax syntax) {
    String receiver = callee.receiver();
    String name = callee.name();
    boolean plain = receiver.isEmpty();
    return switch (receiver.equals("rimraf") ? receiver : name) {
      case "rmtree",
          "remove_tree",
          "rm_rf",
          "rm_r",
          "remove_dir",
          "remove_entry",
          "remove_entry_secure",
          "rimraf",
          "rimrafSync",
          "emptyDir",
          "emptyDirSync",
          "deleteDirectory",
          "cleanDirectory" ->
          DELETE_TREE;
      case "unlink", "unlinkSync", "rm", "rm_f", "rmSync", "remove_file", "safe_unlink" -> DELETE;
      case "remove", "removeSync" ->
          Set.of("os", "FileUtils", "Deno", "file").contains(receiver)
              ? DELETE
              : isFiles(receiver) ? DELETE_TREE : UNKNOWN;
      case "rmdir", "rmdirSync" -> syntax.isJavaScript() ? DELETE : UNKNOWN;
      case "delete" -> delete(receiver, syntax);
      case "truncate", "truncateSync", "ftruncate" ->
          receiver.equals("DB") || receiver.equals("table")
              ? DELETE_RECORDS
              : isText(receiver, syntax) ? UNKNOWN : TRUNCATE;
      case "writeFile", "writeFileSync", "createWriteStream", "file_put_contents" -> OVERWRITE;
      case "write_text", "write_bytes" -> OVERWRITE_RECEIVER;
      case "kill" -> SIGNAL;
      case "write" ->
          receiver.equals("File") || receiver.equals("IO")
              ? OVERWRITE
              : receiver.startsWith("std") ? NOTHING : UNKNOWN;
      case "open", "fopen", "openSync" -> OPEN;
      case "system",
          "system2",
          "popen",
          "Popen",
          "shell_exec",
          "passthru",
          "proc_open",
          "pcntl_exec",
          "readpipe",
          "execSync",
          "execFile",
          "execFileSync",
          "spawn",
          "spawnSync",
          "execa",
          "execaSync",
          "check_call",
          "check_output",
          "getoutput",
          "getstatusoutput",
          "capture2",
          "capture2e",
          "capture3",
          "popen2",
          "popen3",
          "create_subprocess_shell",
          "create_subprocess_exec" ->
          receiver.equals("platform") ? NOTHING : RUN;
      case "run", "call" ->
          receiver.equals("subprocess") || receiver.equals("Process")
              ? RUN
              : syntax.isJavaScript() ? SQL : UNKNOWN;
      case "execv", "execvp", "execl", "execlp" -> RUN;
      case "exec" -> exec(receiver, syntax);
      case "eval", "instance_eval" -> EVALUATE;
      case "execute",
          "executescript",
          "executemany",
          "query",
          "exec_query",
          "do",
          "raw",
          "statement",
          "unprepared",
          "$executeRaw",
          "$executeRawUnsafe",
          "mysqli_query",
          "pg_query" ->
          name.equals("do") && plain ? NOTHING : receiver.equals("os") ? RUN : SQL;
      case "urlopen", "fetch" -> FETCH;
      case "get" -> isHttp(receiver) ? FETCH : NOTHING;
      default ->
          deletesRecords(name) ? DELETE_RECORDS : HARMLESS.contains(name) ? NOTHING : UNKNOWN;
    };
  }

  private static Action delete(String receiver, Syntax syntax) {
    if (Set.of("File", "Storage", "Pathname").contains(receiver)) {
      return DELETE;
    }
    boolean query =
        Set.of("all", "filter", "exclude", "query", "table", "where", "Bucket").contains(receiver);
    return query || isHttp(receiver)
        ? DELETE_RECORDS
        : receiver.isEmpty() && syntax != Syntax.PYTHON ? NOTHING : UNKNOWN;
  }

  private static Action exec(String receiver, Syntax syntax) {
    if (syntax == Syntax.PYTHON) {
      return EVALUATE;
    }
    return Set.of(
                "", "child_process", "cp", "childProcess", "shelljs", "shell", "Kernel", "Process")
            .contains(receiver)
        ? RUN
        : SQL;
  }

  private static boolean deletesRecords(String name) {
    return switch (name) {
      case "delete_all",
          "destroy_all",
          "delete_many",
          "deleteMany",
          "drop_all",
          "drop_table",
          "drop_database",
          "drop_collection",
          "dropDatabase",
          "dropIfExists",
          "dropAllTables",
          "truncate_tables",
          "flushall",
          "flushdb",
          "flushAll",
          "flushDb",
          "terminate_instances" ->
          true;
      case "delete_bucket",
          "delete_object",
          "delete_objects",
          "delete_table",
          "delete_stack",
          "delete_volume",
          "delete_snapshot",
          "delete_cluster",
          "delete_db_instance",
          "delete_db_cluster",
          "delete_function",
          "delete_secret",
          "delete_blob",
          "delete_dataset",
          "delete_namespace" ->
          true;
      default -> false;
    };
  }

  private static boolean isFiles(String receiver) {
    return Set.of("fs", "fse", "fs-extra").contains(receiver);
  }

  static boolean isHttp(String receiver) {
    return Set.of("requests", "httpx", "axios", "http", "https", "HTTP").contains(receiver);
  }

  /** Ruby also truncates numbers and strings. */
  private static boolean isText(String receiver, Syntax syntax) {
    return syntax == Syntax.RUBY && !receiver.equals("File");
  }
}
