#include "tests/support/scan_files.h"

#include <bit>
#include <numbers>

namespace oriel::test {

using testing::ElementsAre;

class AstmScans : public ScanFiles {
protected:
    struct Member {
        std::string xml;
        std::string packed;
    };

    struct Scan {
        size_t count = 0;
        std::vector<Member> members;
        std::string xml = {};
    };

    static Member doubles(const std::string& name, const std::vector<double>& values) {
        return {"<" + name + " type='Float'/>", bytesOf(values)};
    }

    static Member integers(const std::string& name, int64_t least, int64_t most, const std::vector<int64_t>& values,
                           const std::string& type = "type='Integer'") {
        const auto bits = size_t(std::bit_width(uint64_t(most - least)));
        std::string packed((bits * values.size() + 7) / 8, '\0');
        for (size_t bit = 0; bit < bits * values.size(); ++bit)
            packed[bit / 8] = char(packed[bit / 8] | ((values[bit / bits] - least) >> bit % bits & 1) << bit % 8);
        return {"<" + name + " " + type + " minimum='" + std::to_string(least) + "' maximum='" + std::to_string(most) +
                    "'/>",
                packed};
    }

    /// With seven bytes of each field in a packet, so that values straddle packets, and an empty packet first.
    static std::string packetsOf(const Scan& scan) {
        std::string packets("\2\0\3\0", 4);
        for (size_t start = 0; start < 8 * scan.count; start += 7) {
            std::string packet = "\1";
            put(packet, 4, uint16_t(scan.members.size()));
            std::string runs;
            for (const Member& member : scan.members) {
                const std::string run = member.packed.substr(std::min(start, member.packed.size()), 7);
                put(packet, packet.size(), uint16_t(run.size()));
                runs += run;
            }
            packet += runs;
            packet.resize((packet.size() + 3) / 4 * 4);
            put(packet, 2, uint16_t(packet.size() - 1));
            packets += packet;
        }
        return packets;
    }

    static std::string e57(const std::vector<Scan>& scans) {
        const auto physical = [](size_t offset) { return uint64_t(offset + offset / 1020 * 4); };
        std::string contents = "ASTM-E57\1";
        contents.resize(48);
        std::string xml = "<e57Root><coordinateMetadata><![CDATA[EPSG:25832]]></coordinateMetadata><data3D>";
        for (const Scan& scan : scans) {
            xml += "<vectorChild>" + scan.xml + "<points fileOffset='" + std::to_string(physical(contents.size())) +
                   "' recordCount='" + std::to_string(scan.count) + "'><prototype>";
            for (const Member& member : scan.members)
                xml += member.xml;
            xml += "</prototype></points></vectorChild>";
            const std::string packets = packetsOf(scan);
            contents += bytesOf<uint64_t>({1, 32 + packets.size(), physical(contents.size() + 32), 0}) + packets;
        }
        xml += "</data3D></e57Root>";
        const size_t pages = (contents.size() + xml.size()) / 1020 + 1;
        put(contents, 16, std::array<uint64_t, 4>{pages * 1024, physical(contents.size()), xml.size(), 1024});
        (contents += xml).resize(pages * 1020);
        std::string file;
        for (size_t page = 0; page < pages; ++page) {
            uint32_t sum = ~0U;
            for (size_t bit = 0; bit < 8 * 1020; ++bit)
                sum = sum >> 1 ^ ((sum ^ uint8_t(contents[page * 1020 + bit / 8]) >> bit % 8) & 1 ? 0x82F63B78 : 0);
            file += contents.substr(page * 1020, 1020) + bytesOf<uint32_t>({__builtin_bswap32(~sum)});
        }
        return file;
    }

