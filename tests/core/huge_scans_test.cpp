#include "core/import/viewing/clustering.h"
#include "core/import/viewing/scan_cache.h"
#include "core/raster/detail/cluster_choice.h"
#include "core/raster/headless_rasteriser.h"
#include "core/view/overrides.h"
#include "tests/support/sandbox.h"

#include <fstream>
#include <random>
#include <thread>

namespace oriel::test {

class HugeScans : public Sandbox {
protected:
    /// The unit ball in two meshes, which meet at its equator.
    static std::shared_ptr<const Scene> ball(Primitive primitive = Primitive::Triangles) {
        constexpr uint32_t rings = 100;
        constexpr uint32_t sides = 400;
        Scene scene{
            .name = "ball", .nodes = {{.name = "ball", .meshes = {0, 1}}}, .materials = {{.doubleSided = true}}};
        for (const double up : {1.0, -1.0}) {
            std::vector<glm::vec3> positions;
            std::vector<uint32_t> indices;
            for (uint32_t vertex = 0; vertex < (rings + 1) * sides; ++vertex) {
                const uint32_t ring = vertex / sides;
                const double height = glm::half_pi<double>() * ring / rings;
                const double turn = glm::two_pi<double>() * (vertex % sides) / sides;
                const double radius = ring == rings ? 0 : std::cos(height);
                positions.emplace_back(radius * std::cos(turn), up * std::sin(height), radius * std::sin(turn));
                const uint32_t next = ring * sides + (vertex + 1) % sides;
                if (ring < rings && primitive == Primitive::Triangles)
                    indices.insert(indices.end(), {vertex, up > 0 ? next + sides : next, up > 0 ? next : next + sides,
                                                   vertex, vertex + sides, next + sides});
                if (ring < rings && primitive == Primitive::Triangles && up < 0)
                    std::swap(indices.back(), indices[indices.size() - 2]);
            }
            Mesh mesh{.primitive = primitive, .positions = std::move(positions), .indices = std::move(indices)};
            mesh.normals = mesh.positions;
            mesh.buildRuns();
            scene.meshes.push_back(std::make_shared<const Mesh>(mesh));
        }
        scene.clusterTrees = clusterTreesOf(scene, {}, 1);
        return std::make_shared<const Scene>(scene);
    }

    static Frame frameOf(const std::shared_ptr<const Scene>& scene, const Assignments& flags, glm::ivec2 size) {
        const auto stage = std::make_shared<const Stage>(Scenes{scene});
        Shot shot;
        Overrides(flags).applyTo(shot, *stage);
        return makeFrame(stage, shot.view, shot.look, size);
    }

