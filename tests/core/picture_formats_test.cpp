#include "core/import/images.h"
#include "core/import/import.h"
#include "core/raster/gl/headless_context.h"
#include "tests/support/sandbox.h"

#include <QtEndian>
#include <epoxy/gl.h>
#include <tiffio.h>

#include <cmath>
#include <random>

namespace oriel::test {

class PictureFormats : public Sandbox {
protected:
    using Texels = std::vector<glm::u8vec4>;

    static std::string noise(size_t length) {
        std::mt19937 random(7);
        std::string bytes(length, '\0');
        std::ranges::generate(bytes, std::ref(random));
        return bytes;
    }

    /// `format` holds the flags, the code, the bits and the four masks; a DX10 header follows if there is `dxgi`.
    static std::string dds(glm::uvec2 size, std::vector<uint32_t> format, const std::string& texels,
                           uint32_t dxgi = 0) {
        std::vector<uint32_t> header = {code("DDS "), 124, 0x1007, size.y, size.x};
        header.resize(19);
        header.push_back(32);
        header.insert(header.end(), format.begin(), format.end());
        header.resize(32);
        if (dxgi != 0)
            header.insert(header.end(), {dxgi, 3, 0, 1, 0});
        return bytesOf(header) + texels;
    }
    static uint32_t code(std::string_view letters) { return qFromLittleEndian<uint32_t>(letters.data()); }

    static Texels texelsIn(const std::string& bytes) {
        const auto* first = reinterpret_cast<const glm::u8vec4*>(bytes.data());
        return {first, first + bytes.size() / 4};
    }
    static Texels byFfmpeg(const std::string& file) {
        succeed("ffmpeg -y -i " + file + " -f rawvideo -pix_fmt rgba oracle.raw");
        return texelsIn(read("oracle.raw"));
    }
    static int largestError(const Image& image, const Texels& truth, int channels = 4) {
        int largest = image.pixels.size() == truth.size() ? 0 : 256;
        for (size_t index = 0; index < truth.size() && largest < 256; ++index)
            for (int channel = 0; channel < channels; ++channel)
                largest = std::max(largest, std::abs(image.pixels[index][channel] - truth[index][channel]));
        return largest;
    }

    static void writeExr(const std::string& file, glm::vec4 value) {
        write("planes.raw", bytesOf<float>({value.g, value.b, value.r, value.a}));
        succeed("ffmpeg -y -f rawvideo -pix_fmt gbrapf32le -s 1x1 -i planes.raw -format half " + file);
    }

    static std::string failureOf(const std::string& bytes) {
        try {
            decodeImage(bytes);
            return "decoded";
        } catch (const Error& error) {
            return error.what();
        }
    }

    struct TiffForm {
        const char* mode = "w";
        bool isPlanar = false;
        bool isTiled = false;
        uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
        uint16_t orientation = ORIENTATION_TOPLEFT;
    };
    static constexpr glm::uvec2 tiffSize{20, 18};

