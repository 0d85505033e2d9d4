#include "core/import/isolation/transfer.h"

#include "core/base/error.h"

#include <cstring>
#include <tuple>

namespace oriel {
namespace {

constexpr size_t alignment = 8;

// Each lists the members of a type that cannot be copied as plain bytes.
auto members(Node& n) {
    return std::tie(n.name, n.parent, n.parentFromNode, n.meshes, n.finish, n.rest, n.skin, n.morphWeights);
}
auto members(MorphTarget& t) {
    return std::tie(t.positions, t.normals);
}
auto members(Mesh& m) {
    return std::tie(m.primitive, m.material, m.origin, m.positions, m.normals, m.tangents, m.uvs[0], m.uvs[1],
                    m.colours, m.joints, m.weights, m.morphTargets, m.indices, m.runs);
}
auto members(Image& i) {
    return std::tie(i.size, i.pixels);
}
auto members(StoredCamera& c) {
    return std::tie(c.name, c.node, c.nodeFromCamera, c.verticalAngle, c.halfHeight, c.aspect);
}
auto members(Channel& c) {
    return std::tie(c.node, c.property, c.interpolation, c.times, c.values);
}
auto members(Animation& a) {
    return std::tie(a.name, a.duration, a.channels);
}
auto members(Scene& s) {
    return std::tie(s.name, s.nodes, s.meshes, s.materials, s.images, s.cameras, s.lights, s.skins, s.animations,
                    s.upAxis, s.metresPerUnit, s.statesUnits, s.isOpenAir, s.warnings, s.missingTextures, s.sideFiles);
}

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;
template <class T>
concept Composite = requires(T& value) {
    members(value);
};
template <class T>
concept Growable = requires(T& value) {
    value.resize(0);
};

class SceneWriter {
public:
    explicit SceneWriter(const std::function<void(std::string_view)>& append) : m_append(append) {}

    void pass(Plain auto value) { append(&value, sizeof value); }
    void pass(Composite auto& value) {
        std::apply([this](auto&... each) { (pass(each), ...); }, members(value));
    }
    void pass(Growable auto& list) {
        pass(list.size());
        for (auto& entry : list)
            pass(entry);
    }
    template <class T>
    void pass(std::shared_ptr<const T>& pointer) {
        T copy = *std::exchange(pointer, nullptr);
        pass(copy);
    }
    template <class T>
    void pass(Array<T>& array) {
        pass(array.size());
        append("\0\0\0\0\0\0\0", -m_length % alignment);
        append(array.data(), array.size() * sizeof(T));
        array = {};
    }

private:
    void append(const void* start, size_t length) {
        m_length += length;
        m_append({static_cast<const char*>(start), length});
    }

    const std::function<void(std::string_view)>& m_append;
    size_t m_length = 0;
};

class SceneReader {
public:
    explicit SceneReader(const Bytes& bytes) : m_bytes(bytes) {}

    void pass(Plain auto& value) { std::memcpy(&value, take(sizeof value), sizeof value); }
    void pass(Composite auto& value) {
        std::apply([this](auto&... each) { (pass(each), ...); }, members(value));
    }
    void pass(Growable auto& list) {
        list.resize(count());
        for (auto& entry : list)
            pass(entry);
    }
    template <class T>
    void pass(std::shared_ptr<const T>& pointer) {
        const auto value = std::make_shared<T>();
        pass(*value);
        pointer = value;
    }
    template <class T>
    void pass(Array<T>& array) {
        const size_t size = count();
        take(-m_offset % alignment);
        array = {{reinterpret_cast<const T*>(take(size * sizeof(T))), size}, m_bytes.owner};
    }

private:
    const char* take(size_t length) {
        if (length > m_bytes.view.size() - m_offset)
            throw Error("its reader handed back a damaged scene");
        return m_bytes.view.data() + std::exchange(m_offset, m_offset + length);
    }

    size_t count() {
        size_t size = 0;
        pass(size);
        m_offset = size_t(take(size) - m_bytes.view.data()); // Each entry takes at least a byte.
        return size;
    }

    const Bytes& m_bytes;
    size_t m_offset = 0;
};

} // namespace

void writeScene(Scene scene, const std::function<void(std::string_view)>& append) {
    SceneWriter(append).pass(scene);
}

Scene sceneFrom(const Bytes& bytes) {
    Scene scene;
    SceneReader(bytes).pass(scene);
    return scene;
}

} // namespace oriel
