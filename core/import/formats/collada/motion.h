#pragma once

#include "core/import/formats/collada/curve.h"
#include "core/import/formats/collada/shapes.h"
#include "core/import/formats/collada/transforms.h"

namespace oriel::collada {

/// Where each <node> is in the scene; more than once if it is instanced.
using Placements = std::map<Xml, std::vector<uint32_t>>;

/// A document's animations. Collada animates single numbers of any transform, so whole poses are sampled from them.
class Motion {
public:
    explicit Motion(Document& document);

    /// Keys are floats, so a node that moves at survey coordinates does so from this point. It is zero for others.
    glm::dvec3 anchorOf(Xml node) const;
    std::vector<Animation> animations(const Placements& placements, Shapes& shapes) const;

private:
    struct Track {
        Xml target;       ///< A transform, or a <morph>.
        size_t first = 0; ///< The first of the target's numbers that it sets.
        Curve curve;
    };
    using Tracks = std::vector<const Track*>;

    struct Clip {
        std::string name;
        Tracks tracks;
        float start = 0;
        float end = INFINITY;
    };

    void addTrack(Xml channel);
    Tracks tracksWithin(Xml animation) const;
    std::vector<Clip> statedClips() const;
    std::vector<Clip> impliedClips() const;
    static std::vector<float> sampleTimes(const Clip& clip, const Tracks& tracks);
    static glm::dmat4 placeAt(std::vector<Step>& steps, const Tracks& tracks, float time);
    std::vector<Channel> poseChannels(Xml node, const Clip& clip, const Tracks& tracks) const;
    static Channel weightChannel(const Shape& shape, const Clip& clip, const Tracks& tracks);

    Document& m_document;
    std::map<Xml, Track> m_tracks; ///< By <channel>.
    std::map<Xml, Tracks> m_tracksOfNode;
};

} // namespace oriel::collada
