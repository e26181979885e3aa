<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gatemux</groupId>
    <artifactId>gatemux</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>gatemux-tui</artifactId>
  <description>What a client sees and presses: frames, chrome, dialogs, keys and verbs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gatemux</groupId>
      <artifactId>gatemux-audit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gatemux</groupId>
      <artifactId>gatemux-ssh-profiles</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gatemux</groupId>
      <artifactId>gatemux-panes</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gatemux</groupId>
      <artifactId>gatemux-agents</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.googlecode.lanterna</groupId>
      <artifactId>lanterna</artifactId>
      <version>3.1.5</version>
    </dependency>
    <dependency>
      <groupId>dev.gatemux</groupId>
      <artifactId>gatemux-gate</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.gatemux</groupId>
      <artifactId>gatemux-panes</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
