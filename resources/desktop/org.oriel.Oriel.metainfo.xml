<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.oriel.Oriel</id>
  <name>Oriel</name>
  <summary>See 3D models through any camera, in any stereo, at any size</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>Oriel opens 3D models, IFC buildings, STEP parts, laser scans and Gaussian splats, shows them in several live viewports, and exports true-scale plates, 360° panoramas, dome masters and stereo pictures.</p>
  </description>
  <launchable type="desktop-id">oriel.desktop</launchable>
  <provides><binary>oriel</binary></provides>
  <content_rating type="oars-1.1"/>
</component>
