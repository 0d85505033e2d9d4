// The module through which the reading program reads STEP and IGES. Only this folder includes OpenCASCADE.
#include "app/reader/cad/meshing.h"
#include "app/reader/cad/step_cycles.h"
#include "core/import/limits.h"

#include <IFSelect_WorkLibrary.hxx>
#include <IGESCAFControl_Reader.hxx>
#include <IGESData_IGESModel.hxx>
#include <Interface_Check.hxx>
#include <Interface_CheckIterator.hxx>
#include <Interface_GTool.hxx>
#include <Interface_Graph.hxx>
#include <Interface_Protocol.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <Message_ProgressIndicator.hxx>
#include <OSD.hxx>
#include <Quantity_ColorRGBA.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <STEPConstruct_UnitContext.hxx>
#include <Standard_ErrorHandler.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepData_StepModel.hxx>
#include <StepGeom_GeomRepContextAndGlobUnitAssCtxAndGlobUncertaintyAssCtx.hxx>
#include <StepGeom_GeometricRepresentationContextAndGlobalUnitAssignedContext.hxx>
#include <StepRepr_GlobalUnitAssignedContext.hxx>
#include <StepRepr_PropertyDefinition.hxx>
#include <StepRepr_Representation.hxx>
#include <StepShape_ShapeDefinitionRepresentation.hxx>
#include <StepShape_SolidModel.hxx>
#include <StepShape_TopologicalRepresentationItem.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFApp_Application.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>

#include <algorithm>

namespace oriel::cad {
namespace {

class ProgressIndicator final : public Message_ProgressIndicator {
public:
    explicit ProgressIndicator(const Progress& progress) : m_progress(progress) {}

    void Show(const Message_ProgressScope&, Standard_Boolean) override { m_progress(GetPosition()); }

private:
    const Progress& m_progress;
};

/// Empty for what OpenCASCADE and exporters write in the place of a name.
std::string meaningful(std::string_view text) {
    const std::string name(trimmed(text));
    constexpr std::array fillers = {"NONE", "COMPOUND", "COMPSOLID", "SOLID",   "SHELL",
                                    "FACE", "WIRE",     "EDGE",      "ASSEMBLY"};
    const bool isFiller =
        name.starts_with("=>") || name.starts_with("Open CASCADE ") || std::ranges::count(fillers, name) > 0;
    return isFiller ? "" : name;
}

std::string labelName(const TDF_Label& label) {
    Handle(TDataStd_Name) name;
    if (!label.FindAttribute(TDataStd_Name::GetID(), name))
        return {};
    return meaningful(TCollection_AsciiString(name->Get()).ToCString()); // In UTF-8.
}

glm::dmat4 matrixOf(const gp_Trsf& transform) {
    glm::dmat4 matrix(1);
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row)
            matrix[column][row] = transform.Value(row + 1, column + 1);
    return matrix;
}

size_t faultsOf(const XSControl_Reader& reader) {
    size_t count = 0;
    const Interface_CheckIterator faults = reader.WS()->TransferReader()->TransientProcess()->CheckList(true);
    for (faults.Start(); faults.More(); faults.Next())
        ++count;
    return count;
}

/// OpenCASCADE passes over bad lines, and over faces that a shell lists wrongly, and does not count them as faults.
size_t parsingFaultsOf(const StepData_StepModel& entities) {
    size_t count = 0;
    const Handle(Interface_Check)& whole = entities.GlobalCheck();
    for (int index = 1; index <= whole->NbFails(); ++index)
        count += std::string_view(whole->CFail(index)).find("Parsing") == std::string_view::npos ? 0 : 1;
    for (int index = 1; index <= entities.NbEntities(); ++index)
        if (entities.IsErrorEntity(index) &&
            entities.Value(index)->IsKind(STANDARD_TYPE(StepShape_TopologicalRepresentationItem)))
            ++count;
    return count;
}

/// False if it throws, or crashes, within OpenCASCADE.
bool completes(const std::function<void()>& work) {
    try {
        OCC_CATCH_SIGNALS
        work();
        return true;
    } catch (const Standard_Failure&) {
        return false;
    }
}

/// The steps of OpenCASCADE's ReadFile, whose own checks of a new model would already follow an endless shape.
bool loadStep(const char* file, XSControl_WorkSession& session) {
    Handle(Interface_InterfaceModel) entities;
    if (session.WorkLibrary()->ReadFile(file, entities, session.Protocol()) != 0 || entities.IsNull())
        return false;
    refuseEndlessShapes(Interface_Graph(entities, session.Protocol(), false));
    session.SetModel(entities);
    session.SetLoadedFile(file);
    constexpr int beginTransfer = 4;
    session.InitTransferReader(beginTransfer);
    return true;
}

Handle(StepRepr_GlobalUnitAssignedContext) unitsOf(const Handle(StepRepr_RepresentationContext) & context) {
    using WithTolerance = StepGeom_GeomRepContextAndGlobUnitAssCtxAndGlobUncertaintyAssCtx;
    using Plain = StepGeom_GeometricRepresentationContextAndGlobalUnitAssignedContext;
    if (const auto* full = dynamic_cast<const WithTolerance*>(context.get()))
        return full->GlobalUnitAssignedContext();
    if (const auto* plain = dynamic_cast<const Plain*>(context.get()))
        return plain->GlobalUnitAssignedContext();
    return Handle(StepRepr_GlobalUnitAssignedContext)::DownCast(context);
}

/// Each part may have a unit of its own. That of the top assembly counts, or else the first.
double millimetresPerUnit(STEPControl_Reader& reader) {
    const Handle(StepData_StepModel) entities = reader.StepModel();
    const Handle(Standard_Transient) top = reader.RootForTransfer();
    double first = 0;
    for (int index = 1; index <= entities->NbEntities(); ++index) {
        const auto* shape = dynamic_cast<const StepShape_ShapeDefinitionRepresentation*>(entities->Value(index).get());
        if (!shape || shape->UsedRepresentation().IsNull())
            continue;
        const auto units = unitsOf(shape->UsedRepresentation()->ContextOfItems());
        STEPConstruct_UnitContext factors;
        if (units.IsNull() || (factors.ComputeFactors(units), !factors.LengthDone()))
            continue;
        const auto definition = shape->Definition().PropertyDefinition();
        if (!definition.IsNull() && definition->Definition().Value() == top)
            return factors.LengthFactor();
        first = first > 0 ? first : factors.LengthFactor();
    }
    return first;
}

/// Has OpenCASCADE make a document of the file, and then walks its assemblies.
class Translator {
public:
    explicit Translator(Model& model) : m_model(model) {
        XCAFApp_Application::GetApplication()->NewDocument("BinXCAF", m_document);
        m_colours = XCAFDoc_DocumentTool::ColorTool(m_document->Main());
    }

