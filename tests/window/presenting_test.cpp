#include "core/base/descriptor.h"
#include "core/document/export_choices.h"
#include "core/export/job/export_plan.h"
#include "core/view/framing/framing.h"
#include "tests/support/box_room.h"
#include "tests/support/window_test.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/panels/flights_panel.h"

#include <QAbstractSlider>
#include <QLabel>
#include <QListWidget>

#include <arpa/inet.h>

namespace oriel::test {

class Presenting : public WindowTest {
protected:
    void assign(const Assignments& flags) {
        window->document().edit("Flags", Weight::Editing, [&](Workspace& edited) {
            Shot shot = edited.shotOf(window->document().activeViewport());
            applyAssignments(shot, flags, *window->document().stage());
            edited.setShot(window->document().activeViewport(), shot);
        });
        settle();
    }
    void addKeys() {
        for (const std::string place : {"0,0,1", "0,0,0", "2.5,0,0"}) {
            assign({{"position", place}, {"angles", "0,0,0"}});
            trigger("add-key");
        }
    }
    static QList<QWidget*> showWindows() {
        QList<QWidget*> found = QApplication::topLevelWidgets();
        found.removeIf([](const QWidget* widget) { return widget->objectName() != "showOutput"; });
        return found;
    }
    FlightPlayer& player() { return window->hub().flightPlayer; }
};

TEST_F(Presenting, AFlightIsBuiltTimedAndScrubbedWithoutMovingTheViewportsOwnCamera) {
    addKeys();
    FlightsPanel& panel = window->flightsPanel();
    panel.findChild<QListWidget*>("flightKeys")->setCurrentRow(0, QItemSelectionModel::ClearAndSelect);
    enter(panel.findChild<QWidget*>("hold"), "2");
    EXPECT_EQ(workspace().flights.at(0).keys.at(0).hold, 2);
    waitUntil(
        [&] { return panel.findChild<QLabel*>("flightWarnings")->text().contains("between 'Key 2' and 'Key 3'"); });

    const Workspace before = workspace();
    window->findChild<QAbstractSlider*>("flightTime")->setValue(1500);
    settle();
    EXPECT_EQ(frame().camera.placement.location, glm::dvec3(0, 0, 1));
    EXPECT_EQ(workspace(), before);
    choose("projection", "Dome master");
    trigger("play-flight");
    waitUntil([&] { return frame().camera.placement.location.z < 0.99 && !frame().camera.isFlat(); });
    player().stop();
    settle();
    EXPECT_EQ(frame().camera.placement.location, glm::dvec3(2.5, 0, 0));

    ExportChoices choices(window->document());
    choices.chooseFlight("Flight 1");
    const ExportPlan plan = planExport(choices.job("a.mp4"));
    EXPECT_EQ(plan.frameCount(), std::lround(30 * player().path()->duration()));
    EXPECT_EQ(plan.files[0].pictures.back().parts[0].shot.view.projection->name(), "fisheye");

    window->document().edit("Flight", Weight::Editing, [](Workspace& edited) {
        edited.flights.emplace_back(Flight(edited.flights[0])).name = "Second";
    });
    choices.chooseFlight("Second");
    // Each kind of film follows each other, and keeps the flight.
    const std::vector<ExportPreset>& presets = exportPresets();
    for (size_t index = presets.size(); index-- > 0;)
        if (presets[index].view && presets[index].product == Product::Film) {
            choices.choosePreset(index);
            EXPECT_EQ(planExport(choices.job(std::string("a.") + presets[index].ending)).flight.value().name, "Second");
        }

    window->document().save("s.oriel");
    const std::vector<Flight> saved = workspace().flights;
    open("s.oriel");
    EXPECT_EQ(workspace().flights, saved);
}

TEST_F(Presenting, AMomentOfAFlightIsWhatIsExportedAndWhereAKeyGoes) {
    addKeys();
    const double moment = player().path()->arrival(1) / 2;
    const double second = player().path()->arrival(1);
    player().seek(moment);
    const glm::dvec3 shown = placement().location;
    EXPECT_NEAR(shown.z, 0.5, 0.4);
    EXPECT_EQ(window->exporter().job().shot.view.aim.position, shown);

    trigger("add-key");
    EXPECT_EQ(workspace().flights.at(0).keys.at(1).view, "Key 4");
    EXPECT_NEAR(player().path()->arrival(1), moment, 1e-9);
    EXPECT_NEAR(player().path()->arrival(2), second, 1e-9);
}

TEST_F(Presenting, AKeyIsDraggedInAPlanAndFollowsItsView) {
    addKeys();
    assign({{"projection", "orthographic"}, {"view", "top"}});
    QUndoStack& history = window->document().history();
    drag(canvas(), seenAt({0, 0, 1}), seenAt({-2, 0, 3}));
    EXPECT_LT(glm::distance(player().path()->placeOf(0), {-2, 0, 3}), 0.05);
    history.undo();
    EXPECT_EQ(player().path()->placeOf(0), glm::dvec3(0, 0, 1));

    window->document().edit("Views", Weight::Editing, [](Workspace& edited) {
        edited.renameView(0, "Door");
        edited.deleteView(1);
    });
    EXPECT_EQ(workspace().flights.at(0).keys, (std::vector<FlightKey>{{"Door"}, {"Key 3"}}));
}

TEST_F(Presenting, AnExportAsksBeforeItChangesWhatARunningShowShows) {
    assign({{"preset", "dome"}, {"position", "0,0,0"}, {"shading", "unlit"}});
    trigger("run-show");
    const Workspace before = workspace();
    answer("No");
    window->exporter().showFor(Product::Panorama);
    EXPECT_THAT(asked.toStdString(), HasSubstr("running show"));
    EXPECT_EQ(workspace(), before);
    answer("Yes");
    window->exporter().showFor(Product::Panorama);
    EXPECT_EQ(workspace().viewports.at(0).view.projection->name(), "equirectangular");
}

TEST_F(Presenting, AShowOutputHasThePictureAloneOnBlack) {
    assign({{"preset", "dome"}, {"position", "0,0,0"}, {"shading", "unlit"}});
    trigger("dome-guides");
    trigger("select-all");
    trigger("run-show");
    ASSERT_EQ(showWindows().size(), 1);
    QWidget& output = *showWindows()[0];
    waitUntil([&] { return output.grab().toImage().pixel(output.rect().center()) != qRgb(0, 0, 0); });
    const QImage shown = output.grab().toImage();
    const QString size = QString::number(shown.height());
    const QImage exported =
        render("room.obj --preset dome --position 0,0,0 --shading unlit --angles 0," +
               formatNumber(frame().camera.placement.angles().yaw) + ",0 --size " + size.toStdString());
    EXPECT_LT(shareDiffering(shown.copy((shown.width() - shown.height()) / 2, 0, shown.height(), shown.height()),
                             exported, 40),
              0.004);

    EXPECT_FALSE(workspace().show.outputs.at(0).screen.empty());

    const QPoint besideDome(shown.width() / 10, shown.height() / 2);
    ASSERT_EQ(shown.pixel(besideDome), qRgb(0, 0, 0));
    const std::string edge = formatNumber(double(shown.width()) / shown.height());
    write("wide.data", replaced("2\n2 2\n-X -1 0 0 1\nX -1 1 0 1\n-X 1 0 1 1\nX 1 1 1 1\n", "X", edge));
    assign({{"warp", "wide.data"}});
    const QRgb stretched = exported.pixel(exported.width() / 10, exported.height() / 2);
    waitUntil([&] { return difference(output.grab().toImage().pixel(besideDome), stretched) < 3; });
    trigger("run-show");
    EXPECT_TRUE(showWindows().empty());
}

TEST_F(Presenting, ATrackerMovesTheHeadOnlyWhenAskedAndBadPacketsDoNot) {
    const Descriptor sender(socket(AF_INET, SOCK_DGRAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    {
        // The system finds a port that is free.
        const Descriptor probe(socket(AF_INET, SOCK_DGRAM, 0));
        socklen_t length = sizeof address;
        ASSERT_EQ(bind(probe.get(), reinterpret_cast<sockaddr*>(&address), length), 0);
        getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &length);
    }
    const auto send = [&](const std::vector<double>& values) {
        sendto(sender.get(), values.data(), 8 * values.size(), 0, reinterpret_cast<sockaddr*>(&address),
               sizeof address);
    };
    window->document().edit("Port", Weight::Editing, [&](Workspace& edited) {
        edited.show = {.trackerPort = ntohs(address.sin_port), .trackerFlips = *TrackerFlips::parse("x")};
    });
    assign({{"rig", "cave"}, {"position", "0,0,0"}, {"angles", "0,0,0"}});
    EXPECT_FALSE(window->showControl().isTracking());
    trigger("track-head");
    const Workspace before = workspace();
    send({20, 10, 0, 0, 0, 0});
    send({NAN, 0, 0, 0, 0, 0});
    send({1e9, 0, 0, 0, 0, 0});
    send({50, 50, 50});
    send({50, 50, 50, 0, 0, 0, 0});
    waitUntil([&] { return glm::distance(frame().camera.placement.location, {-0.2, 0.1, 0}) < 1e-9; });
    send({0, 0, -500, 0, 0, 0});
    waitUntil([&] { return std::abs(frame().camera.placement.location.z + 1.436) < 1e-9; }); // Short of the front wall.
    EXPECT_EQ(workspace(), before);
    trigger("track-head");
    settle();
    EXPECT_EQ(frame().camera.placement.location, glm::dvec3(0));
}

TEST_F(Presenting, WhatBreaksTheBudgetIsMarked) {
    // The box's face is 1.6 away and the far wall 5, with 3% allowed either way.
    assign({{"position", "0,0,0"},
            {"target", "0,0,-1"},
            {"fov", "90"},
            {"stereo", "left"},
            {"convergence", "2.5"},
            {"eye-separation", "1"}});
    trigger("parallax-marks");
    settle();
    const QImage& marks = canvas().picture()->panes.at(0).parallaxMarks;
    const auto markAt = [&](glm::dvec3 point) {
        const glm::dvec2 uv = frame().camera.projectWorld(point, frame().eye(leftEye)).value();
        return marks.pixel(int((uv.x + 1) / 2 * marks.width()), int((1 - uv.y) / 2 * marks.height()));
    };
    EXPECT_EQ(qRed(markAt({-0.4, 0, -1.6})), 255);
    EXPECT_EQ(markAt({-2, 1.8, -5}), qRgba(40, 110, 255, 150));
    EXPECT_EQ(qAlpha(markAt({-0.5, 2, -2.5})), 0);
}

TEST_F(Presenting, ALightFieldWobblesThroughItsViews) {
    choose("stereo", "Quilt");
    settle();
    EXPECT_EQ(canvas().picture()->panes.size(), 48);
    window->findChild<QAction*>("wobble")->trigger(); // It then never settles.
    waitUntil([&] { return frame().soleEye.value_or(0) > 0.3; });
    waitUntil([&] { return frame().soleEye.value_or(0) < -0.3; });
    EXPECT_EQ(canvas().picture()->panes.size(), 1);
}

} // namespace oriel::test
