<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="eo">
<context>
    <name>QObject</name>
    <message><source>&amp;Save</source><translation>&amp;Konservi</translation></message>
</context>
<context>
    <name>raystage::PropertyEditor</name>
    <message><source>World</source><translation>Mondo</translation></message>
</context>
<context>
    <name>Schema</name>
    <message><source>Environment</source><translation>Medio</translation></message>
    <message><source>Gold</source><translation>Oro</translation></message>
</context>
</TS>
