#include "ui/inspector/part_page.h"

#include "core/scene/marks/measuring.h"
#include "core/scene/query/likeness.h"
#include "ui/common/widgets.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QRegularExpression>
#include <QTreeWidget>

namespace oriel {

namespace {

/// A transform is stored as it acts before those of the nodes above; once a model has been levelled or scaled, that
/// is not along the world's axes or in its lengths.
void lendInWorldTerms(NodeTransform& own, const Stage& stage, NodeId part, const FieldForm::Use& use) {
    const int parent = stage.scenes()[part.model]->nodes[part.node].parent;
    const glm::dmat4 above = parent < 0 ? glm::dmat4(1) : stage.movedFromPosed({part.model, uint32_t(parent)});
    if (glm::dmat3(above) == glm::dmat3(1))
        return use(own.fields());
    const std::optional<glm::dvec3> pivot = own.pivot;
    const glm::dvec3 centre = pivot.value_or(stage.posed(part.model).branchBounds()[part.node].centre());
    const glm::dvec3 placedCentre = transformed(above, centre);
    NodeTransform inWorld =
        own == NodeTransform{own.node}
            ? own
            : NodeTransform::of(own.node, above * own.matrix(centre) * glm::inverse(above), placedCentre);
    inWorld.move = glm::round(inWorld.move * 1e9) / 1e9 + 0.0;
    const NodeTransform before = inWorld;
    use(inWorld.fields());
    if (inWorld == before)
        return;
    own = inWorld == NodeTransform{own.node}
              ? inWorld
              : NodeTransform::of(own.node, glm::inverse(above) * inWorld.matrix(placedCentre) * above, centre);
    own.pivot = pivot;
}

} // namespace

PartPage::PartPage(ViewportHub& hub)
    : InspectorPage(hub), m_name(headingLabel({})), m_facts(plainLabel({}, true)), m_materials(new QComboBox),
      m_sharing(plainLabel({}, true)), m_properties(new QTreeWidget) {
    m_name->setObjectName("partName");
    m_facts->setObjectName("partFacts");
    m_facts->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_sharing->setForegroundRole(QPalette::PlaceholderText);
    m_materials->setObjectName("materials");
    m_materials->setAccessibleName(tr("Material"));
    m_materials->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_materials, &QComboBox::activated, this, [this](int index) {
        if (shown() && size_t(index) < m_listedMaterials.size())
            m_hub.document.select(m_hub.document.selection(), m_listedMaterials[size_t(index)]);
    });
    m_properties->setObjectName("properties");
    m_properties->setAccessibleName(tr("Properties"));
    m_properties->setColumnCount(2);
    m_properties->setHeaderHidden(true);
    m_properties->setRootIsDecorated(false);
    m_properties->setAlternatingRowColors(true);
    m_properties->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_properties->setTextElideMode(Qt::ElideMiddle);
    addGroup({}, {m_name, m_facts});
    m_materialGroup = addGroup(tr("Material"), {m_materials, m_sharing, materialForm()});
    m_transformGroup = addGroup(tr("Transform"), {transformForm()});
    m_propertyGroup = addGroup(tr("Properties"), {m_properties});
}

FieldForm* PartPage::materialForm() {
    FieldForm::Source source = sourceOf([this](Workspace& workspace, const FieldForm::Use& use) {
        const std::optional<MaterialId> id = m_hub.document.selectedMaterial();
        if (!id)
            return use({});
        const Scenes& scenes = m_hub.document.scenes();
        std::vector<MaterialEdit>& edits = workspace.staging.materials;
        const auto found = std::ranges::find_if(edits.rbegin(), edits.rend(), [&](const MaterialEdit& each) {
            return std::ranges::count(findMaterials(scenes, each.material), *id) > 0;
        });
        MaterialEdit& edit =
            found == edits.rend() ? edits.emplace_back(MaterialEdit{materialReference(scenes, *id)}) : *found;
        Fields fields = edit.fields();
        for (Field& field : fields)
            if (field.member == &edit.showsTexture &&
                scenes[id->model]->materials[id->material].texture(TextureSlot::BaseColour).image < 0)
                field.condition.holds = [] { return false; };
        use(fields);
        std::erase_if(edits, [](const MaterialEdit& each) { return each == MaterialEdit{each.material}; });
    });
    source.usual = [](const FieldForm::Use& use) { use(MaterialEdit().fields()); };
    source.inForce = [this](const FieldForm::Use& use) {
        if (const std::optional<MaterialId> id = m_hub.document.selectedMaterial()) {
            const Stage& stage = *m_hub.document.stage();
            use(MaterialEdit::describing(stage.material(*id), *stage.scenes()[id->model]).fields());
        }
    };
    return form(source);
}

FieldForm* PartPage::transformForm() {
    FieldForm::Source source = sourceOf([this](Workspace& workspace, const FieldForm::Use& use) {
        const Selection& selection = m_hub.document.selection();
        if (selection.size() != 1)
            return use({});
        const NodeId part = *selection.begin();
        std::vector<NodeTransform>& transforms = workspace.staging.transforms;
        PartFinder parts(m_hub.document.scenes());
        const auto found = std::ranges::find_if(
            transforms, [&](const NodeTransform& each) { return parts.find(each.node) == std::vector{part}; });
        NodeTransform& own =
            found == transforms.end() ? transforms.emplace_back(NodeTransform{parts.referenceTo(part)}) : *found;
        lendInWorldTerms(own, *m_hub.document.stage(), part, use);
        std::erase_if(transforms, [](const NodeTransform& each) { return each == NodeTransform{each.node}; });
    });
    source.usual = [](const FieldForm::Use& use) { use(NodeTransform().fields()); };
    return form(source);
}

