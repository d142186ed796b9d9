<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.tspec</groupId>
    <artifactId>org.tspec.parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.tspec.eclipse</artifactId>
  <packaging>pom</packaging>
  <description>The parent of all that Tycho builds.</description>

  <modules>
    <module>../../bundles/org.tspec.ui</module>
    <module>../../features/org.tspec.feature</module>
    <module>../../features/org.tspec.platform.feature</module>
    <module>../org.tspec.site</module>
    <module>../org.tspec.workbench</module>
    <module>../../bundles/org.tspec.ui.tests</module>
  </modules>

  <properties>
    <tycho.version>5.0.2</tycho.version>
    <tycho.localArtifacts>ignore</tycho.localArtifacts>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-maven-plugin</artifactId>
        <version>${tycho.version}</version>
        <extensions>true</extensions>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <target>
            <file>${tspec.root}/releng/org.tspec.eclipse/platform.target</file>
          </target>
          <pomDependencies>ignore</pomDependencies>
          <executionEnvironment>JavaSE-25</executionEnvironment>
          <environments>
            <environment>
              <os>linux</os>
              <ws>gtk</ws>
              <arch>x86_64</arch>
            </environment>
          </environments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
