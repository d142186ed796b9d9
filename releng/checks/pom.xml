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
  <artifactId>org.tspec.checks</artifactId>
  <packaging>pom</packaging>
  <description>Error Prone and NullAway, in one run over the main sources of the command and the benchmark.</description>

  <properties>
    <compiler.checks>${error-prone}</compiler.checks>
  </properties>

  <!-- For their libraries and their generated code. -->
  <dependencies>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.app</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.benchmark</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <goals>
              <goal>compile</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <createMissingPackageInfoClass>false</createMissingPackageInfoClass>
          <compileSourceRoots>
            <root>${tspec.root}</root>
          </compileSourceRoots>
          <includes>
            <include>bundles/*/src/main/java/**/*.java</include>
            <include>dsl/*/src/main/java/**/*.java</include>
            <include>releng/*/src/main/java/**/*.java</include>
            <include>releng/*/src/build/java/**/*.java</include>
          </includes>
          <!-- These, like the add-ons, have class paths of their own, and run Error Prone themselves. -->
          <excludes>
            <exclude>bundles/org.tspec.ui*/**</exclude>
          </excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