    /// `sample` gives the value for a position and a channel.
    template <class Sample>
    static std::string tiff(const TiffForm& form, const std::function<Sample(glm::uvec2, int)>& sample) {
        constexpr uint32_t side = 16;
        TIFF* file = TIFFOpen("a.tif", form.mode);
        const std::initializer_list<std::pair<uint32_t, uint32_t>> tags = {
            {TIFFTAG_IMAGEWIDTH, tiffSize.x},
            {TIFFTAG_IMAGELENGTH, tiffSize.y},
            {TIFFTAG_SAMPLESPERPIXEL, 4},
            {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Sample)},
            {TIFFTAG_SAMPLEFORMAT, std::is_integral_v<Sample> ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_IEEEFP},
            {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
            {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
            {TIFFTAG_ORIENTATION, form.orientation},
            {TIFFTAG_PLANARCONFIG, form.isPlanar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
            {form.isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, side}};
        for (const auto& [tag, value] : tags)
            TIFFSetField(file, tag, value);
        if (form.isTiled)
            TIFFSetField(file, TIFFTAG_TILEWIDTH, side);
        TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &form.alpha);
        const uint32_t width = form.isTiled ? side : tiffSize.x;
        const int planes = form.isPlanar ? 4 : 1;
        uint32_t number = 0;
        for (int plane = 0; plane < planes; ++plane)
            for (uint32_t top = 0; top < tiffSize.y; top += side)
                for (uint32_t left = 0; left < tiffSize.x; left += width) {
                    std::vector<Sample> values;
                    const uint32_t rows = form.isTiled ? side : std::min(side, tiffSize.y - top);
                    for (uint32_t index = 0; index < width * rows; ++index)
                        for (int channel = plane; channel < 4; channel += planes)
                            values.push_back(sample({left + index % width, top + index / width}, channel));
                    (form.isTiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
                        file, number++, values.data(), tmsize_t(values.size() * sizeof(Sample)));
                }
        TIFFClose(file);
        return read("a.tif");
    }
};

TEST_F(PictureFormats, TiffKeepsItsValuesInEveryLayout) {
    const auto byte = [](glm::uvec2 at, int channel) {
        return glm::u8vec4(12 * at.x, 13 * at.y, 200, at.x * at.y % 256)[channel];
    };
    Texels truth;
    for (uint32_t index = 0; index < tiffSize.x * tiffSize.y; ++index) {
        const glm::uvec2 at(index % tiffSize.x, index / tiffSize.x);
        truth.emplace_back(byte(at, 0), byte(at, 1), byte(at, 2), byte(at, 3));
    }
    for (const TiffForm& form : {TiffForm{"w"}, {"w8", true}, {"wb", false, true}, {"wb8", true, true}}) {
        const std::string bytes = tiff<uint8_t>(form, byte);
        const std::string words = tiff<uint16_t>(form, [&](auto at, int channel) { return 257 * byte(at, channel); });
        const std::string floats = tiff<float>(form, [&](auto at, int channel) { return byte(at, channel) / 255.0; });
        EXPECT_EQ(largestError(decodeImage(bytes), truth), 0) << form.mode;
        EXPECT_EQ(largestError(decodeImage(words), truth), 0) << form.mode;
        EXPECT_EQ(largestError(decodeImage(floats, LinearAs::Data).image, truth), 0) << form.mode;
    }
    std::ranges::reverse(truth);
    EXPECT_EQ(largestError(decodeImage(tiff<uint8_t>({.orientation = ORIENTATION_BOTRIGHT}, byte)), truth), 0);
}

TEST_F(PictureFormats, PremultipliedAndLinearColoursBecomeStraightSrgb) {
    const auto bytes = [](glm::uvec2, int channel) { return glm::u8vec4(0, 160, 40, 160)[channel]; };
    EXPECT_EQ(decodeImage(tiff<uint8_t>({.alpha = EXTRASAMPLE_ASSOCALPHA}, bytes)).pixels[0],
              glm::u8vec4(0, 255, 64, 160));
    // 0.2158 of the light is sRGB's 128.
    const auto floats = [](glm::uvec2, int channel) { return glm::vec4(NAN, 0.2158, 7, 0.6)[channel]; };
    EXPECT_EQ(decodeImage(tiff<float>({}, floats)).pixels[0], glm::u8vec4(0, 128, 255, 153));
    writeExr("a.exr", {-1, 0.6 * 0.2158, 0.6, 0.6});
    EXPECT_EQ(decodeImage(read("a.exr")).pixels[0], glm::u8vec4(0, 128, 255, 153));
    EXPECT_EQ(decodeImage("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x37\x01\x80").pixels[0],
              glm::u8vec4(188, 128, 13, 255));
}

TEST_F(PictureFormats, ALinearPictureIsColourOrDataByItsUse) {
    writeExr("both.exr", {0.2158, 0.2, 1, 1});
    writeExr("signed.exr", {-0.6, 0, 0.8, 1});
    write("a.gltf", squareGltf(parseJson(R"({"images": [{"uri": "both.exr"}, {"uri": "signed.exr"}],
        "textures": [{"source": 0}, {"source": 1}], "materials": [{"normalTexture": {"index": 1},
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}}}]})")));
    const auto scene = importModel("a.gltf");
    const auto texel = [&](TextureSlot slot) {
        return scene->images.at(size_t(scene->materials[0].texture(slot).image))->pixels[0];
    };
    EXPECT_EQ(texel(TextureSlot::BaseColour), glm::u8vec4(128, 124, 255, 255));
    EXPECT_EQ(texel(TextureSlot::MetalRoughness), glm::u8vec4(55, 51, 255, 255));
    EXPECT_EQ(texel(TextureSlot::Normal), glm::u8vec4(51, 128, 229, 255));
}

TEST_F(PictureFormats, PngAndOthersAgreeWithFfmpeg) {
    write("noise.raw", noise(4 * 13 * 9));
    const std::vector<std::pair<std::string, std::string>> kinds = {
        {"rgba", "png"},     {"rgb24", "png"}, {"pal8", "png"},
        {"ya8", "png"},      {"monob", "png"}, {"rgba -flags +ildct", "png"},
        {"rgba64be", "png"}, {"pal8", "tif"},  {"ya8", "tif"},
        {"gray", "tif"},     {"bgra", "tga"},  {"bgr24", "bmp"}};
    for (const auto& [pixels, ending] : kinds) {
        succeed("ffmpeg -y -f rawvideo -pix_fmt rgba -s 13x9 -i noise.raw -pix_fmt " + pixels + " a." + ending);
        EXPECT_LE(largestError(decodeImage(read("a." + ending)), byFfmpeg("a." + ending)), pixels == "rgba64be" ? 3 : 0)
            << pixels << ' ' << ending;
    }
}

TEST_F(PictureFormats, DdsAgreesWithFfmpeg) {
    const std::string texels = noise(4 * 32 * 32);
    const std::vector<std::vector<uint32_t>> formats = {{4, code("DXT1")},
                                                        {4, code("DXT3")},
                                                        {4, code("DXT5")},
                                                        {4, code("ATI1")},
                                                        {0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000},
                                                        {0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF},
                                                        {0x40, 0, 16, 0xF800, 0x7E0, 0x1F},
                                                        {0x20000, 0, 8, 0xFF}};
    for (size_t index = 0; index < formats.size(); ++index) {
        write("a.dds", dds({30, 27}, formats[index], texels));
        // FFmpeg shows BC1 without its clear texels.
        EXPECT_LE(largestError(decodeImage(read("a.dds")), byFfmpeg("a.dds"), index == 0 ? 3 : 4), 1) << index;
    }
}

TEST_F(PictureFormats, BlocksAgreeWithOpenGl) {
    const HeadlessContext context(Device{});
    const HeadlessContext::Use use(context);
    constexpr int side = 256;
    std::string blocks = noise(side * side);
    for (size_t block = 0; block < blocks.size() / 16; ++block) // Each mode of BC7 as often as the others.
        blocks[16 * block] = char((uint8_t(blocks[16 * block]) | 1U) << block % 8);
    const std::vector<std::tuple<uint32_t, GLenum, int, int, int>> kinds = {
        {71, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 8, 4, 2},
        {83, GL_COMPRESSED_RG_RGTC2, 16, 2, 2},
        {98, GL_COMPRESSED_RGBA_BPTC_UNORM, 16, 4, 0}};
    for (const auto& [dxgi, format, blockBytes, channels, tolerance] : kinds) {
        Texels truth(side * side);
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, side, side, 0, side * side / 16 * blockBytes, blocks.data());
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, truth.data());
        const Image image = decodeImage(dds({side, side}, {4, code("DX10")}, blocks, dxgi));
        EXPECT_LE(largestError(image, truth, channels), tolerance) << dxgi;
    }
}

