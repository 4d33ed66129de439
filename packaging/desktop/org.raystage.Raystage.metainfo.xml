<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.raystage.Raystage</id>
  <name>Raystage</name>
  <summary>Stage 3D models and ray trace pictures of them</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Raystage is a scene-staging studio and ray tracer. Drop in an OBJ, FBX or glTF model and get a grounded, framed
      and lit picture. Then compose the scene in the editor or live from Blender, and render it by path tracing or
      with the classic Whitted model.
    </p>
  </description>
  <launchable type="desktop-id">org.raystage.Raystage.desktop</launchable>
  <provides>
    <binary>raystage</binary>
    <mediatype>application/x-raystage-scene</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
