#include "core/import/foreign_files.h"

#include "core/base/text.h"

#include <algorithm>

namespace oriel {
namespace {

struct ForeignFormat {
    std::string_view what;
    std::string_view endings; ///< Divided by spaces.
    std::string_view advice;
    /// Ways in which its files start; `?` stands for any byte. None can be the free text that starts a binary STL.
    std::vector<std::string_view> signatures = {};

    std::string refusal() const { return "it is " + std::string(what) + "; " + std::string(advice); }
};

const std::vector<ForeignFormat>& foreignFormats() {
    using namespace std::string_view_literals;
    constexpr std::string_view asFbx = "export it from there as FBX or OBJ";
    constexpr std::string_view asGltf = "export it from there as glTF or OBJ";
    constexpr std::string_view asStl = "export it from there as STL or 3MF";
    constexpr std::string_view asStep = "export it from there as STEP or STL";
    constexpr std::string_view asScan = "export the model from there as OBJ or PLY";
    constexpr std::string_view asE57 = "export it as E57 from the scanner's own program";
    static const std::vector<ForeignFormat> formats = {
        {"in SketchUp's own format",
         "skp skb",
         "export it from there as Collada (.dae), glTF or OBJ",
         {"\xFF\xFE\xFF\x0ES?k?e?t?c?h?U?p"}},
        {"in Revit's own format", "rvt rfa rte", "export a 3D view from there as IFC, FBX or OBJ"},
        {"in AutoCAD's own format, DWG",
         "dwg dwt",
         "export it from there as STL, or save it as DXF",
         {"AC10??\0\0\0"sv}},
        {"in Autodesk's format for reviews, DWF", "dwf dwfx", "export its source as FBX or OBJ", {"(DWF V0"}},
        {"in 3ds Max's own format", "max", "export it from there as glTF, FBX or OBJ"},
        {"in Blender's own format",
         "blend blend1 blend2",
         "export it from there as glTF (.glb)",
         {"BLENDER-v", "BLENDER_v", "BLENDER-V", "BLENDER_V", "BLENDER17-"}},
        {"in Maya's own format", "ma mb", asFbx, {"//Maya ASCII", "FOR4????Maya", "FOR8????????????Maya"}},
        {"in Rhino's own format",
         "3dm 3dmbak",
         "export it from there as glTF, STEP or OBJ",
         {"3D Geometry File Format "}},
        {"in Cinema 4D's own format", "c4d", "export it from there as glTF, FBX or OBJ", {"?C4DC4D6"}},
        {"in ArchiCAD's own format", "pln pla bpn gsm", "save its 3D window from there as IFC, OBJ or Collada"},
        {"in Vectorworks' own format", "vwx", asFbx},
        {"in MicroStation's own format, DGN", "dgn", asFbx},
        {"in Navisworks' own format", "nwd nwf nwc", "export it from there as FBX"},
        {"in SolidWorks' own format", "sldprt sldasm slddrw", asStep},
        {"in Inventor's own format", "ipt iam", asStep},
        {"in Fusion's own format", "f3d f3z", "export it from there as STEP, OBJ or STL"},
        {"in CATIA's own format", "catpart catproduct cgr 3dxml", asStep},
        {"in Solid Edge's own format", "par psm", asStep},
        {"in the format of a CAD program such as Creo, NX or Solid Edge", "prt asm", asStep},
        {"in FreeCAD's own format", "fcstd", "export it from there as STEP, glTF or OBJ"},
        {"a script for OpenSCAD", "scad", asStl},
        {"in ZBrush's own format", "ztl zpr", asFbx, {"ZBrush File. "}},
        {"in Houdini's own format", "hip hipnc hiplc bgeo", asGltf},
        {"in Substance Painter's own format", "spp", asGltf},
        {"in MagicaVoxel's own format", "vox", asScan},
        {"in Unity's own format", "unity unitypackage prefab", "export it from there as FBX"},
        {"in Unreal Engine's own format", "uasset umap", "export it from there as glTF or FBX"},
        {"a Metashape project", "psx psz", asScan},
        {"a RealityCapture project", "rcproj", asScan},
        {"in ReCap's own format", "rcp rcs", "export it from there as E57"},
        {"in the format of Faro's scanners and SCENE", "fls fws lsproj", asE57},
        {"in a format of Leica's scanners and Cyclone", "lgs lgsx ptg blk", asE57},
        {"in the format of a scanner from Trimble, Z+F, Riegl or Topcon", "tzf tzs zfs rxp rdbx cl3", asE57},
        {"a point cloud of PCL or Pointools, which Oriel does not read", "pcd pod",
         "convert it to E57, LAZ or PLY with a program such as CloudCompare"},
        {"a kind of splat file that Oriel does not read", "ksplat lcc",
         "convert it to PLY or SOG with a program such as SuperSplat"},
        {"an IFC model in XML or JSON, which Oriel does not read", "ifcxml ifcx", "export it as plain .ifc"},
        {"a MeshLab project", "mlp", asScan},
        {"a Parasolid, ACIS or JT file, which Oriel does not read", "x_t x_b sat sab jt",
         "export it from its CAD program as STEP or STL"},
        {"a web server's error message, not the model itself",
         "",
         "download the model again",
         {"404: Not Found", "<Error><Code>", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Error>"}},
        {"a USD or USDZ file, which Oriel does not read",
         "usd usda usdc usdz",
         "export it as glTF (.glb) instead, or convert it to that with a program such as Blender",
         {"PXR-USDC", "#usda "}},
        {"a VRML file, which Oriel does not read",
         "wrl wrz vrml",
         "export it as glTF, OBJ or STEP instead, or convert it to OBJ with a program such as MeshLab",
         {"#VRML V"}},
        {"an Alembic file, which Oriel does not read",
         "abc",
         "convert it to glTF with a program such as Blender",
         {"Ogawa\xFF"}},
        {"an archive of a kind that Oriel does not unpack",
         "rar 7z tar tgz",
         "unpack it, and open the model inside",
         {"Rar!\x1A\x07", "7z\xBC\xAF\x27\x1C"}},
    };
    return formats;
}

} // namespace

std::optional<std::string> foreignFormatByContent(std::string_view bytes) {
    const auto fits = [](char wanted, char found) { return wanted == '?' || wanted == found; };
    for (const ForeignFormat& format : foreignFormats())
        for (const std::string_view signature : format.signatures)
            if (std::ranges::equal(signature, bytes.substr(0, signature.size()), fits))
                return format.refusal();
    return std::nullopt;
}

std::optional<std::string> foreignFormatByEnding(const std::filesystem::path& file) {
    std::string ending = replaced(lowerCase(file.extension().string()), ".", "");
    if (parseNumber(ending)) // Creo numbers its versions, as in "part.prt.3".
        ending = replaced(lowerCase(file.stem().extension().string()), ".", "");
    for (const ForeignFormat& format : foreignFormats())
        if (!ending.empty() && std::ranges::count(split(format.endings, ' '), ending) > 0)
            return format.refusal();
    return std::nullopt;
}

} // namespace oriel
