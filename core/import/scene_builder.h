#pragma once

#include "core/base/file_bytes.h"
#include "core/import/geometry/mesh_data.h"
#include "core/import/images.h"
#include "core/import/import.h"
#include "core/import/side_files.h"
#include "core/import/viewing/glimpse.h"

#include <chrono>
#include <map>
#include <set>

namespace oriel {

/// What every reader fills in. Readers throw Error with the cause alone; the file's name is added later.
class SceneBuilder {
public:
    SceneBuilder(const std::filesystem::path& model, const ImportOptions& options);

    const std::filesystem::path file;
    SideFiles sideFiles;
    /// Starts with its root node. Meshes and images join it through the members below.
    Scene scene;
    OnGlimpse onGlimpse;

    /// `share` is that of the reader's own work.
    void progress(double share) const { report(m_progress, 0.7 * share); }
    void warn(const std::string& warning);
    /// The vertices so far of a mesh that may be huge. Every few seconds, they make a glimpse.
    void offerGlimpse(const MeshData& mesh, UpAxis upAxis);

    uint32_t addNode(std::string name, uint32_t parent = 0, const glm::dmat4& parentFromNode = glm::dmat4(1));
    uint32_t addMaterial(const Material& material);
    uint32_t addMesh(MeshData mesh);
    /// Gives a node a mesh of its own, in a plain material that suits it.
    void addPlainMesh(uint32_t node, MeshData mesh);

    /// These give an index for a TextureUse. Pictures that cannot be found or decoded become warnings.
    int addImageFile(const std::string& name, const std::filesystem::path& base);
    int addImageBytes(const std::string& name, Bytes encoded);
    int addImage(Image image);
    /// For formats that do not say whether a texture's alpha counts: it cuts holes if it has any.
    void maskIfTransparent(uint32_t material) { m_perhapsMasked.push_back(material); }
    /// For a bump map in the place of the normal map: it stays only if it holds normals.
    void doubtNormalMap(uint32_t material) { m_bumped.push_back(material); }
    /// The texture that gives a material's opacity: by its alpha if it has one, or else by its grey.
    void setOpacityImage(uint32_t material, int image) { m_opacityImages[material] = image; }

    /// Decodes, repairs and validates. Throws Error when there is nothing to see.
    Scene finish();

private:
    struct PendingImage {
        std::string name;
        Bytes encoded;
        Image decoded = {};
        std::string failure = {};
        std::set<LinearAs> meanings = {}; ///< That its uses give it.
        bool isNormals = false;
        Image asData = {}; ///< Of a linear picture that is also used as colour.

        void decode(const Progress& progress);
    };

    void noteImageUses();
    void keepImages();
    void mergeOpacity(Material& material, int opacity, std::map<std::pair<int, int>, int>& merged);
    void dropUnusedImages();
    void warnOfLostImages();
    void keepMeshes(const std::vector<FinishedMesh>& meshes);
    void repairInvisibility();
    void nameMaterialsApart();

    Progress m_progress;
    std::chrono::steady_clock::time_point m_nextGlimpse =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
    std::vector<MeshData> m_meshes;
    std::vector<PendingImage> m_images;
    std::map<std::filesystem::path, int> m_imageOfFile;
    std::set<std::string> m_missingNames;
    Texts m_imageFaults;
    std::vector<uint32_t> m_perhapsMasked;
    std::vector<uint32_t> m_bumped;
    std::map<uint32_t, int> m_opacityImages;
    std::map<bool, uint32_t> m_plainMaterials; ///< By whether they show vertex colours.
};

} // namespace oriel