    static Scan twoPoints() {
        return {2, {doubles("cartesianX", {1, 0}), doubles("cartesianY", {0, 2}), doubles("cartesianZ", {0, 3})}};
    }
};

TEST_F(AstmScans, PackedIntegersOverManyPacketsAndPages) {
    std::vector<int64_t> steps;
    std::vector<int64_t> wide;
    std::vector<glm::dvec3> expected;
    for (int64_t index = 0; index < 300; ++index) {
        steps.push_back(index * 7 - 1000);
        wide.push_back(index << 52);
        expected.emplace_back(5'000'000 + 0.001 * double(steps.back()), double(index), 4);
    }
    const Scene scene =
        from("a.e57",
             e57({{300,
                   {integers("cartesianX", -1000, 1100, steps, "type='ScaledInteger' scale='0.001' offset='5000000'"),
                    integers("rowIndex", -1000, 1100, steps),
                    integers("cartesianY", 0, int64_t(300) << 52, wide,
                             "type='ScaledInteger' scale='2.220446049250313e-16'"),
                    integers("cartesianZ", 4, 4, {})}}}));
    expectPlaces(scene, expected);
    EXPECT_THAT(fieldsOf(scene), testing::IsEmpty());
    EXPECT_TRUE(scene.statesUnits);
    EXPECT_EQ(scene.upAxis, UpAxis::Z);
    EXPECT_EQ(scene.georeference.coordinateSystem, "EPSG:25832");
}

TEST_F(AstmScans, EachScanHasItsNodePoseAndFields) {
    Scan turned = twoPoints();
    turned.xml = "<name>Hall</name><pose><rotation><w>0.70710678118</w><x/><y/><z>0.70710678118</z></rotation>"
                 "<translation><x>600000</x><y>20</y><z/></translation></pose><colorLimits>"
                 "<colorRedMinimum/><colorRedMaximum>100</colorRedMaximum></colorLimits>";
    turned.members.insert(turned.members.end(),
                          {integers("colorRed", 0, 255, {100, 20}), integers("colorGreen", 0, 4095, {0, 4095}),
                           integers("colorBlue", 0, 255, {0, 77}), integers("las:classification", 0, 31, {2, 6})});
    const Scan spherical{3,
                         {doubles("sphericalRange", {2, 9, 4}),
                          doubles("sphericalAzimuth", {std::numbers::pi / 2, 0, 0}),
                          doubles("sphericalElevation", {0, 0, std::numbers::pi / 6}),
                          integers("sphericalInvalidState", 0, 2, {0, 1, 0}), doubles("intensity", {0.25, 1, 0.5})}};
    const Scene scene = from("a.e57", e57({turned, spherical}));
    expectPlaces(scene, {{600'000, 21, 0}, {599'998, 20, 3}, {0, 2, 0}, {std::sqrt(12), 0, 2}});
    EXPECT_EQ(scene.nodes.at(1).name, "Hall");
    EXPECT_EQ(scene.nodes.at(2).name, "Scan 2");
    EXPECT_THAT(coloursOf(scene), ElementsAre(pureRed, glm::ivec3(51, 255, 77)));
    EXPECT_THAT(valuesOf(scene, ScalarField::classification), ElementsAre(2, 6));
    EXPECT_THAT(valuesOf(scene, ScalarField::intensity), ElementsAre(0.25, 0.5));
}

TEST_F(AstmScans, BadFilesAreRefusedWithTheirCause) {
    std::string file = e57({twoPoints()});
    EXPECT_THAT(refusal("a.e57", file.substr(0, 500)), HasSubstr("cut off after 500 of 1024 bytes"));
    file[100] ^= 1;
    EXPECT_THAT(refusal("a.e57", file), HasSubstr("checksum"));
    Scan scan = twoPoints();
    scan.count = 3;
    EXPECT_THAT(refusal("a.e57", e57({scan})), HasSubstr("fewer than its 3 points"));
    scan.members.pop_back();
    EXPECT_THAT(refusal("a.e57", e57({scan})), HasSubstr("neither Cartesian nor spherical"));
    EXPECT_THAT(refusal("a.e57", e57({})), HasSubstr("no points"));
}

} // namespace oriel::test
