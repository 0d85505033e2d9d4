#include "core/scene/model/splat_count.h"
#include "tests/support/gaussians.h"
#include "tests/support/model_files.h"

#include <glm/gtc/packing.hpp>

#include <cmath>

namespace oriel::test {

using testing::ElementsAre;

class SplatFiles : public ModelFiles {
protected:
    static void expectNear(glm::vec4 found, glm::vec4 wanted, float tolerance = 0.005F) {
        for (int part = 0; part < 4; ++part)
            EXPECT_NEAR(found[part], wanted[part], tolerance) << "part " << part;
    }

    /// Each format holds this one splat: at 1, −2, 3, with sizes 1, 1/e and e, and so turned and coloured.
    static void expectTheSplat(const Scene& scene, int degree, double upward = -1) {
        const Mesh& mesh = *scene.meshes.at(0);
        ASSERT_EQ(splatCount(scene), 1);
        expectNear({mesh.origin + glm::dvec3(mesh.positions[0]), 0}, {1, -2, 3, 0});
        expectNear({mesh.splats.scales[0], 0}, {1, 0.3679, 2.7183, 0});
        expectNear(mesh.splats.rotations[0], {0.2, 0.8, -0.4, 0.4}, 0.012F);
        expectNear(mesh.splats.colours[0], {0.2, 0.5, 0.8, 0.6});
        expectNear(mesh.colours[0], {51, 128, 204, 255}, 1);
        EXPECT_EQ(scene.nodes[0].parentFromNode * glm::dvec4(1), glm::dvec4(1, upward, upward, 1));
        EXPECT_THAT(scene.warnings, testing::IsEmpty());
        ASSERT_EQ(mesh.splats.degree, degree);
        // They count up in eighths, through red, green and blue of each coefficient.
        for (size_t index = 0; index < mesh.splats.harmonics.size(); ++index)
            EXPECT_NEAR(glm::unpackHalf1x16(mesh.splats.harmonics[index]), double(index) / 8 - 0.5, 0.02) << index;
    }

    static std::string properties(const std::string& type, std::string_view names) {
        std::string lines;
        for (const std::string_view name : split(names, ' '))
            lines += "property " + type + " " + std::string(name) + "\n";
        return lines;
    }

    static std::string spzHeader(uint32_t version, uint32_t count) {
        return "NGSP" + bytesOf<uint32_t>({version, count}) + bytesOf<uint8_t>({1, 8, 0, 6});
    }

    static Texts spzArrays(uint32_t version) {
        // Of 511 / √2: x is 0.2, z is −0.4 and w is 0.4; y is left out.
        const uint32_t turn = 1U << 30 | 145U << 20 | (512U + 289) << 10 | 289U;
        return {bytesOf<uint8_t>({0, 1, 0, 0, 254, 255, 0, 3, 0}),
                bytesOf<uint8_t>({153}),
                bytesOf<uint8_t>({87, 128, 168}),
                bytesOf<uint8_t>({160, 144, 176}),
                version == 2 ? bytesOf<uint8_t>({153, 229, 76}) : bytesOf<uint32_t>({turn}),
                bytesOf<uint8_t>({64, 80, 96, 112, 128, 144, 160, 176, 192})};
    }

    static std::string gzipped(const std::string& plain) {
        write("plain", plain);
        succeed("gzip -f plain");
        return read("plain.gz");
    }

    static std::map<std::string, std::string> sogPictures(QRgb scales, QRgb colour) {
        std::vector<QRgb> palette(192, qRgb(0, 0, 0));
        for (int index = 0; index < 3; ++index)
            palette[6 + size_t(index)] = qRgb(3 * index, 3 * index + 1, 3 * index + 2);
        return {{"l.png", png({{qRgb(255, 0, 0)}})}, {"u.png", png({{qRgb(255, 0, 128)}})},
                {"s.png", png({{scales}})},          {"q.png", png({{qRgba(200, 164, 55, 254)}})},
                {"c.png", png({{colour}})},          {"p.png", png({palette})},
                {"n.png", png({{qRgb(2, 0, 0)}})}};
    }

