<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.seckill</groupId>
    <artifactId>seckill</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>dist</artifactId>
  <packaging>pom</packaging>
  <description>The release archives.</description>

  <properties>
    <archive.descriptor>release.xml</archive.descriptor>
    <archive.name>seckill-${project.version}</archive.name>
  </properties>

  <!-- Only for the order of the build. Each program's libraries are resolved apart, since their loggers differ. -->
  <dependencies>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>load-sim</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>console-fx</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <id>third-party-notices</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>Notices.java</argument>
                <argument>${project.basedir}/..</argument>
                <argument>${settings.localRepository}</argument>
                <argument>${project.build.directory}/THIRD-PARTY-NOTICES.txt</argument>
              </arguments>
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
                <descriptor>${archive.descriptor}</descriptor>
              </descriptors>
              <finalName>${archive.name}</finalName>
              <outputDirectory>${project.basedir}/../target</outputDirectory>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
              <overrideUid>0</overrideUid>
              <overrideGid>0</overrideGid>
              <overrideUserName>root</overrideUserName>
              <overrideGroupName>root</overrideGroupName>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- JavaFX's own property chooses its native libraries: win, mac, mac-aarch64 or linux. -->
    <profile>
      <id>console-for-platform</id>
      <activation>
        <property>
          <name>javafx.platform</name>
        </property>
      </activation>
      <properties>
        <archive.descriptor>console.xml</archive.descriptor>
        <archive.name>seckill-console-${project.version}-${javafx.platform}</archive.name>
      </properties>
    </profile>
  </profiles>
</project>
