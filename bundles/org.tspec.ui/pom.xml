<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.tspec</groupId>
    <artifactId>org.tspec.eclipse</artifactId>
    <version>0.2.0</version>
    <relativePath>../../releng/org.tspec.eclipse/pom.xml</relativePath>
  </parent>
  <artifactId>org.tspec.ui</artifactId>
  <packaging>eclipse-plugin</packaging>
  <description>The Eclipse plug-in: editor, launching, results view and wizards.</description>

  <properties>
    <compiler.checks>${error-prone}</compiler.checks>
  </properties>

  <dependencies>
    <!-- The plug-in embeds this module's shaded jar. Javac gets its parts from here, and Eclipse from the target platform. -->
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.app</artifactId>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>org.eclipse.platform</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>embed</id>
            <phase>validate</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <sync todir="engine" overwrite="true">
                  <fileset file="${tspec.root}/releng/org.tspec.app/target/tspec.jar"/>
                  <fileset file="${tspec.root}/releng/org.tspec.app/jvm.options"/>
                </sync>
                <sync todir="examples" overwrite="true">
                  <fileset dir="${tspec.root}/examples" excludes="**/tspec-out/** **/.*"/>
                </sync>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Tycho compiles with Eclipse's compiler. Error Prone and NullAway need javac, so it goes over the code too. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>compile</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
