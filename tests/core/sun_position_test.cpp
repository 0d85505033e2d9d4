#include "core/render/environment.h"
#include "core/render/lights.h"
#include "core/render/sky/physical_sky.h"
#include "core/view/daylight/daylight_look.h"
#include "core/view/daylight/sun_position.h"
#include "core/view/shot.h"
#include "tests/support/blocks.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace oriel::test {

class SunPositions : public testing::Test {
protected:
    static CivilTime moment(const char* text) { return CivilTime::parse(text).value(); }

    static Frame frameOf(const Assignments& flags, UpAxis up = UpAxis::Y, const Georeference& where = {}) {
        Scene scene = *sceneOf({{"block"}});
        scene.upAxis = up;
        scene.georeference = where;
        const Scenes scenes = {std::make_shared<const Scene>(scene)};
        Shot shot;
        applyAssignments(shot, flags, Stage(scenes));
        return makeFrame(std::make_shared<const Stage>(scenes, shot.staging), shot.view, shot.look, {64, 64});
    }

    static PhysicalSky skyAt(float degrees) {
        return PhysicalSky::with({std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)), 0}, true);
    }
};

TEST_F(SunPositions, AgreeWithAnEphemeris) {
    struct Sighting {
        GeoPlace place;
        const char* time;
        double bearing;
        double height;
    };
    // The first is the example in NREL's report. The others are PyEphem's, at 1010 hPa and 10 °C.
    const std::vector<Sighting> sightings = {
        {{39.742476, -105.1786}, "2003-10-17T12:30:30-07:00", 194.340, 39.888},
        {{52.52, 13.4}, "2026-06-21T15:00+02:00", 226.982, 53.992},
        {{52.52, 13.4}, "2026-12-21T08:30+01:00", 132.395, 1.269},
        {{-33.86, 151.21}, "2026-01-15T18:45:30+11:00", 254.609, 15.406},
        {{-33.86, 151.21}, "2026-07-01T07:20+10:00", 59.725, 2.862},
        {{1.35, 103.82}, "2024-02-29T09:10+08:00", 99.587, 27.725},
        {{69.65, 18.96}, "2026-06-21T00:40+02:00", 358.655, 3.314},
        {{-77.85, 166.67}, "2030-12-31T23:59+13:00", 207.468, 12.442},
        {{21.31, -157.86}, "1999-10-03T16:00-10:00", 251.354, 30.569},
        {{27.72, 85.32}, "2045-04-12T06:15+05:45", 83.424, 6.493},
        {{41.87, -87.64}, "1893-05-01T12:00-06:00", 186.740, 63.307},
        {{-13.16, -72.55}, "2100-03-01T17:30-05:00", 264.662, 9.561},
        {{51.18, -1.83}, "1650-06-21T05:00Z", 62.356, 8.265},
        {{64.15, -21.94}, "2390-09-23T13:00Z", 174.330, 25.593},
        {{48.86, 2.35}, "2026-03-20T23:00+01:00", 323.166, -34.833},
    };
    for (const Sighting& sighting : sightings) {
        const SunPosition sun = sunPosition(sighting.place, moment(sighting.time));
        EXPECT_NEAR(sun.bearing, sighting.bearing, 0.03) << sighting.time;
        EXPECT_NEAR(sun.height, sighting.height, 0.03) << sighting.time;
    }
}