QString PartPage::factsOf(const Stage& selected) const {
    const MeasureFormat format(m_hub.document.workspace().markStyle, *shown()->frame.stage);
    const glm::dvec3 size = glm::abs(selected.exactBounds().size() * worldFromLevel(selected.upAxis()));
    size_t triangles = 0;
    size_t points = 0;
    for (const Instance& instance : selected.instances())
        if (instance.mesh->primitive != Primitive::Lines)
            (instance.mesh->primitive == Primitive::Points ? points : triangles) += instance.mesh->primitiveCount();
    return tr("%1 wide, %2 deep, %3 high")
               .arg(qt(format.length(size.x)), qt(format.length(size.z)), qt(format.length(size.y))) +
           "\n" +
           (points > triangles ? tr("%1 points") : tr("%1 triangles"))
               .arg(QLocale().toString(qulonglong(std::max(points, triangles))));
}

void PartPage::listMaterials(const Stage* selected) {
    std::set<MaterialId> materials;
    for (const Instance& instance : selected ? std::span(selected->instances()) : std::span<const Instance>())
        materials.insert({instance.node.model, instance.materialIndex});
    const std::optional<MaterialId> chosen = m_hub.document.selectedMaterial();
    if (chosen)
        materials.insert(*chosen);
    m_listedMaterials.assign(materials.begin(), materials.end());
    QStringList names;
    for (const MaterialId id : materials)
        names.append(qt(m_hub.document.stage()->material(id).name));
    if (m_materials->property("names") != names) {
        m_materials->clear();
        m_materials->addItems(names);
        m_materials->setProperty("names", names);
    }
    m_materialGroup->setVisible(chosen.has_value());
    if (!chosen)
        return;
    m_materials->setCurrentIndex(int(std::ranges::find(m_listedMaterials, *chosen) - m_listedMaterials.begin()));
    const size_t sharing = shown() ? partsWithMaterial(*shown()->frame.stage, *chosen).size() : 0;
    const bool isCovered =
        selected && m_hub.document.stage()->material(*chosen).roughness > 0 &&
        std::ranges::all_of(selected->instances(), [](const Instance& each) { return each.reflector >= 0; });
    m_sharing->setText(isCovered
                           ? tr("The whole part is a mirror or solid glass. Edit > Use Own Materials shows this one.")
                           : tr("Changes reach all %1 parts that have it.").arg(sharing));
    m_sharing->setVisible(isCovered || sharing > 1);
}

void PartPage::listProperties() {
    const Selection& selection = m_hub.document.selection();
    const auto scene = selection.size() == 1 ? m_hub.document.scenes()[selection.begin()->model] : nullptr;
    if (m_described.first.lock() != scene || m_described.second != selection) {
        m_described = {scene, selection};
        m_properties->clear();
        // What is clicked is often a nameless piece of the element that has them.
        uint32_t node = scene ? selection.begin()->node : 0;
        while (node > 0 && scene->nodes[node].properties.empty() && scene->nodes[node].category.empty())
            node = uint32_t(scene->nodes[node].parent);
        std::vector<Property> properties = scene ? scene->nodes[node].properties : std::vector<Property>();
        if (scene && !scene->nodes[node].category.empty())
            properties.insert(properties.begin(), {{tr("Class").toStdString(), scene->nodes[node].category},
                                                   {tr("Id").toStdString(), scene->nodes[node].id}});
        for (const auto& [name, value] : properties) {
            auto* item = new QTreeWidgetItem(m_properties, {qt(withoutControls(name)), qt(withoutControls(value))});
            for (int column = 0; column < 2; ++column)
                item->setToolTip(column, "<p>" + item->text(column).toHtmlEscaped() + "</p>");
        }
        m_properties->setFixedHeight(
            std::min(m_properties->topLevelItemCount(), 16) * std::max(m_properties->sizeHintForRow(0), 0) + 6);
    }
    m_propertyGroup->setVisible(m_properties->topLevelItemCount() > 0);
}

void PartPage::refresh() {
    const Selection& selection = m_hub.document.selection();
    const std::shared_ptr<const Stage> selected = shown() ? m_hub.document.selectionIn(shown()->frame.stage) : nullptr;
    if (selection.empty()) {
        m_name->setText(tr("Nothing is selected"));
        m_facts->setText(tr("Click a surface to see its part's size, and to change its material. Ctrl or Shift and a "
                            "click selects more."));
    } else {
        // Long names have no spaces to break at.
        const QString name = qt(displayName(m_hub.document.scenes(), *selection.begin()))
                                 .replace(QRegularExpression("([_/:.]|[^ _/:.]{20})"), "\\1\u200b");
        m_name->setText(selection.size() == 1 ? name : tr("%1 parts").arg(selection.size()));
        m_facts->setText(selected ? factsOf(*selected) : tr("Not on show."));
    }
    listMaterials(selected.get());
    listProperties();
    m_transformGroup->setVisible(selection.size() == 1);
    InspectorPage::refresh();
}

} // namespace oriel