    static Json sogMeta(const std::string& rest) {
        Json meta = parseJson(R"({"means": {"mins": [0, -1.098612, 0], "maxs": [0.693147, 0, 2.772546],
            "files": ["l.png", "u.png"]}, "scales": {"files": ["s.png"]}, "quats": {"files": ["q.png"]},
            "sh0": {"files": ["c.png"]}, "shN": {"files": ["p.png", "n.png"]}})");
        meta.merge_patch(parseJson(rest));
        return meta;
    }

    const std::string restNames = "f_rest_0 f_rest_1 f_rest_2 f_rest_3 f_rest_4 f_rest_5 f_rest_6 f_rest_7 f_rest_8";
};

TEST_F(SplatFiles, PlainPly) {
    const std::string header =
        "ply\nformat ascii 1.0\nelement vertex 1\n" +
        properties("float", "rot_0 rot_1 rot_2 rot_3 x y z nx f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2") +
        properties("float", restNames) + "end_header\n";
    expectTheSplat(from("a.ply", header + "2 1 4 -2 1 -2 3 0 -1.0635 0 1.0635 0.4055 0 -1 1 "
                                          "-0.5 -0.125 0.25 -0.375 0 0.375 -0.25 0.125 0.5\n"),
                   1);
    EXPECT_THAT(refusal("a.ply", replaced(header, "opacity", "other") + std::string(99, ' ')), HasSubstr("'opacity'"));
    const std::string whole = gaussiansPly(shellOfGaussians(9));
    EXPECT_THAT(refusal("a.ply", whole.substr(0, whole.size() - 1)), HasSubstr("cut off after 8 of 9"));
    EXPECT_THAT(refusal("a.ply", replaced(whole, "vertex 9", "vertex 90000000")), HasSubstr("too short"));
}

TEST_F(SplatFiles, EndlessOpacityIsKeptAndEndlessSizeIsNot) {
    std::vector<FileGaussian> gaussians = shellOfGaussians(2);
    gaussians[0].scales.y = infinity;
    gaussians[1].opacity = 1;
    const Scene scene = from("a.ply", gaussiansPly(gaussians));
    ASSERT_EQ(splatCount(scene), 1);
    EXPECT_EQ(scene.meshes[0]->splats.colours[0].a, 1);
    EXPECT_NEAR(glm::unpackHalf1x16(scene.meshes[0]->splats.harmonics[71]), gaussians[1].coefficients[24].b, 1e-3);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("left out")));
}

TEST_F(SplatFiles, CompressedPly) {
    const std::string header =
        "ply\nformat binary_little_endian 1.0\nelement chunk 1\n" +
        properties("float", "min_x min_y min_z max_x max_y max_z min_scale_x min_scale_y min_scale_z max_scale_x "
                            "max_scale_y max_scale_z min_r min_g min_b max_r max_g max_b") +
        "element vertex 1\n" + properties("uint", "packed_position packed_rotation packed_scale packed_color") +
        "element sh 1\n" + properties("uchar", restNames) + "end_header\n";
    const std::string body =
        bytesOf<float>({0, -3, 0, 2047, 1020, 2047, 0, -1, -1, 5, 5, 1, 0, 0.5, 0, 1, 1, 0.8F}) +
        bytesOf<uint32_t>({1U << 21 | 1U << 11 | 3U, 2U << 30 | 801U << 20 | 656U << 10 | 222U, 2047, 0x3300FF99}) +
        bytesOf<uint8_t>({112, 124, 136, 116, 128, 140, 120, 132, 144});
    expectTheSplat(from("a.compressed.ply", header + body), 1);
    EXPECT_THAT(refusal("a.ply", replaced(header, "chunk 1", "chunk 0") + body), HasSubstr("too few 'chunk'"));
}

TEST_F(SplatFiles, DotSplat) {
    const std::string record =
        bytesOf<float>({1, -2, 3, 1, 0.3679F, 2.7183F}) + bytesOf<uint8_t>({51, 128, 204, 153, 179, 154, 230, 77});
    expectTheSplat(from("a.splat", record), 0);
    EXPECT_THAT(refusal("a.splat", record + "x"), HasSubstr("cut off"));
}

