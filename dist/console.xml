<?xml version="1.0" encoding="UTF-8"?>
<!-- For a merchant's own machine: no server, and the JavaFX that -Djavafx.platform names. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>console</id>
  <formats>
    <format>zip</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>desktop.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <file>
      <source>bin/seckill.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
  </files>
</assembly>
