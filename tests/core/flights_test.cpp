#include "core/import/import.h"
#include "core/view/film/flight_path.h"
#include "core/view/framing/framing.h"
#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <random>

namespace oriel::test {

class Flights : public Sandbox {
protected:
    Flights() {
        writeRoom();
        scenes = {importModel("room.obj")};
    }

    Shot stopAt(glm::dvec3 place, double yaw, const Assignments& flags = {}) const {
        Shot shot{{.aim = Aim::at(Placement::fromAngles(place, {.yaw = yaw}))}};
        applyAssignments(shot, flags, Stage(scenes));
        return shot;
    }
    FlightPath pathOf(std::vector<FlightKey> keys, const std::vector<Shot>& stops,
                      std::optional<double> speed = {}) const {
        keys.resize(stops.size());
        return {{"tour", keys, speed}, stops, Stage(scenes), 1};
    }
    static glm::dvec3 placeAt(const FlightPath& path, double seconds) { return *path.at(seconds).view.aim.position; }
    static double speedAt(const FlightPath& path, double seconds) {
        return glm::distance(placeAt(path, seconds - 0.005), placeAt(path, seconds + 0.005)) / 0.01;
    }

    Scenes scenes;
};

TEST_F(Flights, SpeedIsEvenOverLegsOfAnyLength) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> step(1, 20);
    for (int trial = 0; trial < 20; ++trial) {
        std::vector<Shot> stops;
        glm::dvec3 place(0);
        stops.reserve(5);
        for (int key = 0; key < 5; ++key)
            stops.push_back(stopAt(place += glm::dvec3(step(random) + 3, step(random) - 10, step(random) - 10), 0));
        const FlightPath path = pathOf({}, stops, 2);
        for (int sample = 0; sample <= 100; ++sample)
            ASSERT_NEAR(speedAt(path, 1.01 + (path.duration() - 2.02) * sample / 100), 2, 0.01);
        EXPECT_LT(speedAt(path, 0.01), 0.03);
        for (size_t key = 0; key < stops.size(); ++key)
            EXPECT_LT(glm::distance(placeAt(path, path.arrival(key)), *stops[key].view.aim.position), 1e-6);
    }
}

TEST_F(Flights, KeysKeepTheirTimesAndHolds) {
    const FlightPath path =
        pathOf({{"a", 2, 1}, {"b", 3, 0.5}, {"c", 0}, {"d", {}, 2}},
               {stopAt({0, 0, 0}, 0), stopAt({4, 0, 0}, 90), stopAt({4, 0, 6}, 0), stopAt({9, 9, 9}, 0)});
    EXPECT_DOUBLE_EQ(path.duration(), 8.5);
    EXPECT_EQ(placeAt(path, 0.99), glm::dvec3(0));
    EXPECT_NEAR(placeAt(path, 2).x, 2, 1e-9);
    EXPECT_NEAR(placementOf(path.at(2).view).angles().yaw, 45, 1e-6);
    EXPECT_EQ(placeAt(path, 3.4), glm::dvec3(4, 0, 0));
    EXPECT_NEAR(placeAt(path, 6.499).z, 6, 0.01);
    EXPECT_EQ(placeAt(path, 6.5), glm::dvec3(9)); // A leg of no time is a cut.

    const FlightPath linear = pathOf({{"a", 4, 0, Easing::Linear}, {"b", {}, 0, Easing::Linear}},
                                     {stopAt({0, 0, 0}, 170), stopAt({8, 0, 0}, -170)});
    EXPECT_NEAR(placeAt(linear, 0.5).x, 1, 1e-9);
    EXPECT_NEAR(placementOf(linear.at(1).view).angles().yaw, 175, 1e-6); // The short way round.
}

TEST_F(Flights, NothingJerksAtAKeyBetweenLegsOfDifferentSpeeds) {
    const FlightPath path =
        pathOf({{"a", 2}, {"b", 6}}, {stopAt({0, 0, 0}, 0), stopAt({8, 0, 0}, 40), stopAt({10, 0, 3}, 90)});
    EXPECT_NEAR(speedAt(path, 1.994), speedAt(path, 2.006), 0.06);
    const auto yawAt = [&](double seconds) { return placementOf(path.at(seconds).view).angles().yaw; };
    EXPECT_NEAR((yawAt(2) - yawAt(1.999)) / (yawAt(2.001) - yawAt(2)), 1, 0.02);
}

TEST_F(Flights, LensCutAndSunMoveAlong) {
    const FlightPath path = pathOf(
        {{"a", 4}},
        {stopAt({0, 0, 0}, 0, {{"fov", "30"}, {"section", "y=0"}, {"place", "50,0"}, {"date", "2026-06-01T08:00Z"}}),
         stopAt({1, 0, 0}, 0,
                {{"fov", "70"},
                 {"section", "y=1"},
                 {"section", "x=-1"},
                 {"place", "50,0"},
                 {"date", "2026-06-05T16:00Z"}})});
    Shot middle = path.at(2);
    EXPECT_NEAR(std::get<double>(findField(middle.fields(), "fov")->get()), 50, 1e-9);
    EXPECT_EQ(middle.look.daylight.date->text(), "2026-06-03T12:00+00:00");
    ASSERT_EQ(middle.staging.sections.size(), 2);
    EXPECT_NEAR(middle.staging.sections[0].offset, 0.5, 1e-9);
    EXPECT_NEAR(middle.staging.sections[1].offset, 1, 1e-6); // Half way from the room's wall at 3.
}

TEST_F(Flights, TheClipPlaysUnlessTheKeysTimeIt) {
    write("morph.gltf", morphingGltf());
    scenes = {importModel("morph.gltf")};
    EXPECT_NEAR(*pathOf({{"a", 20}}, {stopAt({0, 0, 5}, 0), stopAt({1, 0, 5}, 0)}).at(11).staging.time, 2, 1e-9);
    EXPECT_NEAR(*pathOf({{"a", 20}}, {stopAt({0, 0, 5}, 0, {{"time", "8"}}), stopAt({1, 0, 5}, 0, {{"time", "2"}})})
                     .at(10)
                     .staging.time,
                5, 1e-9);
}

TEST_F(Flights, AWayThroughASurfaceIsFound) {
    const std::vector<FlightKey> keys(3, {"a", 4, 0, Easing::Ease});
    const FlightPath path = pathOf(keys, {stopAt({0, 0, 1}, 0), stopAt({0, 0, 0}, 0), stopAt({2.5, 0, 0}, 0)});
    const auto crossings = path.crossings(scenes);
    ASSERT_EQ(crossings.size(), 1);
    EXPECT_EQ(crossings[0].leg, 1);
    EXPECT_NEAR(crossings[0].point.x, 1.2, 1e-6);
    EXPECT_NEAR(placeAt(path, crossings[0].seconds).x, 1.2, 0.01);
}

TEST_F(Flights, KeysReadBackFromTheirText) {
    for (const FlightKey& key : {FlightKey{"Hall"}, FlightKey{"a@b, c", 2.5, 1, Easing::Linear}})
        EXPECT_EQ(FlightKey::parse(key.text()), key);
    EXPECT_EQ(FlightKey::parse("Hall@auto, 2"), (FlightKey{"Hall", {}, 2}));
    for (const char* wrong : {"", "@1", "Hall@-1", "Hall@1,2,3", "Hall@1,2,ease,4", "Hall@nan"})
        EXPECT_EQ(FlightKey::parse(wrong), std::nullopt) << wrong;
}

} // namespace oriel::test
