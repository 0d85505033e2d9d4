#include "core/import/formats/ifc/tree.h"

#include "core/base/text.h"
#include "core/import/formats/ifc/classes.h"
#include "core/import/limits.h"

namespace oriel::ifc {
namespace {

class TreeBuilder {
public:
    TreeBuilder(Catalogue catalogue, const StepFile& file, const Relations& relations, SceneBuilder& builder)
        : m_products(std::move(catalogue.products)), m_relations(relations), m_builder(builder),
          m_children(m_products.size()), m_isAdded(m_products.size()) {
        std::map<Paint, uint32_t> materials;
        for (Form& form : catalogue.forms) {
            m_meshesOfForm.emplace_back();
            for (auto& [paint, mesh] : form.meshes) {
                if (!materials.contains(paint))
                    materials[paint] = builder.addMaterial(materialOf(paint, file));
                mesh.material = materials[paint];
                m_meshesOfForm.back().push_back(builder.addMesh(std::move(mesh)));
            }
        }
    }

    void run() {
        findFloorLevels();
        findDatum();
        std::vector<size_t> tops;
        for (size_t index = 0; index < m_products.size(); ++index) {
            const std::optional<size_t> parent = parentOf(m_products[index].entity);
            (parent ? m_children[*parent] : tops).push_back(index);
        }
        addBranches(tops, 0, glm::dmat4(1), 0);
        for (size_t index = 0; index < m_products.size(); ++index) // Those that are said to contain each other.
            addBranch(index, 0, glm::dmat4(1), 0);
        std::ranges::stable_sort(m_builder.scene.building.storeys, {}, &Storey::floorLevel);
    }

private:
    /// A storey's placement is its floor, unless an exporter has left all at one level and given only elevations.
    void findFloorLevels() {
        std::set<double> placed;
        for (size_t index = 0; index < m_products.size(); ++index)
            if (m_products[index].entity.is("IFCBUILDINGSTOREY"))
                placed.insert(m_floorLevels[index] = m_products[index].worldFromProduct[3].z);
        if (placed.size() > 1)
            return;
        for (auto& [index, level] : m_floorLevels) {
            const Value storey = m_products[index].entity;
            const std::optional<size_t> building = parentOf(storey);
            const double base = building ? m_products[*building].worldFromProduct[3].z : 0;
            if (storey[9].isNumber() && level == base)
                level += storey[9].number();
        }
    }

    /// From the storey whose elevation is nearest to 0, since exporters disagree on what the building's placement is.
    void findDatum() {
        double nearest = HUGE_VAL;
        for (const auto& [index, level] : m_floorLevels) {
            const Value given = m_products[index].entity[9];
            const double elevation = given.isNumber() ? given.number() : level;
            if (std::abs(elevation) < nearest) {
                nearest = std::abs(elevation);
                m_builder.scene.building.datum = level - elevation;
            }
        }
    }

    /// Spaces are passed over, as their furniture would be hidden with them.
    std::optional<size_t> parentOf(Value entity) const {
        for (int step = 0; step < 16 && entity; ++step) {
            Value parent;
            for (const Links* links :
                 {&m_relations.wholeOfPart, &m_relations.containerOfElement, &m_relations.hostOfFeature})
                parent = parent ? parent : links->first(entity);
            entity = parent;
            const auto found = std::ranges::lower_bound(m_products, entity.id(), {},
                                                        [](const Product& product) { return product.entity.id(); });
            if (found != m_products.end() && found->entity.id() == entity.id() && !isSpace(entity))
                return size_t(found - m_products.begin());
        }
        return std::nullopt;
    }

    void addBranches(std::vector<size_t> products, uint32_t parent, const glm::dmat4& worldFromParent, size_t depth) {
        std::ranges::stable_sort(products, {}, [this](size_t index) {
            const auto level = m_floorLevels.find(index);
            return level == m_floorLevels.end() ? HUGE_VAL : level->second;
        });
        for (const size_t index : products)
            addBranch(index, parent, worldFromParent, depth);
    }

    void addBranch(size_t index, uint32_t parent, const glm::dmat4& worldFromParent, size_t depth) {
        Product& product = m_products[index];
        const bool isStorey = m_floorLevels.contains(index);
        const bool isDrawingAid =
            product.entity.is("IFCANNOTATION", "IFCGRID") || product.entity.type().starts_with("IFCSTRUCTURAL");
        if (m_isAdded[index] || (isDrawingAid && product.instances.empty() && m_children[index].empty()))
            return;
        m_isAdded[index] = true;
        limits::check(depth, limits::nesting, "levels of nesting");
        const std::vector<Instance>& instances = product.instances;
        glm::dmat4 worldFromNode = instances.empty() ? worldFromParent : product.worldFromProduct;
        const bool isOneInstance = instances.size() == 1 && m_children[index].empty();
        if (isOneInstance)
            worldFromNode *= instances[0].productFromForm;
        const uint32_t node = m_builder.addNode(
            nameOf(product), parent, instances.empty() ? glm::dmat4(1) : glm::inverse(worldFromParent) * worldFromNode);
        Scene& scene = m_builder.scene;
        for (const Instance& instance : instances) {
            const bool isOwn = isOneInstance || instance.productFromForm == glm::dmat4(1);
            const uint32_t holder = isOwn ? node : m_builder.addNode("", node, instance.productFromForm);
            std::ranges::copy(m_meshesOfForm[instance.form], std::back_inserter(scene.nodes[holder].meshes));
        }
        scene.nodes[node].id = withoutControls(product.entity[0].text());
        scene.nodes[node].category = product.category;
        scene.nodes[node].properties = std::move(product.properties);
        scene.nodes[node].startsHidden = isSpace(product.entity);
        if (isStorey)
            scene.building.storeys.push_back({node, m_floorLevels[index]});
        if (product.room)
            scene.building.rooms.push_back(
                {node, scene.nodes[node].name, product.room->area, product.room->standpoint});
        for (const DoorSwing& swing : product.swings)
            scene.building.doorSwings.emplace_back(swing).node = node;
        addBranches(m_children[index], node, worldFromNode, depth + 1);
    }

    std::vector<Product> m_products;
    const Relations& m_relations;
    SceneBuilder& m_builder;
    std::vector<std::vector<uint32_t>> m_meshesOfForm;
    // By the index of a product.
    std::vector<std::vector<size_t>> m_children;
    std::vector<bool> m_isAdded;
    std::map<size_t, double> m_floorLevels;
};

} // namespace

std::string nameOf(const Product& product) {
    const Value& entity = product.entity;
    std::string name(trimmed(entity[2].text()));
    // A space's name is usually its number, and its long name says what it is for.
    if (isSpace(entity) || (name.empty() && entity.is("IFCSITE", "IFCBUILDING", "IFCBUILDINGSTOREY")))
        if (const std::string longName = entity[7].text(); longName != name)
            name = std::string(trimmed(name + " " + longName));
    if (name.empty())
        name = product.category.substr(product.category.starts_with("Ifc") ? 3 : 0);
    return withoutControls(name);
}

void addProducts(Catalogue catalogue, const StepFile& file, const Relations& relations, SceneBuilder& builder) {
    TreeBuilder(std::move(catalogue), file, relations, builder).run();
}

} // namespace oriel::ifc
