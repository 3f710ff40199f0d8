<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.seckill</groupId>
    <artifactId>seckill</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>load-sim</artifactId>
  <description>Gatling scenarios, their runner, and the before/after report.</description>

  <properties>
    <gatling.version>3.15.1</gatling.version>
    <gatling.simulationClass>io.seckill.sim.scenario.FlashCrowdSimulation</gatling.simulationClass>
    <seckill.home>${project.basedir}/../.seckill</seckill.home>
    <seckill.hosts>${project.basedir}/src/gatling/hosts</seckill.hosts>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>shared-model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
    <dependency>
      <groupId>io.gatling</groupId>
      <artifactId>gatling-app</artifactId>
      <version>${gatling.version}</version>
    </dependency>
    <dependency>
      <groupId>org.unbescape</groupId>
      <artifactId>unbescape</artifactId>
      <version>1.1.8.RELEASE</version>
    </dependency>
    <!-- Draws Gatling's own report. Its licence allows use but no copying, so no archive may hold it. -->
    <dependency>
      <groupId>io.gatling.highcharts</groupId>
      <artifactId>gatling-charts-highcharts</artifactId>
      <version>${gatling.version}</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <!-- Gatling brings Logback. -->
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-simple</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>server</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-openapi</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.gatling</groupId>
        <artifactId>gatling-maven-plugin</artifactId>
        <configuration>
          <skip>false</skip>
          <jvmArgs>
            <jvmArg>-Dseckill.home=${seckill.home}</jvmArg>
            <!-- Gatling calls home in three ways. Its version check has no switch, so it is given no name to resolve. -->
            <jvmArg>-Dgatling.data.enableAnalytics=false</jvmArg>
            <jvmArg>-Dgatling.http.warmUpUrl=</jvmArg>
            <jvmArg>-Djdk.net.hosts.file=${seckill.hosts}</jvmArg>
            <jvmArg>-Djava.util.prefs.userRoot=${project.build.directory}</jvmArg>
          </jvmArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
