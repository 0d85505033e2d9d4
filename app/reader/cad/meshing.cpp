#include "app/reader/cad/meshing.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepBndLib.hxx>
#include <BRepGProp_Face.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GCPnts_TangentialDeflection.hxx>
#include <NCollection_DataMap.hxx>
#include <Poly_Triangulation.hxx>
#include <Precision.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_MapOfShape.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS.hxx>

#include <algorithm>

namespace oriel::cad {
namespace {

constexpr double mostTurn = 0.4; ///< Radians, between neighbouring pieces of a curve.

glm::dvec3 vectorOf(const gp_XYZ& point) {
    return {point.X(), point.Y(), point.Z()};
}

Patch& patchOf(Body& body, const Paint& paint, const gp_Pnt& nearby) {
    const auto known = std::ranges::find(body.patches, paint, &Patch::paint);
    return known != body.patches.end() ? *known : body.patches.emplace_back(Patch{paint, vectorOf(nearby.XYZ())});
}

/// False if it has no triangles.
bool addFace(const TopoDS_Face& face, const Paint& paint, Body& body) {
    TopLoc_Location location;
    const Handle(Poly_Triangulation) mesh = BRep_Tool::Triangulation(face, location);
    if (mesh.IsNull() || mesh->NbTriangles() == 0)
        return false;
    const gp_Trsf& partFromFace = location.Transformation();
    ++body.faces;
    Patch& patch = patchOf(body, paint, mesh->Node(1).Transformed(partFromFace));
    const auto first = uint32_t(patch.positions.size());
    for (int node = 1; node <= mesh->NbNodes(); ++node)
        patch.positions.emplace_back(vectorOf(mesh->Node(node).Transformed(partFromFace).XYZ()) - patch.origin);

    const bool isTurned = (face.Orientation() == TopAbs_REVERSED) != partFromFace.IsNegative();
    std::vector<glm::dvec3> facing(size_t(mesh->NbNodes()), glm::dvec3(0));
    for (int index = 1; index <= mesh->NbTriangles(); ++index) {
        const Poly_Triangle& triangle = mesh->Triangle(index);
        const std::array corners = {uint32_t(triangle(1) - 1), uint32_t(triangle(isTurned ? 3 : 2) - 1),
                                    uint32_t(triangle(isTurned ? 2 : 3) - 1)};
        const auto at = [&](size_t corner) { return glm::dvec3(patch.positions.at(first + corners[corner])); };
        const glm::dvec3 area = glm::cross(at(1) - at(0), at(2) - at(0));
        for (const uint32_t corner : corners) {
            facing[corner] += area;
            patch.indices.push_back(first + corner);
        }
    }

    // The surface's own normals shade best. At a pole or an apex it has none, and the triangles' must do.
    const BRepGProp_Face surface(face);
    for (int node = 1; node <= mesh->NbNodes(); ++node) {
        gp_Pnt point;
        gp_Vec exact(0, 0, 0);
        if (mesh->HasUVNodes())
            surface.Normal(mesh->UVNode(node).X(), mesh->UVNode(node).Y(), point, exact);
        const glm::dvec3 rough = facing[size_t(node - 1)];
        const bool isSound = exact.Magnitude() > 1e-10 && glm::dot(vectorOf(exact.XYZ()), rough) >= 0;
        const glm::dvec3 normal = isSound ? vectorOf(exact.XYZ()) : rough;
        patch.normals.emplace_back(glm::length(normal) > 0 ? glm::normalize(normal) : glm::dvec3(0, 0, 1));
    }
    return true;
}

void addEdge(const TopoDS_Edge& edge, const Paint& paint, double deflection, Body& body) {
    if (!BRep_Tool::IsGeometric(edge) || BRep_Tool::Degenerated(edge))
        return;
    const BRepAdaptor_Curve curve(edge);
    if (Precision::IsInfinite(curve.FirstParameter()) || Precision::IsInfinite(curve.LastParameter()))
        return;
    const GCPnts_TangentialDeflection points(curve, mostTurn / 4, deflection);
    for (int index = 1; index <= points.NbPoints(); ++index) {
        Patch& patch = patchOf(body, paint, points.Value(index));
        const auto vertex = uint32_t(patch.positions.size());
        patch.positions.emplace_back(vectorOf(points.Value(index).XYZ()) - patch.origin);
        if (index > 1)
            patch.indices.insert(patch.indices.end(), {vertex - 1, vertex});
    }
}

/// In millimetres. Loose curves may reach far beyond the surfaces, so they count only where there are none.
double deflectionFor(const TopoDS_Shape& part) {
    Bnd_Box box;
    for (TopExp_Explorer face(part, TopAbs_FACE); face.More(); face.Next())
        BRepBndLib::Add(face.Current(), box);
    if (box.IsVoid())
        BRepBndLib::Add(part, box);
    box = box.FinitePart();
    return std::max(box.IsVoid() ? 1 : std::sqrt(box.SquareExtent()) / 1000, 10 * Precision::Confusion());
}

/// The colours of a part's faces and loose edges, and which of them are hidden.
class Styles {
public:
    explicit Styles(std::vector<Styled> styles) {
        // From compounds down to edges, so that a face's colour wins over its solid's.
        std::ranges::stable_sort(styles, {}, [](const Styled& styled) { return styled.shape.ShapeType(); });
        for (const Styled& styled : styles) {
            const auto apply = [&](TopAbs_ShapeEnum type, TopAbs_ShapeEnum outside) {
                for (TopExp_Explorer piece(styled.shape, type, outside); piece.More(); piece.Next()) {
                    if (styled.paint)
                        m_paints.Bind(piece.Current(), styled.paint);
                    if (styled.isHidden)
                        m_hidden.Add(piece.Current());
                }
            };
            apply(TopAbs_FACE, TopAbs_SHAPE);
            if (styled.shape.ShapeType() != TopAbs_FACE)
                apply(TopAbs_EDGE, TopAbs_FACE);
        }
    }

