package dev.gatemux.audit;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The flags through which particular programs take a secret, where the flag's name does not say.
 */
final class SecretFlags {
  /** How a flag carries it. */
  enum Form {
    /** Only joined on: after {@code mysql -p}, the next word is a database. */
    JOINED,
    VALUE,
    /** After the user's name: {@code user:secret} or {@code user%secret}. */
    AFTER_USER
  }

  private SecretFlags() {}

  /**
   * Looks a flag up.
   *
   * @param earlier the command's words so far, in lower case and without folders, among which is
   *     its program, however it is wrapped
   */
  static @Nullable Form form(String flag, Set<String> earlier) {
    return switch (flag) {
      case "-p" -> {
        if (any(earlier, "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlshow mysqlpump")
            || any(earlier, "mysqlsh mysqlbinlog mariadb mariadb-dump mariadb-admin mycli")
            || any(earlier, "7z 7za 7zz rar unrar")) {
          yield Form.JOINED;
        }
        yield value(
            (earlier.contains("sshpass") && !any(earlier, "ssh scp sftp rsync ssh-copy-id"))
                || (earlier.contains("login") && !any(earlier, "ssh aws"))
                || any(earlier, "mongo mongosh mongodump mongorestore mongoexport mongoimport")
                || any(earlier, "useradd usermod cqlsh cypher-shell rabbitmqadmin couchbase-cli")
                || any(earlier, "twine ovftool rdesktop"));
      }
      case "-P" ->
          value(
              any(earlier, "ipmitool sqlcmd bcp osql isql zip unzip ssh-keygen")
                  || any(earlier, "mosquitto_pub mosquitto_sub"));
      case "-a" ->
          any(earlier, "http https xh")
              ? Form.AFTER_USER
              : value(any(earlier, "redis-cli valkey-cli keydb-cli redis-benchmark"));
      case "-E", "--cert" -> earlier.contains("curl") ? Form.AFTER_USER : null;
      case "-w" ->
          value(
              any(earlier, "ldapsearch ldapadd ldapmodify ldapdelete ldappasswd ldapwhoami")
                  || earlier.contains("add-generic-password"));
      case "-N" -> value(earlier.contains("ssh-keygen"));
      case "-k", "-K" -> value(earlier.contains("openssl"));
      case "-c" -> value(any(earlier, "snmpget snmpwalk snmpset snmpbulkwalk"));
      case "-b", "--body" ->
          value(
              earlier.contains("curl") || (earlier.contains("secret") && earlier.contains("set")));
      case "--value" -> value(any(earlier, "put-parameter keyvault"));
      case "-u", "--user", "-U", "--proxy-user" ->
          any(earlier, "curl smbclient rpcclient lftp etcdctl net") ? Form.AFTER_USER : null;
      default -> null;
    };
  }

  /** Whether the next plain word is a secret. */
  static boolean precedesSecret(String previous, Set<String> earlier) {
    return switch (previous.toLowerCase(Locale.ROOT)) {
      case "login" -> any(earlier, "vault bao");
      case "unseal", "authtoken", "convertto-securestring", "requirepass", "masterauth" -> true;
      case "password" -> any(earlier, "mysqladmin nmcli set machine");
      default ->
          (any(earlier, "set setx setenv config configure") && !any(earlier, "get secret secrets"))
              && SecretNames.isSecret(
                  previous.substring(SecretNames.start(previous, previous.length(), 0)));
    };
  }

  /** The length of what leads a word that is otherwise a secret, such as {@code /p:}; else 0. */
  static int lead(String word, Set<String> earlier) {
    if (word.startsWith("/p:") && any(earlier, "xfreerdp xfreerdp3 wlfreerdp")) {
      return 3;
    }
    return word.startsWith(">") && earlier.contains("setuser") ? 1 : 0;
  }

  /** Whether every {@code name=value} of this command holds a secret, whatever its name. */
  static boolean storesSecrets(Set<String> earlier) {
    return (any(earlier, "vault bao") && any(earlier, "put write patch"))
        || (any(earlier, "secret secrets") && any(earlier, "create set"));
  }

  /** Whether the command reads a secret from its input. */
  static boolean readsSecret(Set<String> words) {
    return any(words, "chpasswd passwd smbpasswd kinit cryptsetup --password-stdin --with-token")
        || any(words, "--passphrase-fd --stdin-password")
        || (words.contains("sudo") && any(words, "-S -kS -Sk -Sv --stdin"))
        || (words.contains("secret") && any(words, "create set put"));
  }

  private static @Nullable Form value(boolean carries) {
    return carries ? Form.VALUE : null;
  }

  private static boolean any(Set<String> words, String choices) {
    for (int start = 0, end; start < choices.length(); start = end + 1) {
      end = choices.indexOf(' ', start);
      end = end < 0 ? choices.length() : end;
      if (words.contains(choices.substring(start, end))) {
        return true;
      }
    }
    return false;
  }
}