    static void store(const ScanCache& cache, const std::string& model) {
        write(model, "stands for a scan");
        ASSERT_TRUE(cache.store(*ball(), model, {}, std::filesystem::file_time_type::clock::now()));
        std::this_thread::sleep_for(std::chrono::milliseconds(20)); // Files' times are no finer.
    }
};

TEST_F(HugeScans, AClosedSurfaceStaysClosedAndKeepsItsVolume) {
    const Stage stage(Scenes{ball()});
    std::mt19937 random(3);
    std::uniform_real_distribution<double> between(-1, 1);
    for (int round = 0; round < 6; ++round) {
        const glm::dvec3 eye = 1.1 * glm::normalize(glm::dvec3(between(random), between(random), between(random)));
        const CellAllowance allowance{eye, 0, 0.15 + 0.05 * between(random)};
        using Corner = std::array<float, 3>;
        std::map<std::pair<Corner, Corner>, int> edges;
        std::set<const Mesh*> levels;
        size_t triangles = 0;
        double volume = 0;
        for (const Instance& instance : stage.instances())
            for (const Batch& batch :
                 ClusterChoice(instance, clustersOf(*instance.scene, *instance.mesh).value(), allowance, {})
                     .batches(false)) {
                levels.insert(batch.mesh.get());
                for (const PrimitiveRange& range : batch.chosen)
                    for (size_t triangle = range.first; triangle < range.end(); ++triangle, ++triangles) {
                        const auto at = [&](size_t corner) {
                            return batch.mesh->positions[batch.mesh->vertex(triangle, corner % 3)];
                        };
                        volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
                        for (size_t corner = 0; corner < 3; ++corner)
                            ++edges[{{at(corner).x + 0, at(corner).y + 0, at(corner).z + 0},
                                     {at(corner + 1).x + 0, at(corner + 1).y + 0, at(corner + 1).z + 0}}];
                    }
            }
        for (const auto& [edge, uses] : edges)
            ASSERT_TRUE(uses > 1 || edges.contains({edge.second, edge.first}))
                << "an edge has no triangle on its other side";
        EXPECT_GE(levels.size(), 4);
        EXPECT_LT(triangles, 160'000 / 4);
        EXPECT_NEAR(volume, 4 * glm::pi<double>() / 3, 0.15);
    }
}

TEST_F(HugeScans, EveryProjectionShowsTheBallWhereItsRaysMeetIt) {
    const auto scene = ball();
    HeadlessRasteriser renderer;
    for (const char* projection : {"perspective", "orthographic", "equirectangular", "fisheye"}) {
        const Frame frame =
            frameOf(scene, {{"projection", projection}, {"position", "0.3,0.4,1.5"}, {"target", "0,0,0"}}, {96, 48});
        for (const std::optional<size_t> budget : {std::optional<size_t>(), std::optional<size_t>(3000)}) {
            const Quality quality{
                .samples = 1, .output = Output::Depth, .draftPrimitives = budget, .coarsensScans = true};
            const Tile depths = renderer.draw(frame, middleEye, frame.eyeSize, {{0, 0}, frame.eyeSize}, quality);
            int met = 0;
            for (int pixel = 0; pixel < 96 * 48; ++pixel) {
                const glm::ivec2 place(pixel % 96, pixel / 96);
                const Ray ray = frame.rayAt(glm::dvec2(place) + 0.5);
                const glm::dvec3 along = glm::normalize(ray.direction);
                const double ahead = -glm::dot(ray.origin, along);
                const double miss = glm::length(ray.origin + ahead * along);
                if (!(ahead > 0 && miss < 0.8))
                    continue;
                const glm::dvec3 hit = ray.origin + (ahead - std::sqrt(1 - miss * miss)) * along;
                ASSERT_NEAR(reinterpret_cast<const float*>(depths.row(place.y))[place.x], frame.camera.depthOf(hit),
                            0.08)
                    << projection;
                ++met;
            }
            EXPECT_GT(met, 50) << projection;
        }
    }
}

TEST_F(HugeScans, ATextureThatWrapsAroundKeepsItsSeam) {
    constexpr uint32_t columns = 601;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec2> uvs;
    std::vector<uint32_t> indices;
    for (uint32_t vertex = 0; vertex < 40 * columns; ++vertex) {
        const glm::vec2 uv = uvs.emplace_back(glm::vec2(vertex % columns, vertex / columns) / 600.0F);
        positions.emplace_back(std::cos(glm::two_pi<float>() * uv.x + 1), 6 * uv.y,
                               std::sin(glm::two_pi<float>() * uv.x + 1));
        if (vertex > columns && vertex % columns > 0)
            indices.insert(indices.end(),
                           {vertex, vertex - columns, vertex - 1, vertex - 1, vertex - columns, vertex - columns - 1});
    }
    Mesh tube{.positions = std::move(positions), .uvs = {std::move(uvs)}, .indices = std::move(indices)};
    tube.normals = tube.positions;
    tube.buildRuns();
    const auto trees =
        clusterTreesOf({.nodes = {{.meshes = {0}}}, .meshes = {std::make_shared<const Mesh>(tube)}}, {}, 1);
    ASSERT_GE(trees.at(0)->members.at(0).levels.size(), 2);
    for (const ClusteredMesh::Level& level : trees[0]->members[0].levels)
        for (size_t triangle = 0; triangle < level.mesh->primitiveCount(); ++triangle) {
            const auto u = [&](size_t corner) { return level.mesh->uvs[0][level.mesh->vertex(triangle, corner)].x; };
            ASSERT_LT(std::max({u(0), u(1), u(2)}) - std::min({u(0), u(1), u(2)}), 0.15);
        }
}

TEST_F(HugeScans, ACloudKeepsOneOfItsOwnPointsInEachCell) {
    const auto scene = ball(Primitive::Points);
    const ClusteredMesh& member = scene->clusterTrees.at(0)->members.at(0);
    const auto cellsOf = [&](const Mesh& mesh, size_t level) {
        std::set<std::array<uint32_t, 3>> cells;
        for (const glm::vec3& point : mesh.positions) {
            const glm::uvec3 cell = glm::uvec3(transformed(member.gridFromMesh, glm::dvec3(point))) >> unsigned(level);
            cells.insert({cell.x, cell.y, cell.z});
            EXPECT_NEAR(glm::length(point), 1, 1e-6);
        }
        return cells;
    };
    ASSERT_GE(member.levels.size(), 2);
    for (size_t level = 0; level < member.levels.size(); ++level) {
        const auto cells = cellsOf(*scene->meshes[0], level);
        EXPECT_EQ(cellsOf(*member.levels[level].mesh, level), cells);
        EXPECT_EQ(member.levels[level].mesh->positions.size(), cells.size());
    }
}

TEST_F(HugeScans, CullingPointsChangesNoPixel) {
    const auto scene = ball(Primitive::Points);
    HeadlessRasteriser renderer;
    for (const Assignments& flags : std::vector<Assignments>{
             {{"point-size", "3"}},
             {{"point-size", "1"}, {"close-points", "on"}, {"position", "0,0.5,1.7"}},
             {{"point-size", "1"}, {"close-points", "on"}, {"projection", "orthographic"}, {"extent", "1.5"}}})
        for (const int samples : {1, 4}) {
            // A section turns the culling off, and this one cuts nothing away.
            Frame frame = frameOf(scene, flags, {300, 200});
            Tile culled = renderer.draw(frame, middleEye, frame.eyeSize, {{0, 0}, frame.eyeSize}, {samples});
            Shot shot;
            Overrides(Assignments{{"section", "y=5"}}).applyTo(shot, *frame.stage);
            frame.stage = std::make_shared<const Stage>(Scenes{scene}, shot.staging);
            Tile whole = renderer.draw(frame, middleEye, frame.eyeSize, {{0, 0}, frame.eyeSize}, {samples});
            int differing = 0;
            for (size_t byte = 0; byte < 200 * whole.rowBytes(); ++byte)
                differing += culled.data()[byte] == whole.data()[byte] ? 0 : 1;
            EXPECT_EQ(differing, 0) << flags.back().key << ' ' << samples;
        }
}

TEST_F(HugeScans, AnExportNeverUsesThem) {
    Scene plain = *ball();
    plain.clusterTrees.clear();
    std::vector<std::string> pictures;
    for (const auto& scene : {ball(), std::make_shared<const Scene>(plain)}) {
        const Frame frame = frameOf(scene, {}, {24, 24});
        Tile tile = HeadlessRasteriser().draw(frame, middleEye, frame.eyeSize, {{0, 0}, frame.eyeSize}, {});
        pictures.emplace_back(reinterpret_cast<const char*>(tile.data()), 24 * tile.rowBytes());
    }
    EXPECT_EQ(pictures[0], pictures[1]);
}

TEST_F(HugeScans, TheCacheGivesBackWhatItWasGiven) {
    const ScanCache cache("cache", 100'000'000);
    store(cache, "a.ply");
    size_t glimpsed = 0;
    const Scene found =
        cache.find("a.ply", {}, [&](const Scene& glimpse) { glimpsed = glimpse.count(Primitive::Points); }).value();
    EXPECT_EQ(glimpsed, 2 * 101 * 400);
    cache.clear();
    EXPECT_EQ(cache.size(), 0);
    EXPECT_FALSE(cache.find("a.ply", {}));

    const auto stored = ball();
    EXPECT_EQ(found.meshes[1]->positions.toVector(), stored->meshes[1]->positions.toVector());
    EXPECT_EQ(found.clusterTrees[0]->members[1].levels[1].mesh->indices.toVector(),
              stored->clusterTrees[0]->members[1].levels[1].mesh->indices.toVector());
}

TEST_F(HugeScans, ADamagedOrStaleEntryIsNotUsed) {
    const ScanCache cache("cache", 100'000'000);
    for (const char* harm :
         {"printf 'STANDS for a scan' > b; touch -r a.ply b; cp -p b a.ply", "truncate -s -4096 cache/*.scan",
          "truncate -s 0 cache/*.scan", "printf x | dd of=$(ls cache/*.scan) bs=1 seek=2000001 conv=notrunc",
          "printf x | dd of=$(ls cache/*.glimpse) bs=1 seek=3 conv=notrunc"}) {
        store(cache, "a.ply");
        ASSERT_TRUE(cache.find("a.ply", {}));
        succeed(harm);
        EXPECT_FALSE(cache.find("a.ply", {})) << harm;
    }
    EXPECT_FALSE(
        cache.store(*ball(), "a.ply", {}, std::filesystem::file_time_type::clock::now() - std::chrono::hours(1)))
        << "it changed while it was being read";
}

TEST_F(HugeScans, TheCacheKeepsItsLimitByDroppingWhatWasUsedLongestAgo) {
    store(ScanCache("cache", 100'000'000), "a.ply");
    const size_t limit = ScanCache("cache", 0).size() * 5 / 2;
    const ScanCache cache("cache", limit);
    store(cache, "b.ply");
    EXPECT_TRUE(cache.find("a.ply", {}));
    store(cache, "c.ply");
    EXPECT_LE(cache.size(), limit);
    EXPECT_FALSE(cache.find("b.ply", {}));
    EXPECT_TRUE(cache.find("a.ply", {}));

    EXPECT_FALSE(ScanCache("cache", 0).find("a.ply", {}));
    EXPECT_EQ(cache.size(), 0);

    const FileSizeLimit full(1'000'000);
    EXPECT_FALSE(cache.store(*ball(), "b.ply", {}, std::filesystem::file_time_type::clock::now()));
}

} // namespace oriel::test
