#include "core/base/error.h"
#include "core/import/import.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class Refusals : public Sandbox {
protected:
    static std::string causeFor(const std::string& name, const std::string& bytes) {
        write(name, bytes);
        try {
            importModel(name);
        } catch (const FileError& error) {
            return std::string(error.what()).substr(name.size());
        }
        return "none";
    }
};

TEST_F(Refusals, AProgramsOwnFormatIsNamedByItsEndingWithWhatToExport) {
    for (const auto& [name, program, format] : {std::tuple("a.SKP", "SketchUp", "Collada"),
                                                {"a.rvt", "Revit", "FBX"},
                                                {"a.dwg", "AutoCAD", "DXF"},
                                                {"a.max", "3ds Max", "FBX"},
                                                {"a.blend", "Blender", "glTF"},
                                                {"a.mb", "Maya", "FBX"},
                                                {"a.3dm", "Rhino", "OBJ"},
                                                {"a.c4d", "Cinema 4D", "FBX"},
                                                {"a.pln", "ArchiCAD", "OBJ"},
                                                {"a.SLDPRT", "SolidWorks", "STL"},
                                                {"a.ztl", "ZBrush", "OBJ"},
                                                {"a.psx", "Metashape", "PLY"},
                                                {"a.prt.3", "Creo", "STL"},
                                                {"a.usdz", "USDZ", "glTF"},
                                                {"a.usda", "USD", "glTF"},
                                                {"a.wrl", "VRML", "glTF"},
                                                {"a.rar", "archive", "unpack"}})
        EXPECT_THAT(causeFor(name, std::string(600, '\x81')), testing::AllOf(HasSubstr(program), HasSubstr(format)));
}

TEST_F(Refusals, ARenamedFileIsNamedByItsContent) {
    const std::string zeros(200, '\0');
    EXPECT_THAT(causeFor("a.stl", "AC1032" + zeros), HasSubstr("AutoCAD"));
    EXPECT_THAT(causeFor("a.fbx", "BLENDER-v304" + zeros), HasSubstr("Blender"));
    EXPECT_THAT(causeFor("a.obj", "//Maya ASCII 2020 scene\n"), HasSubstr("Maya"));
    EXPECT_THAT(causeFor("a", "3D Geometry File Format       70" + zeros), HasSubstr("Rhino"));
}

TEST_F(Refusals, WhatStandsInForADownloadIsNamed) {
    for (const char* name : {"a.glb", "a.obj", "a.stl", "a.dae", "a.3ds", "a.skp"}) {
        EXPECT_THAT(causeFor(name, "\n\n<!DOCTYPE html>\n<html><body>Sign in</body></html>"), HasSubstr("web page"));
        EXPECT_THAT(causeFor(name, "version https://git-lfs.github.com/spec/v1\nsize 9\n"), HasSubstr("LFS"));
        EXPECT_THAT(causeFor(name, "404: Not Found"), HasSubstr("web server"));
    }
}

} // namespace oriel::test