TEST_F(SplatFiles, SpzInGzip) {
    for (const uint32_t version : {2U, 3U}) {
        const std::string file = gzipped(spzHeader(version, 1) + joined(spzArrays(version), ""));
        expectTheSplat(from("a.spz", file), 1, 1);
        EXPECT_THAT(refusal("a.spz", file.substr(0, file.size() - 15)), HasSubstr("cut off"));
        std::string damaged = gzipped(spzHeader(version, 1) + joined(spzArrays(version), "") + "an extension");
        damaged[damaged.size() - 6] ^= 1; // In the checksum.
        EXPECT_THAT(refusal("a.spz", damaged), HasSubstr("damaged"));
    }
    EXPECT_THAT(refusal("a.spz", gzipped(spzHeader(3, 4'000'000'000))), HasSubstr("the limit is"));
    EXPECT_THAT(refusal("a.spz", gzipped(spzHeader(9, 1))), HasSubstr("version 9"));
}

TEST_F(SplatFiles, SpzInZstd) {
    std::string table;
    std::string streams;
    for (const std::string& array : spzArrays(4)) {
        // A frame of one block that is stored as it is.
        const auto size = uint8_t(array.size());
        const std::string frame =
            bytesOf<uint8_t>({0x28, 0xB5, 0x2F, 0xFD, 0x20, size, uint8_t(8 * size + 1), 0, 0}) + array;
        table += bytesOf<uint64_t>({frame.size(), array.size()});
        streams += frame;
    }
    const std::string rest = bytesOf<uint32_t>({32, 0, 0, 0}) + table + streams;
    expectTheSplat(from("a.spz", spzHeader(4, 1) + rest), 1, 1);
    EXPECT_THAT(refusal("a.spz", spzHeader(4, 1) + rest.substr(0, rest.size() - 1)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.spz", spzHeader(4, 2) + rest), HasSubstr("does not match"));
}

TEST_F(SplatFiles, SogWithCodebooksZippedOrLoose) {
    auto parts = sogPictures(qRgb(2, 1, 3), qRgba(0, 1, 2, 153));
    const Json meta = sogMeta(R"({"version": 2, "count": 1, "scales": {"codebook": [null, -1, 0, 1]},
        "sh0": {"codebook": [-1.0635, 0, 1.0635]},
        "shN": {"codebook": [-0.5, -0.375, -0.25, -0.125, 0, 0.125, 0.25, 0.375, 0.5]}})");
    EXPECT_THAT(refusal("meta.json", meta.dump()), HasSubstr("'p.png' is missing"));
    for (const auto& [name, bytes] : parts)
        write(name, bytes);
    expectTheSplat(from("meta.json", meta.dump()), 1);
    EXPECT_THAT(refusal("meta.json", replaced(meta.dump(), "\"count\":1", "\"count\":2")), HasSubstr("fewer pixels"));
    parts["meta.json"] = meta.dump();
    expectTheSplat(from("a.sog", zipped(parts)), 1);
}

TEST_F(SplatFiles, SogWithLimits) {
    auto parts = sogPictures(qRgb(0, 255, 51), qRgba(0, 51, 255, 255));
    parts["meta.json"] = sogMeta(R"({"means": {"shape": [1, 3]}, "scales": {"mins": [0, -9, 0], "maxs": [1, -1, 5]},
        "sh0": {"mins": [-1.0635, -1, 0, -5], "maxs": [0, 4, 1.0635, 0.4055]},
        "shN": {"mins": -0.5, "maxs": 31.375}})")
                             .dump();
    expectTheSplat(from("a.sog", zipped(parts)), 1);
}

TEST_F(SplatFiles, CountedAsSplatsAndSavedAsPoints) {
    write("a.ply", gaussiansPly(shellOfGaussians(9)));
    const Json facts = info("a.ply");
    EXPECT_EQ(facts["splats"], 9);
    EXPECT_EQ(facts["points"], 0);
    EXPECT_THAT(shell("oriel save a.ply -o b.ply").error, HasSubstr("written as coloured points"));
    const Json saved = info("b.ply");
    EXPECT_EQ(saved["points"], 9);
    EXPECT_NEAR(saved["bounds"]["max"][1], facts["bounds"]["max"][1], 1e-5);
}

} // namespace oriel::test
