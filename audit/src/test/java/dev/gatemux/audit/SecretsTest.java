package dev.gatemux.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private static final String SECRET = "hunter2Xq";

  /** In each line, § stands where the secret is. */
  static Stream<String> withSecrets() {
    return """
        TOKEN=§ ./deploy
        export AWS_SECRET_ACCESS_KEY=§
        export DB_PASS="§"; make
        PGPASSWORD='§' psql -h db
        MYSQL_PWD=§ mysql
        env STRIPE_KEY=§ node app.js
        apiKey=§ run
        TOKEN+=§
        curl -E cert.pem:§ h
        http -a alice:§ h
        redis-cli ACL SETUSER bob on '>§'
        db.auth("a","§")
        mongosh --eval "db.changeUserPassword('a', '§')"
        ALTER ROLE a PASSWORD $$§$$;
        CREATE LOGIN a WITH PASSWORD = N'§'
        sqlite3 a.db "PRAGMA key='§'"
        SELECT crypt('§', gen_salt('bf'));
        migrate -database 'root:§@tcp(db:3306)/shop' up
        expdp scott/§@db dumpfile=a/b
        openssl passwd -6 §
        mkpasswd §
        xfreerdp /u:a /p:§ /v:h
        net user bob § /add
        ConvertTo-SecureString "§" -AsPlainText
        echo '<password>§</password>' > a.xml
        echo machine h login a password § >> ~/.netrc
        curl https://api.telegram.org/bot§
        VAULT_SECRET_ID=§ run
        docker run -e POSTGRES_PASSWORD=§ postgres
        docker run -e "APP_SECRET=§" app
        helm install db --set auth.rootPassword=§ chart
        java -Dspring.datasource.password=§ -jar app.jar
        set -gx GITHUB_TOKEN §
        setenv API_TOKEN §
        $env:API_TOKEN = "§"
        kubectl create secret generic db --from-literal=anything=§
        vault kv put secret/db value=§
        vault login §
        gh secret set DEPLOY --body §
        aws configure set aws_secret_access_key §
        aws ssm put-parameter --name /db --value § --type SecureString
        aws rds create-db-instance --master-user-password § --engine postgres
        npm config set //registry.example.com/:_authToken §
        mysql -u root -p§ shop
        sudo /usr/bin/mysqldump -uroot -p'§' shop
        mysql --password=§ shop
        ssh db1 'mysql -p§ -e "select 1"'
        ssh db1 "sh -c 'TOKEN=§ deploy'"
        sshpass -p § ssh -p 22 web1
        redis-cli -a § ping
        redis-cli AUTH §
        AUTH default §
        CONFIG SET requirepass §
        docker login -u me -p § registry.example.com
        echo § | docker login --password-stdin
        echo '§' | sudo -S ls
        sudo -S ls <<< §
        mongosh -u admin -p § shop
        ipmitool -H bmc -U admin -P § power status
        ldapsearch -D cn=admin -w § -b dc=x
        htpasswd -bc users alice §
        7z a -p§ out.7z in
        openssl enc -aes-256-cbc -pass § -in a
        keytool -list -storepass §
        sqlplus scott/§@orcl
        smbclient -U alice%§ //nas/share
        tool --api-key § list
        tool --client-secret=§ list
        curl -u alice:§ https://example.com
        curl -su 'alice:§' https://example.com
        curl --user=alice:§ https://example.com
        curl -H 'Authorization: Bearer §' https://example.com
        curl -H "authorization: Basic §" https://example.com
        curl -H "X-Api-Key: §" https://example.com
        curl -H PRIVATE-TOKEN:§ https://example.com
        curl -H 'Cookie: §' https://example.com
        http example.com Authorization:"§"
        curl -d '{"user":"a","password":"§"}' https://example.com
        curl -d "{\\"token\\": \\"§\\"}" https://example.com
        curl -d 'user=a&password=§&next=1' https://example.com
        curl 'https://example.com/v1?api_key=§&page=2'
        curl https://example.com/v1?key=§
        git clone https://alice:§@example.com/r.git
        DATABASE_URL=postgres://app:§@db:5432/shop rails c
        redis-cli -u redis://:§@cache:6379
        run "Server=db;User Id=sa;Password=§;Encrypt=yes"
        psql "host=db password=§ user=app"
        ALTER USER app WITH PASSWORD '§';
        psql -c "create role app login encrypted password '§'"
        psql -c 'alter user app password '\\''§'\\'''
        CREATE USER 'a'@'%' IDENTIFIED BY '§';
        mysql -e "ALTER USER a IDENTIFIED WITH caching_sha2_password BY '§'"
        ALTER USER scott IDENTIFIED BY §;
        SET PASSWORD FOR 'a'@'%' = '§';
        CHANGE MASTER TO MASTER_PASSWORD='§';
        db.createUser({user: "a", pwd: "§"})
        curl -X POST https://hooks.slack.com/services/§
        """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("withSecrets")
  void masksTheSecretAndNothingElse(String line) {
    assertThat(Secrets.mask(line.replace("§", SECRET))).isEqualTo(line.replace("§", "***"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PASSWORD='left right' x",
        "PASSWORD=left\\ right x",
        "PASSWORD=\"left;right\" x",
        "PASSWORD='$left' x",
        "PASSWORD='left right",
        "docker run -e 'PASSWORD=left right' app",
        "export \"TOKEN=left right\"",
        "ssh h \"TOKEN=\\\"left right\\\" run\"",
        "mysql -p'left right'",
        "psql postgres://app:left@right@db/shop",
        "psql 'postgres://app:left/right@db/shop'",
        "ALTER USER a PASSWORD 'left''right';",
        "ALTER USER a PASSWORD 'left right';",
        "echo 'left:right' | chpasswd",
        "mysql \\\n  -pleft",
        "CREATE USER a IDENTIFIED BY '$left'",
        "curl 'https://a:$left@h/'",
        "git clone https://left4Xq9-right7Zk2aB@example.com/r.git",
        "tool -tghp_left0123456789abcdefghij",
        "cat > c.yml <<EOF\npassword: left\nEOF",
        "cat > .env <<EOF\nAPI_TOKEN=left\nEOF",
        "cat <<EOF\n-----BEGIN OPENSSH PRIVATE KEY-----\nleft\nright\n-----END OPENSSH PRIVATE KEY-----"
      })
  void masksAllOfAnAwkwardSecret(String line) {
    assertThat(Secrets.mask(line)).contains("***").doesNotContain("left", "right");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ghp_", "github_pat_", "glpat-", "xoxb-", "AKIA", "sk-", "sk_live_", "eyJ"})
  void masksWellKnownTokensAnywhere(String prefix) {
    assertThat(Secrets.mask("echo " + prefix + "A1".repeat(12) + " > t"))
        .isEqualTo("echo " + prefix + "*** > t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mkdir -p build/out",
        "ssh -p 2222 web1",
        "mysql -u root -p shop",
        "mysql -P3306 shop",
        "docker run -p 80:80 -u 1000:1000 app",
        "TOKEN=$OTHER run",
        "TOKEN=\"${OTHER}\" run",
        "TOKEN=$(cat token.txt) run",
        "TOKEN=\"$(rm -r x)\" run",
        "curl -H \"Authorization: Bearer $TOKEN\" https://example.com:8443/a@b",
        "git clone https://continuous-integration@example.com/r2.git",
        "git clone ssh://git@example.com/r.git",
        "kubectl delete secret db-password",
        "restic --password-file /etc/pw backup /",
        "sort --key=2 names",
        "grep password \"notes.txt\"",
        "grep 'password:' 'config.yml'",
        "passwd alice",
        "gh auth login",
        "git commit --author=me -m 'fix token refresh'",
        "git checkout sk-fix-the-login-page",
        "curl https://a:$password@h/ -H \"X-Api-Key: $KEY\"",
        "net user bob /delete",
        "SSH_AUTH_SOCK=/tmp/a ssh h",
        "scp secret-host:/etc/hosts .",
        "SELECT password FROM users;",
        "ls naïve 日本"
      })
  void leavesOrdinaryCommandsAlone(String line) {
    assertThat(Secrets.mask(line)).isEqualTo(line);
  }

  @Test
  void aMaskDoesNotHideWhatRan() {
    assertThat(Secrets.mask("ssh h 'TOKEN=abc rm -r old'"))
        .isEqualTo("ssh h 'TOKEN=*** rm -r old'");
  }

  @Test
  void noTextMakesItThrow() {
    List<String> pieces =
        List.of(
            "'",
            "<token>",
            "</",
            "a.auth(",
            "crypt(",
            "@tcp(",
            "$$",
            "pragma key",
            "setuser >",
            "net user ",
            "+=",
            "\"",
            "\\",
            " ",
            "=",
            ":",
            "@",
            "://",
            "$(",
            "|",
            "\n",
            "-p",
            "-u",
            "<<<",
            "mysql",
            "curl",
            "password",
            "TOKEN",
            "identified by",
            "alter ",
            "Bearer",
            "-----BEGIN",
            "-----",
            "PRIVATE KEY",
            "-----END",
            "sqlplus",
            "/",
            "x",
            "sudo -S",
            "--",
            " for ",
            "$",
            "${",
            "}");
    Random random = new Random(7);
    for (int i = 0; i < 50_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(1 + random.nextInt(9), 0, pieces.size()).forEach(n -> text.append(pieces.get(n)));
      assertThatCode(() -> Secrets.mask(text.toString())).as("%s", text).doesNotThrowAnyException();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a=",
        "a://",
        "token: ",
        "set password '",
        "'",
        "x ",
        "-p ",
        "token=$a",
        "-a",
        "<token>",
        "a.auth(",
        "@tcp(",
        "set password $$"
      })
  @Timeout(20)
  void aHugeLineTakesLinearTime(String piece) {
    assertThat(Secrets.mask(piece.repeat(100_000) + "\nls")).isNotEmpty();
  }
}
