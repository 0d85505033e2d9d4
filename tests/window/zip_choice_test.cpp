#include "tests/support/model_files.h"
#include "tests/support/window_test.h"

#include <QInputDialog>

namespace oriel::test {

class ZipChoices : public WindowTest {
protected:
    struct Zipper : ModelFiles {
        using ModelFiles::zipped;
    };

    static void writeSite(const std::string& second) {
        write("site.zip", Zipper::zipped({{"first.gltf", squareGltf()}, {"in/second.gltf", second}}));
    }

    /// Cancels if `member` is empty.
    void openChoosing(const QString& member) {
        QTimer timer;
        QObject::connect(&timer, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget())) {
                EXPECT_EQ(dialog->comboBoxItems(), QStringList({"first.gltf", "in/second.gltf"}));
                dialog->setTextValue(member);
                dialog->done(member.isEmpty() ? QDialog::Rejected : QDialog::Accepted);
            }
        });
        timer.start(10);
        open("site.zip");
    }
};

TEST_F(ZipChoices, TheChosenModelOpensAndFollowsItsZip) {
    writeSite(squaresGltf({{"a", 0}, {"b", 2}}));
    const auto before = workspace().models;
    openChoosing("");
    EXPECT_EQ(workspace().models, before);
    openChoosing("in/second.gltf");
    EXPECT_EQ(workspace().models.at(0).file, "site.zip/in/second.gltf");
    EXPECT_EQ(frame().stage->instances().size(), 2);

    writeSite(squaresGltf({{"a", 0}, {"b", 2}, {"c", 4}}));
    waitUntil([&] { return window->document().scenes().at(0)->count(Primitive::Triangles) == 6; });
}

} // namespace oriel::test
