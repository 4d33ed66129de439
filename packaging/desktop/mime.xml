<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-raystage-scene">
    <comment>Raystage scene</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.raystage"/>
  </mime-type>
  <mime-type type="application/vnd.autodesk.fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
</mime-info>
