package dev.gatemux.gate.passage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContextFloorsTest {
  @TempDir Path home;

  private final Map<String, String> environment = new HashMap<>();
  private Gate gate;

  @BeforeEach
  void guardEverythingCalledProd() throws IOException {
    environment.put("HOME", home.toString());
    write(".config/gatemux/config.toml", "[[context]]\npattern = '*prod*'");
    write(
        "prod.yaml",
        "\uFEFFapiVersion: v1\r\n# current-context: dev\r\ncurrent-context: \"prod\" # eu\r\n");
    write("prod.json", "{\"kind\":\"Config\",\"current-context\":\"prod\"}");
    write("empty.yaml", "current-context: \"\"\n");
    write("dev.yaml", "current-context: dev\n");
    write("live/.terraform/environment", "prod");
    write(
        ".config/gcloud/configurations/config_live",
        "[compute]\nproject = a\n[core]\nproject = prod\n");
    Folders folders = Folders.of(environment).withSystem(home.resolve("etc"), 0);
    gate = new Gate(Settings.load(folders, _ -> true), HostNames.LITERAL, Recorder.NONE);
  }

  @AfterEach
  void close() {
    gate.close();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    Files.writeString(home.resolve(name), text);
  }

  private Surroundings here() {
    return Surroundings.local(home.toString(), Variables.exactly(environment));
  }

  private Profile profile(String line) {
    return gate.decide(Request.of(line, Language.BASH, Author.TYPED, here())).profile();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kubectl --context prod apply -f a",
        "sudo kubectl apply -f a --context=eu-PROD",
        "helm upgrade a b --kube-context prod",
        "kubectl --kubeconfig prod.yaml apply -f a",
        "KUBECONFIG=missing:empty.yaml:prod.json:dev.yaml kubectl apply -f a",
        "kubectl config use-context prod && kubectl apply -f a",
        "ssh jump kubectl --context prod apply -f a",
        "aws s3 mb s3://a --profile prod",
        "export AWS_PROFILE=prod; aws s3 mb s3://a",
        "env AWS_PROFILE=prod terraform apply",
        "aws-vault exec prod -- aws s3 mb s3://a",
        "gcloud --project=prod run deploy a",
        "gcloud --configuration live run deploy a",
        "gcloud config set project prod; gsutil cp a gs://b",
        "TF_WORKSPACE=prod tofu apply",
        "terraform -chdir=live apply",
        "cd live && terraform apply",
        "terraform workspace select prod && terraform apply"
      })
  void aCommandThatActsOnTheContextHasItsFloor(String line) {
    assertThat(profile(line)).isEqualTo(Profile.PRODUCTION);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kubectl apply -f prod.yaml",
        "KUBECONFIG=dev.yaml:prod.yaml kubectl apply -f a",
        "kubectl exec a -- run --context prod",
        "AWS_PROFILE=prod mkdir a",
        "AWS_PROFILE=prod aws s3 mb s3://a --profile dev",
        "terraform apply"
      })
  void otherCommandsDoNot(String line) {
    assertThat(profile(line)).isEqualTo(Profile.PERSONAL);
  }

  @Test
  void theCurrentContextIsReadAfreshAndShownInTheStrip() throws IOException {
    assertThat(gate.contextFloor(here()).join()).isEmpty();
    write(".kube/config", "current-context: arn:aws:eks:eu:1:cluster/prod\n");
    assertThat(gate.contextFloor(here()).join().orElseThrow().rule().label()).isEqualTo("PROD");
    assertThat(
            Stream.of(
                    "kubectl apply -f a",
                    "kubectl --context dev apply -f a",
                    "kubectl config use-context dev",
                    "ssh h kubectl apply -f a")
                .map(this::profile))
        .containsExactly(Profile.PRODUCTION, Profile.PERSONAL, Profile.PERSONAL, Profile.PERSONAL);
  }

  @Test
  void thePanesVariablesAndGcloudsActiveConfigurationCount() throws IOException {
    environment.put("AWS_PROFILE", "prod");
    write(".config/gcloud/active_config", "live\n");
    assertThat(Stream.of("aws s3 mb s3://a", "gcloud run deploy a").map(this::profile))
        .containsOnly(Profile.PRODUCTION);
  }
}
