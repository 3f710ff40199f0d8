<?xml version="1.0" encoding="UTF-8"?>
<!-- Everything, with the JavaFX of the machine that builds it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>release</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>desktop.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <file>
      <source>../server/target/server-${project.version}.jar</source>
      <outputDirectory>lib/server</outputDirectory>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>../server/target/lib</directory>
      <outputDirectory>lib/server</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../deploy</directory>
      <outputDirectory>deploy</outputDirectory>
      <!-- By name, so that an operator's own .env never gets in. -->
      <includes>
        <include>nginx.conf</include>
        <include>prometheus-alerts.yml</include>
        <include>seckill@.service</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
