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
  <artifactId>org.tspec.test</artifactId>
  <description>The job test, and the test cases that other jobs run too.</description>

  <dependencies>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.expression</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
  </dependencies>
</project>
