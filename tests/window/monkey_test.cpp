#include "core/workspace/scene_json.h"
#include "tests/support/window_test.h"
#include "ui/inspector/inspector.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>

#include <random>

namespace oriel::test {

/// Uses the window at random. ORIEL_MONKEY_SEED and ORIEL_MONKEY_STEPS give it other and longer runs.
class Monkey : public WindowTest {
protected:
    void step() {
        switch (below(10)) {
        case 0:
            return QTest::mouseClick(&canvas(), Qt::LeftButton, {}, anyPlace());
        case 1:
            return drag(canvas(), anyPlace(), anyPlace(), std::array{Qt::LeftButton, Qt::MiddleButton}[below(2)]);
        case 2:
            return scroll(anyPlace(), int(below(7)) - 3);
        case 3:
            if (auto* line = anyShown<QLineEdit>())
                typeInto(*line);
            return;
        case 4:
            if (auto* box = anyShown<QComboBox>(); box && box->count() > 0)
                QTest::keyClick(box, below(3) == 0 ? Qt::Key_Up : Qt::Key_Down);
            return;
        case 5:
            if (auto* tabs = anyShown<QTabBar>(); tabs && tabs->count() > 0)
                tabs->setCurrentIndex(int(below(size_t(tabs->count()))));
            if (auto* button = anyShown<QAbstractButton>())
                button->click();
            return;
        default:
            return triggerAny();
        }
    }

    std::mt19937 random{unsigned(qEnvironmentVariableIntValue("ORIEL_MONKEY_SEED"))};

private:
    size_t below(size_t count) { return random() % count; }
    QPoint anyPlace() {
        return {int(below(size_t(std::max(canvas().width(), 1)))), int(below(size_t(std::max(canvas().height(), 1))))};
    }

    template <class Widget>
    Widget* anyShown() {
        QList<Widget*> all = window->findChildren<Widget*>();
        all.removeIf([](const Widget* each) { return !each->isVisible() || !each->isEnabled(); });
        return all.empty() ? nullptr : all[qsizetype(below(size_t(all.size())))];
    }

    void typeInto(QLineEdit& line) {
        const QStringList texts = {"0", "1", "-1", "0.5", "3", "45", "1e9", "", "2 m", "<b>a</b>"};
        const QPointer<QLineEdit> alive(&line);
        line.selectAll();
        for (const QChar letter : texts[qsizetype(below(size_t(texts.size())))] + '\r')
            if (alive)
                QTest::keyClick(alive, letter.toLatin1());
    }

    void triggerAny() {
        // These start a new history, or open a socket.
        const QStringList leftAlone = {"quit", "close", "demo", "remove-model", "track-head"};
        const QList<QAction*>& actions = window->hub().shortcutActions;
        QAction* action = actions[qsizetype(below(size_t(actions.size())))];
        if (!leftAlone.contains(action->objectName()))
            action->trigger();
    }
};

TEST_F(Monkey, BreaksNothingAndCanBeUndoneToTheStart) {
    Document& document = window->document();
    const auto saved = [&] {
        return sceneJson({document.workspace(), document.workspace().layout.viewports().front()}, "/");
    };
    const Json start = saved();
    QTimer dismisser;
    QObject::connect(&dismisser, &QTimer::timeout, [] {
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        for (QWidget* widget : QApplication::topLevelWidgets())
            if (auto* dialog = qobject_cast<QDialog*>(widget); dialog && dialog->isVisible())
                dialog->reject();
    });
    dismisser.start(5);

    const int steps = std::max(qEnvironmentVariableIntValue("ORIEL_MONKEY_STEPS"), 600);
    for (int index = 0; index < steps; ++index) {
        step();
        QTest::qWait(2);
    }
    window->hub().flightPlayer.setPlaying(false);
    const Json end = saved();
    const int done = document.history().index();
    EXPECT_GT(done, steps / 10);
    EXPECT_EQ(sceneJson(sceneFromJson(end, "/"), "/"), end);
    document.history().setIndex(0);
    EXPECT_EQ(Json::diff(start, saved()), Json::array());
    EXPECT_FALSE(window->isWindowModified());
    document.history().setIndex(done);
    EXPECT_EQ(Json::diff(end, saved()), Json::array());
}

} // namespace oriel::test
