#include "core/base/text.h"
#include "core/import/formats/collada/fittings.h"
#include "core/import/formats/collada/motion.h"
#include "core/import/formats/readers.h"
#include "core/import/limits.h"
#include "core/import/survey.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel {
namespace collada {
namespace {

class SceneReader {
public:
    SceneReader(std::string_view text, const Package* package, SceneBuilder& builder)
        : m_document(text), m_builder(builder), m_scene(builder.scene), m_shapes(m_document, package, builder),
          m_motion(m_document) {}

    void read() {
        const Xml root = m_document.root();
        Xml top =
            m_document.find(attributeOf(root.child("scene").child("instance_visual_scene"), "url"), "visual_scene");
        if (!top)
            top = root.child("library_visual_scenes").child("visual_scene");
        if (!top)
            throw Error(attributeOf(root, "version").starts_with("1.3")
                            ? "it is Collada 1.3, and Oriel reads 1.4 and 1.5"
                            : "it has no <visual_scene>, so it places nothing");
        countBranch(top, 0);
        readUnit(root.child("asset").child("unit"));
        const std::string_view up = trimmed(root.child("asset").child_value("up_axis"));
        m_scene.upAxis = up == "Z_UP" ? UpAxis::Z : UpAxis::Y;
        if (up == "X_UP") // Oriel has no such axis, so it turns x into y.
            m_scene.nodes[0].parentFromNode = glm::dmat3(0, 1, 0, -1, 0, 0, 0, 0, 1);
        for (const Xml child : childrenOf(top))
            addBranch(child, 0, glm::dmat4(1));
        addSkins();
        m_scene.animations = m_motion.animations(m_placements, m_shapes);
        if (up.empty())
            assumeUpOfSurvey(m_scene, m_whereabouts);
        if (const Texts omissions = m_document.leftOut(); !omissions.empty())
            m_builder.warn("left out: " + joined(omissions, "; "));
    }

private:
    void readUnit(Xml unit) {
        const auto stated = parseNumber(replaced(unit.attribute("meter").as_string("1"), ",", "."));
        m_scene.statesUnits = stated && *stated > 0 && *stated < 1e18;
        // Many programs write a float with more digits than it has.
        m_scene.metresPerUnit = m_scene.statesUnits ? parseNumber(formatNumber(*stated, 7)).value_or(1) : 1;
    }

    /// Its own, and then those that it instances.
    std::vector<Xml> childrenOf(Xml node) {
        std::vector<Xml> children;
        for (const Xml child : node.children("node"))
            children.push_back(child);
        for (const Xml instance : node.children("instance_node")) {
            const Xml scene = m_document.find(attributeOf(instance, "url"), "visual_scene");
            const bool isScene = scene && !m_document.find(attributeOf(instance, "url"), "node");
            if (const Xml child = isScene ? scene : m_document.instanced(instance, "node"))
                children.push_back(child);
        }
        return children;
    }

    /// Instances of instances can ask for any number of nodes in a few lines, so they are counted before they are made.
    size_t countBranch(Xml node, size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of nodes");
        const auto [known, isNew] = m_branchSizes.try_emplace(node, 0);
        if (!isNew && known->second == 0)
            throw Error("its node " + inQuotes(attributeOf(node, "id")) + " holds an instance of itself");
        if (isNew) {
            size_t count = 1;
            for (const Xml child : childrenOf(node))
                count += countBranch(child, depth + 1);
            limits::check(count, limits::nodes, "or more nodes");
            known->second = count;
        }
        return known->second;
    }

    void addBranch(Xml element, uint32_t parent, const glm::dmat4& worldFromParent, size_t depth = 1) {
        limits::check(depth, limits::nesting, "or more levels of nodes");
        std::string name(attributeOf(element, "name"));
        if (name.empty()) // Stored scenes know such a part by the name that Assimp gave it.
            name = "$ColladaAutoName$_" + std::to_string(m_unnamed++);
        glm::dmat4 place = productOf(stepsOf(element));
        const glm::dmat4 worldFromNode = worldFromParent * place;
        if (const glm::dvec3 anchor = m_motion.anchorOf(element); anchor != glm::dvec3(0)) {
            parent = m_builder.addNode(name + " (origin)", parent, glm::translate(glm::dmat4(1), anchor));
            place[3] -= glm::dvec4(anchor, 0);
        }
        const uint32_t index = m_builder.addNode(name, parent, place);
        m_placements[element].push_back(index);
        const Shape& shape = m_shapes.of(element);
        Node& node = m_scene.nodes[index];
        node.rest = poseOf(place);
        node.meshes = shape.meshes;
        node.morphWeights = shape.morphWeights;
        node.startsHidden = isOff(extraOf(element, "visibility")) || isOff(extraOf(element, "visible"));
        node.properties = propertiesOf(element);
        for (const glm::dvec3& origin : shape.origins)
            m_whereabouts.add(transformed(worldFromNode, origin));
        for (const char* key : {"sid", "id", "name"})
            m_nodesByWord[key].try_emplace(attributeOf(element, key), element);
        addFittings(element, index);
        for (const Xml child : childrenOf(element))
            addBranch(child, index, worldFromNode, depth + 1);
    }