TEST_F(SunPositions, RiseAndSet) {
    const auto berlin = sunriseAndSunset({52.52, 13.4}, moment("2026-06-21T15:00+02:00")).value();
    EXPECT_NEAR(berlin.first, parseClock("04:43:07").value(), 10);
    EXPECT_NEAR(berlin.second, parseClock("21:33:18").value(), 10);
    EXPECT_EQ(sunriseAndSunset({78, 15}, moment("2026-06-21T15:00+02:00")), std::pair(0, 86'399));
    EXPECT_FALSE(sunriseAndSunset({78, 15}, moment("2026-12-21T15:00+01:00")));
    // By the clock in London, Tokyo's day starts on the evening before.
    const CivilTime newYear = moment("2026-01-01T12:00Z");
    EXPECT_EQ(newYear.at(sunriseAndSunset({35.68, 139.69}, newYear)->first).text().substr(0, 15), "2025-12-31T21:5");
}

TEST_F(SunPositions, DatesAreReadStrictly) {
    for (const char* text : {"2026-06-21T15:00+02:00", "2024-02-29T00:00:59-09:30", "1600-01-01T23:59+00:00"})
        EXPECT_EQ(moment(text).text(), text);
    EXPECT_EQ(moment("2026-12-31 24:00+0545").text(), "2027-01-01T00:00+05:45");
    EXPECT_EQ(moment("2000-01-01T12:00Z").daysSinceJ2000(), 0);
    for (const char* text : {"", "2026-06-21", "2026-06-21T15:00", "2026-02-29T12:00Z", "2026-13-01T12:00Z",
                             "2026-06-21T25:00Z", "2026-06-21T12:60Z", "2026-06-21T12:00+15:00", "2026-06-21T12:00+",
                             "2026-06-21T12:00Zulu", "26-06-21T12:00Z", "2026-06-277T12:00Z", "2026-06-21T12Z"})
        EXPECT_FALSE(CivilTime::parse(text)) << text;
}

TEST_F(SunPositions, NorthAndUpAxisTurnItIntoTheModel) {
    const Assignments berlin = {{"place", "52.52,13.4"}, {"date", "2026-06-21T15:00+02:00"}};
    const auto bearingIn = [](const Frame& frame) {
        const glm::dvec3 sun = towardsSun(frame);
        const glm::dvec2 onPlan = frame.stage->upAxis() == UpAxis::Z ? glm::dvec2(sun) : glm::dvec2(sun.x, -sun.z);
        EXPECT_NEAR(glm::degrees(std::acos(glm::length(onPlan))), 53.99, 0.03);
        return glm::mod(glm::degrees(std::atan2(onPlan.x, onPlan.y)), 360.0);
    };
    EXPECT_NEAR(bearingIn(frameOf(berlin)), 226.98, 0.03);
    EXPECT_NEAR(bearingIn(frameOf(berlin, UpAxis::Z)), 226.98, 0.03);

    const Georeference own{"", true, 52.52, 13.4, 50};
    const Assignment turned{"transform", "0,0,0,0,0,30:blocks.obj"};
    EXPECT_NEAR(bearingIn(frameOf({berlin[1]}, UpAxis::Z, own)), 226.98 + 50, 0.03);
    EXPECT_NEAR(bearingIn(frameOf({berlin[1], {"north", "-10"}}, UpAxis::Z, own)), 226.98 - 10, 0.03);
    // A model's own north turns with it; one that has none is turned on its site.
    EXPECT_NEAR(bearingIn(frameOf({berlin[1], turned}, UpAxis::Z, own)), 226.98 + 50 - 30, 0.03);
    EXPECT_NEAR(bearingIn(frameOf({berlin[0], berlin[1], turned}, UpAxis::Z)), 226.98, 0.03);
    EXPECT_FALSE(sunOf(frameOf({}, UpAxis::Z, own)));
}

TEST_F(SunPositions, FlagsForAPlacedSunLeaveOutItsAngles) {
    Shot shot;
    shot.look.sunAngles = {10, 20};
    shot.look.daylight.date = moment("2026-06-21T15:00+02:00");
    EXPECT_EQ(assignmentsFor(shot), (Assignments{{"date", "2026-06-21T15:00+02:00"}}));
}

TEST_F(SunPositions, TheSkyFollowsTheSunIntoTheNight) {
    const PhysicalSky midday = skyAt(55);
    EXPECT_NEAR(midday.light.sunlight.g * midday.towardsSun.y / midday.light.skyLight.g, 5, 0.7);
    const glm::vec3 paper = midday.groundRadiance() / PhysicalSky::groundColour;
    EXPECT_NEAR(paper.r / paper.b, 1, 0.03);
    EXPECT_GT(midday.light.skyLight.b, 1.5 * midday.light.skyLight.r);
    EXPECT_GT(skyAt(3).light.sunlight.r, 4 * skyAt(3).light.sunlight.b);

    float before = midday.light.skyLight.g;
    for (const float height : {20.0F, 8.0F, 2.0F, -0.1F, -3.0F, -7.0F, -12.0F, -60.0F}) {
        const ClearSky light = skyAt(height).light;
        EXPECT_LT(light.skyLight.g, before) << height;
        EXPECT_GT(light.skyLight.g, 0.04) << height;
        EXPECT_EQ(light.sunlight == glm::vec3(0), height < 0) << height;
        before = light.skyLight.g;
    }
}

TEST_F(SunPositions, TheEnvironmentHoldsTheSkysLightWithoutTheDisc) {
    const Frame frame = frameOf({{"environment", "sky"}, {"sun-angles", "70,25"}}, UpAxis::Z);
    const auto environment = Environment::of(frame);
    const CubeImage& cube = environment->levels[0];
    double onLevelPaper = 0;
    for (size_t texel = 0; texel < cube.texels.size(); ++texel) {
        const glm::vec3 way = cube.directionOf(texel);
        const double solidAngle =
            std::pow(std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)}), 3) * 4 / (cube.side * cube.side);
        onLevelPaper += cube.texels[texel].g * std::max(way.y, 0.0F) * solidAngle / std::numbers::pi;
    }
    EXPECT_NEAR(onLevelPaper / environment->sky->light.skyLight.g, 1, 0.01);
    const glm::vec3 sun = environmentFromWorld(frame) * glm::vec3(sunOf(frame)->towards);
    EXPECT_GT(environment->seenTowards(sun, 1e-3F).g, 10 * cube.sample(sun).g);
}

} // namespace oriel::test