    void readStep(const char* file, const Message_ProgressRange& progress) {
        STEPCAFControl_Reader reader;
        reader.SetGDTMode(false);
        reader.SetViewMode(false);
        reader.SetPropsMode(false);
        reader.SetMatMode(false);
        if (bool isParsed = false; !completes([&] { isParsed = loadStep(file, *reader.Reader().WS()); }) || !isParsed)
            throw Error("its text does not follow the syntax of STEP");
        m_model.faultyEntities = parsingFaultsOf(*reader.Reader().StepModel());
        m_model.wasInterrupted = !completes([&] { reader.Transfer(m_document, progress); });
        m_model.millimetresPerUnit = millimetresPerUnit(reader.ChangeReader());
        m_model.faultyEntities += faultsOf(reader.Reader());
        for (const Handle(STEPCAFControl_ExternFile) & other : reader.ExternFiles()) {
            m_model.otherFiles.emplace_back(other->GetName()->ToCString());
            if (!other->GetTransferStatus())
                m_model.unreadFiles.push_back(m_model.otherFiles.back());
        }
        noteSolidNames(*reader.Reader().WS()->TransferReader()->TransientProcess());
    }

    void readIges(const char* file, const Message_ProgressRange& progress) {
        IGESCAFControl_Reader reader;
        reader.SetReadVisible(true);
        if (reader.ReadFile(file) != IFSelect_RetDone)
            throw Error("its text does not follow the syntax of IGES");
        m_model.wasInterrupted = !completes([&] { reader.Transfer(m_document, progress); });
        m_model.millimetresPerUnit = reader.IGESModel()->GlobalSection().UnitValue();
        m_model.faultyEntities = faultsOf(reader);
    }

    void collect(const Message_ProgressRange& progress) {
        TDF_LabelSequence tops;
        XCAFDoc_DocumentTool::ShapeTool(m_document->Main())->GetFreeShapes(tops);
        if (tops.IsEmpty())
            throw Error("it holds no shapes that OpenCASCADE can read");
        for (const TDF_Label& top : tops)
            place(top, -1, {}, 0);
        Message_ProgressScope steps(progress, "", double(m_parts.size()));
        for (const TDF_Label& part : m_parts)
            m_model.parts.push_back(bodiesOf(XCAFDoc_ShapeTool::GetShape(part), stylesWithin(part), m_solidNames,
                                             steps.Next(), m_model.lostFaces));
    }

private:
    void noteSolidNames(const Transfer_TransientProcess& process) {
        for (int index = 1; index <= process.NbMapped(); ++index) {
            const auto* solid = dynamic_cast<const StepShape_SolidModel*>(process.Mapped(index).get());
            if (!solid || solid->Name().IsNull())
                continue;
            if (const std::string name = meaningful(solid->Name()->ToCString()); !name.empty())
                m_solidNames[TransferBRep::ShapeResult(process.MapItem(index)).TShape().get()] = name;
        }
    }