    void addFittings(Xml element, uint32_t node) {
        for (const Xml instance : element.children("instance_camera"))
            if (auto camera = cameraOf(m_document.instanced(instance, "camera"))) {
                camera->name = m_scene.nodes[node].name;
                camera->node = node;
                m_scene.cameras.push_back(*camera);
            }
        for (const Xml instance : element.children("instance_light"))
            if (auto light = lightOf(m_document.instanced(instance, "light"))) {
                light->node = node;
                m_scene.lights.push_back(*light);
            }
    }

    /// A sid need only be unique within a skeleton. Programs also name joints by id or by name.
    Xml jointOf(const Shape::Bone& bone) {
        const auto isIt = [&](Xml each) {
            return m_placements.contains(each) && attributeOf(each, "sid") == bone.name;
        };
        for (const Xml skeleton : bone.instance.children("skeleton")) {
            const Xml top = m_document.find(skeleton.child_value(), "node");
            if (const Xml joint = isIt(top) ? top : top.find_node(isIt))
                return joint;
        }
        for (const char* key : {"sid", "id", "name"})
            if (const auto joint = m_nodesByWord[key].find(bone.name); joint != m_nodesByWord[key].end())
                return joint->second;
        m_document.leaveOut("joints that are not in the scene");
        return {};
    }

    void addSkins() {
        for (const auto& [element, places] : m_placements) {
            const std::vector<Shape::Bone>& bones = m_shapes.of(element).bones;
            std::vector<Skin> skins(bones.empty() ? 0 : places.size(), Skin(bones.size()));
            size_t bound = 0; // The bone of the bound shape, which comes last in each controller.
            for (size_t bone = bones.size(); bone-- > 0;) {
                bound = bones[bone].name.empty() ? bone : bound;
                const Xml joint = bone == bound ? Xml() : jointOf(bones[bone]);
                const std::vector<uint32_t>& joints = joint ? m_placements.at(joint) : places;
                // Where a whole figure is instanced, each copy of its skin follows its own copy of the joint.
                for (size_t copy = 0; copy < places.size(); ++copy)
                    skins[copy][bone] = {joints[joints.size() == places.size() ? copy : 0],
                                         bones[joint ? bone : bound].jointFromMesh};
            }
            for (size_t copy = 0; copy < skins.size(); ++copy) {
                m_scene.nodes[places[copy]].skin = int(m_scene.skins.size());
                m_scene.skins.push_back(std::move(skins[copy]));
            }
        }
    }

    Document m_document;
    SceneBuilder& m_builder;
    Scene& m_scene;
    Shapes m_shapes;
    Motion m_motion;
    Placements m_placements;
    std::map<Xml, size_t> m_branchSizes;                                       ///< 0 while a branch is being counted.
    std::map<std::string_view, std::map<std::string_view, Xml>> m_nodesByWord; ///< By attribute, and by its value.
    Box m_whereabouts;                                                         ///< Around a point near each mesh.
    size_t m_unnamed = 0;
};

} // namespace
} // namespace collada

bool holdsCollada(const Bytes& bytes) {
    if (collada::Package::isOne(bytes.view))
        return !collada::Package(bytes).documents().empty();
    return bytes.view.substr(0, 1024).find("<COLLADA") != std::string_view::npos;
}

void readCollada(Bytes bytes, SceneBuilder& builder) {
    if (!collada::Package::isOne(bytes.view))
        return collada::SceneReader(bytes.view, nullptr, builder).read();
    const collada::Package package(std::move(bytes));
    const Texts& documents = package.documents();
    if (documents.empty())
        throw Error("it is a ZIP archive with no Collada document in it");
    if (documents.size() > 1)
        builder.warn("of its " + std::to_string(documents.size()) + " Collada documents, only " +
                     inQuotes(documents[0]) + " is shown");
    collada::SceneReader(package.read(documents[0]), &package, builder).read();
}

} // namespace oriel