TEST_F(PictureFormats, TwoChannelsAreANormal) {
    // x is 0.6 and y is 0, so z is 0.8.
    const std::string plain = bytesOf<uint64_t>({204, 128});
    const std::string withSigns = bytesOf<uint64_t>({76, 0});
    EXPECT_LE(largestError(decodeImage(dds({1, 1}, {4, code("ATI2")}, plain)), {{204, 128, 230, 255}}), 1);
    EXPECT_LE(largestError(decodeImage(dds({1, 1}, {4, code("BC5S")}, withSigns)), {{204, 128, 230, 255}}), 1);
}

TEST_F(PictureFormats, Ktx2AndFloatDdsStateWhetherTheyAreLinear) {
    const auto ktx = [](uint32_t format, uint32_t transfer) {
        std::vector<uint32_t> words = {format, 1, 1, 1, 0, 0, 1, 1, 0, 104, 16, 0, 0, 0, 0, 0, 0, 120, 0, 4, 0, 4, 0};
        words.insert(words.end(), {16, 0, 0, transfer << 16 | 0x0101});
        return "\xABKTX 20\xBB\r\n\x1A\n" + bytesOf(words) + bytesOf<uint8_t>({0, 55, 255, 9});
    };
    EXPECT_EQ(decodeImage(ktx(43, 2)).pixels[0], glm::u8vec4(0, 55, 255, 9));
    EXPECT_EQ(decodeImage(ktx(37, 1)).pixels[0], glm::u8vec4(0, 128, 255, 9));
    EXPECT_THAT(failureOf(ktx(0, 2)), HasSubstr("Basis Universal"));
    EXPECT_EQ(decodeImage(dds({1, 1}, {4, 116}, bytesOf<float>({0, 0.2158F, 1, 1}))).pixels[0],
              glm::u8vec4(0, 128, 255, 255));
    EXPECT_EQ(decodeImage(dds({1, 1}, {4, code("DX10")}, bytesOf<uint16_t>({0, 0x3800, 0x3C00, 0x3C00}), 10)).pixels[0],
              glm::u8vec4(0, 188, 255, 255));
}

TEST_F(PictureFormats, WhatCannotBeDecodedIsNamed) {
    EXPECT_THAT(failureOf(dds({4, 4}, {4, code("DX10")}, noise(16), 95)), HasSubstr("BC6H"));
    EXPECT_THAT(failureOf(dds({8, 8}, {4, code("DXT1")}, noise(31))), HasSubstr("cut off"));
    EXPECT_THAT(failureOf(dds({40000, 1}, {4, code("DXT1")}, "")), HasSubstr("limit"));
    EXPECT_THAT(failureOf(std::string(4, '\0') + "ftypavif"), HasSubstr("AVIF"));
    EXPECT_THAT(failureOf("\n<!DOCTYPE html>\n<html>"), HasSubstr("web page"));
    EXPECT_THAT(failureOf("mere words"), HasSubstr("not a picture"));
    writeExr("a.exr", glm::vec4(1));
    succeed("ffmpeg -f lavfi -i testsrc=s=64x64 -frames 1 a.png -frames 1 b.tif");
    for (const char* file : {"a.exr", "a.png", "b.tif"}) {
        const std::string whole = read(file);
        EXPECT_THAT(failureOf(whole.substr(0, whole.size() / 2)),
                    testing::AnyOf(HasSubstr("cut off"), HasSubstr("TIFF file that cannot")));
    }
}

} // namespace oriel::test