    Paint paintOf(const TDF_Label& label, const Paint& otherwise) const {
        const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape(label);
        const bool isCurve = !shape.IsNull() && (shape.ShapeType() == TopAbs_EDGE || shape.ShapeType() == TopAbs_WIRE);
        for (const XCAFDoc_ColorType type : {isCurve ? XCAFDoc_ColorCurv : XCAFDoc_ColorSurf, XCAFDoc_ColorGen})
            if (Quantity_ColorRGBA colour; m_colours->GetColor(label, type, colour))
                return glm::vec4(colour.GetRGB().Red(), colour.GetRGB().Green(), colour.GetRGB().Blue(),
                                 colour.Alpha());
        return otherwise;
    }

    std::vector<Styled> stylesWithin(const TDF_Label& part) const {
        TDF_LabelSequence pieces;
        XCAFDoc_ShapeTool::GetSubShapes(part, pieces);
        std::vector<Styled> styles;
        for (const TDF_Label& piece : pieces)
            if (const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape(piece); !shape.IsNull())
                styles.push_back({shape, paintOf(piece, {}), !m_colours->IsVisible(piece)});
        return styles;
    }

    /// An instance's colour wins over its part's, and that over its assembly's.
    void place(const TDF_Label& instance, int parent, const Paint& inherited, size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of assemblies");
        limits::check(m_model.placements.size() + 1, limits::nodes, "or more placed parts");
        TDF_Label product = instance;
        const bool isInstance = XCAFDoc_ShapeTool::GetReferredShape(instance, product);
        Placement placement{labelName(product), parent};
        if (isInstance) {
            placement.parentFromPart = matrixOf(XCAFDoc_ShapeTool::GetLocation(instance).Transformation());
            (placement.name.empty() ? placement.name : placement.instanceName) = labelName(instance);
        }
        placement.paint = paintOf(instance, paintOf(product, inherited));
        placement.isHidden = !m_colours->IsVisible(instance) || !m_colours->IsVisible(product);
        TDF_LabelSequence components;
        if (!XCAFDoc_ShapeTool::GetComponents(product, components) && !XCAFDoc_ShapeTool::GetShape(product).IsNull()) {
            const auto [known, isNew] = m_partOfTag.try_emplace(product.Tag(), int(m_parts.size()));
            if (isNew)
                m_parts.push_back(product);
            placement.part = known->second;
        }
        if (placement.name.empty())
            placement.name = (placement.part < 0 ? "Assembly " : "Part ") + std::to_string(product.Tag());
        const auto index = int(m_model.placements.size());
        m_model.placements.push_back(placement);
        for (const TDF_Label& component : components)
            place(component, index, placement.paint, depth + 1);
    }

    Model& m_model;
    Handle(TDocStd_Document) m_document;
    Handle(XCAFDoc_ColorTool) m_colours;
    SolidNames m_solidNames;
    std::vector<TDF_Label> m_parts;
    std::map<int, int> m_partOfTag; ///< All products' labels are siblings, so their tags tell them apart.
};

} // namespace
} // namespace oriel::cad

void orielReadCad(const char* file, oriel::cad::Format format, const oriel::Progress& progress,
                  oriel::cad::Model& model) try {
    using namespace oriel::cad;
    Message::DefaultMessenger()->ChangePrinters().Clear();
    // With its handlers, OpenCASCADE gives up only the one shape on which it crashes, and reports that.
    OSD::SetSignal(OSD_SignalMode_SetUnhandled, false);
    const Handle(Message_ProgressIndicator) indicator = new ProgressIndicator(progress);
    Message_ProgressScope stages(indicator->Start(), "", 2);
    Translator translator(model);
    if (format == Format::Step)
        translator.readStep(file, stages.Next());
    else
        translator.readIges(file, stages.Next());
    translator.collect(stages.Next());
} catch (const Standard_Failure& failure) {
    throw oriel::Error(std::string("OpenCASCADE could not read it (") + failure.DynamicType()->Name() + " " +
                       failure.GetMessageString() + "); try it in another format");
}
