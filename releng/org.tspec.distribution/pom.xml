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
  <artifactId>org.tspec.distribution</artifactId>
  <packaging>pom</packaging>
  <description>The archive that users unpack: the command, the examples and the manual.</description>

  <properties>
    <app.jar>${tspec.root}/releng/org.tspec.app/target/tspec.jar</app.jar>
    <generated>${project.build.directory}/generated</generated>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.app</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>tspec-${project.version}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${generated}"/>
                <mkdir dir="${generated}/completion"/>
                <java classname="org.tspec.cli.Main" classpath="${app.jar}" fork="true" failonerror="true"
                      output="${generated}/completion/tspec.sh" logError="true">
                  <arg value="completion"/>
                </java>
                <checksum file="${app.jar}" algorithm="SHA-256" todir="${generated}/lib" fileext=".sha256"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <acceptPomPackaging>true</acceptPomPackaging>
              <failOnMissing>true</failOnMissing>
              <overrideUrl>${project.baseUri}licenses.properties</overrideUrl>
              <outputDirectory>${generated}/licenses</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