    Paint paintOf(const TopoDS_Shape& piece) const { return m_paints.IsBound(piece) ? m_paints(piece) : Paint(); }
    bool hides(const TopoDS_Shape& piece) const { return m_hidden.Contains(piece); }

private:
    NCollection_DataMap<TopoDS_Shape, Paint, TopTools_ShapeMapHasher> m_paints;
    TopTools_MapOfShape m_hidden;
};

} // namespace

std::vector<Body> bodiesOf(const TopoDS_Shape& part, std::vector<Styled> styles, const SolidNames& names,
                           const Message_ProgressRange& progress, size_t& lostFaces) {
    IMeshTools_Parameters parameters;
    parameters.Deflection = deflectionFor(part);
    parameters.Angle = mostTurn;
    parameters.InParallel = true;
    const BRepMesh_IncrementalMesh mesher(part, parameters, progress); // It leaves the triangles in the faces.

    const Styles styled(std::move(styles));
    std::vector<Body> bodies;
    const auto addBody = [&](const std::string& name, TopExp_Explorer& pieces, bool isCurves) {
        std::array shownAndHidden = {Body{name, isCurves}, Body{name, isCurves, true}};
        for (; pieces.More(); pieces.Next()) {
            const TopoDS_Shape& piece = pieces.Current();
            Body& body = shownAndHidden.at(styled.hides(piece) ? 1 : 0);
            if (isCurves)
                addEdge(TopoDS::Edge(piece), styled.paintOf(piece), parameters.Deflection, body);
            else if (!addFace(TopoDS::Face(piece), styled.paintOf(piece), body))
                ++lostFaces;
        }
        for (Body& body : shownAndHidden)
            if (!body.patches.empty())
                bodies.push_back(std::move(body));
    };
    for (TopExp_Explorer solid(part, TopAbs_SOLID); solid.More(); solid.Next()) {
        const auto name = names.find(solid.Current().TShape().get());
        TopExp_Explorer faces(solid.Current(), TopAbs_FACE);
        addBody(name == names.end() ? "Solid " + std::to_string(bodies.size() + 1) : name->second, faces, false);
    }
    TopExp_Explorer looseFaces(part, TopAbs_FACE, TopAbs_SOLID);
    addBody("Surfaces", looseFaces, false);
    TopExp_Explorer looseEdges(part, TopAbs_EDGE, TopAbs_FACE);
    addBody("Curves", looseEdges, true);
    return bodies;
}

} // namespace oriel::cad
