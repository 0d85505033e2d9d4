<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-oriel-scene">
    <comment>Oriel scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="oriel"/>
    <glob pattern="*.oriel"/>
  </mime-type>
  <mime-type type="model/x-ply"><comment>PLY model</comment><glob pattern="*.ply"/></mime-type>
  <mime-type type="model/x-fbx"><comment>FBX model</comment><glob pattern="*.fbx"/></mime-type>
  <mime-type type="model/vnd.collada+xml"><comment>Collada model</comment><glob pattern="*.dae"/></mime-type>
  <mime-type type="model/step"><comment>STEP model</comment><glob pattern="*.step"/><glob pattern="*.stp"/></mime-type>
  <mime-type type="model/iges"><comment>IGES model</comment><glob pattern="*.iges"/><glob pattern="*.igs"/></mime-type>
  <mime-type type="model/x-ifc"><comment>IFC building model</comment><glob pattern="*.ifc"/></mime-type>
  <mime-type type="model/x-ifczip"><comment>Zipped IFC building model</comment><sub-class-of type="application/zip"/><glob pattern="*.ifczip"/></mime-type>
  <mime-type type="application/vnd.las"><comment>LAS point cloud</comment><glob pattern="*.las"/></mime-type>
  <mime-type type="application/vnd.laszip"><comment>LAZ point cloud</comment><glob pattern="*.laz"/></mime-type>
  <mime-type type="model/e57"><comment>E57 point cloud</comment><glob pattern="*.e57"/></mime-type>
  <mime-type type="model/x-splat"><comment>Gaussian splats</comment><glob pattern="*.splat"/></mime-type>
  <mime-type type="model/x-spz"><comment>SPZ Gaussian splats</comment><glob pattern="*.spz"/></mime-type>
  <mime-type type="model/x-sog"><comment>SOG Gaussian splats</comment><sub-class-of type="application/zip"/><glob pattern="*.sog"/></mime-type>
  <!-- Other kinds of file have these endings too, and a type that claims them wins. Zip and CSV are left alone. -->
  <mime-type type="model/x-pts"><comment>PTS point cloud</comment><glob pattern="*.pts" weight="40"/></mime-type>
  <mime-type type="model/x-ptx"><comment>PTX point cloud</comment><glob pattern="*.ptx" weight="40"/></mime-type>
  <mime-type type="model/x-xyz-points"><comment>XYZ point cloud</comment><glob pattern="*.xyz" weight="40"/></mime-type>
</mime-info>
