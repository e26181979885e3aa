package dev.gatemux.gate.paths;

import dev.gatemux.gate.options.Choice;
import java.util.Locale;

/** Which files hold keys, passwords or tokens. */
public final class Secrets {
  private static final Choice PUBLIC = Choice.of("*.pub authorized_keys authorized_keys2");
  private static final Choice NAMES =
      Choice.of(
          ".env .env.* .env\\* *.env .envrc *.pem *.key *.cert *.p12 *.pfx *.jks *.keystore *.kdbx"
              + " *.ppk *.keytab id_rsa* id_dsa* id_ecdsa* id_ed25519* ssh_host_*_key .netrc"
              + " .pgpass .my.cnf .mylogin.cnf .npmrc .pypirc .git-credentials .vault-token .s3cfg"
              + " .boto .htpasswd .terraformrc .dockercfg kubeconfig *.kubeconfig rclone.conf"
              + " credentials.json credentials.toml credentials.tfrc.json *_credentials.json"
              + " .databrickscfg .pg_service.conf .msmtprc .smbcredentials .passwd-s3fs .authinfo"
              + " .vault_pass* .vault-pass* *.keyring clouds.yaml talosconfig"
              + " *.ovpn .yarnrc.yml logins.json key4.db *.keychain *.keychain-db *.p8 wallet.dat"
              + " .fetchmailrc pgpass.conf _netrc .rclone.conf"
              + " service-account*.json service_account*.json client_secret*.json");
  private static final Choice PLAIN_FOLDERS = Choice.of("secrets credentials");
  private static final Choice FOLDERS = Choice.of(".ssh .aws .gnupg .azure .password-store");
  private static final Choice PLACES =
      Choice.of(
          "/etc/shadow /etc/gshadow /etc/master.passwd */.kube */.kube/config */.docker"
              + " */.docker/config.json */.config/gcloud */.config/gcloud/* */.config/gh"
              + " */.config/gh/hosts.yml */.config/hub */.config/doctl/* */.m2/settings.xml"
              + " */.gradle/gradle.properties */.composer/auth.json */.oci/config"
              + " */.config/*/auth.json */.config/*/token */.config/*/credentials.* */age/keys.txt"
              + " */.config/hcloud/cli.toml */.config/glab-cli/config.yml */.config/linode-cli"
              + " */.config/scw/config.yaml */.config/argocd/config */.config/op/config"
              + " */huggingface/token */.mc/config.json */.talos/config */.fly/config.yml"
              + " */.kaggle/kaggle.json */.snowsql/config */.dbt/profiles.yml */.chef/credentials"
              + " */.config/*/password* */.config/*/secret* */.config/netlify/config.json"
              + " */.config/helm/registry/config.json */.config/configstore/firebase-tools.json"
              + " */.config/ngrok/ngrok.yml */.bundle/config */.subversion/auth* */.aliyun/config.json"
              + " /etc/spwd.db /etc/shadow- /etc/ipsec.secrets /etc/sssd/sssd.conf"
              + " /etc/kubernetes/admin.conf /etc/rancher/k3s/k3s.yaml /etc/ssl/private"
              + " /etc/ssl/private/* /etc/wireguard/*.conf /etc/mysql/debian.cnf");

  private Secrets() {}

  /** Whether the path is a secret file, or a folder that exists to hold them. */
  public static boolean isSecret(String path) {
    return isSecret(path, 0);
  }

  /**
   * The same, where the first {@code above} characters only say where a repository is kept. There a
   * folder named {@code secrets} is as likely a team's or a product's.
   */
  public static boolean isSecret(String path, int above) {
    String lower = path.toLowerCase(Locale.ROOT);
    String name = PathText.name(lower);
    if (PUBLIC.matches(name)) {
      return false;
    }
    if (NAMES.matches(name) || PLACES.matches(lower.startsWith("/") ? lower : "/" + lower)) {
      return true;
    }
    int at = 0;
    for (String folder : lower.split("/", -1)) {
      if (FOLDERS.matches(folder) || (at >= above && PLAIN_FOLDERS.matches(folder))) {
        return true;
      }
      at += folder.length() + 1;
    }
    return false;
  }
}
