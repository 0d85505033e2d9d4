#include "ui/window/welcome.h"

#include "ui/common/settings.h"
#include "ui/common/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

#include <algorithm>

namespace oriel {

Welcome::Welcome(DocumentFiles& files) : m_files(files), m_recent(new QWidget) {
    auto* logo = new QLabel;
    logo->setPixmap(QApplication::windowIcon().pixmap(96));
    QLabel* title = plainLabel("Oriel");
    QFont font = title->font();
    font.setPointSizeF(font.pointSizeF() * 2.6);
    title->setFont(font);
    auto* open = new QPushButton(icon("open"), tr("Open a Model…"));
    auto* demo = new QPushButton(icon("camera"), tr("Explore the Demo Scene"));
    demo->setObjectName("demoButton");
    connect(open, &QPushButton::clicked, &files, &DocumentFiles::chooseAndOpen);
    connect(demo, &QPushButton::clicked, &files, [&files] { files.open({ModelSource()}); });
    for (QPushButton* button : {open, demo})
        button->setMinimumSize(fontMetrics().averageCharWidth() * 36, fontMetrics().height() * 2 + 6);
    QLabel* hint = plainLabel(tr("or drop a file here"));
    hint->setForegroundRole(QPalette::PlaceholderText);
    QLabel* heading = plainLabel(tr("Recent"));
    heading->setForegroundRole(QPalette::PlaceholderText);
    auto* recent = new QVBoxLayout(m_recent);
    recent->setSpacing(0);
    recent->addWidget(heading, 0, Qt::AlignHCenter);

    auto* column = new QVBoxLayout(this);
    column->addStretch(2);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{logo, title, plainLabel(tr("Any camera, in any stereo, at any size")), nullptr,
                                         open, demo, hint, m_recent})
        widget ? column->addWidget(widget, 0, Qt::AlignHCenter) : column->addSpacing(18);
    column->addStretch(3);
}

void Welcome::showEvent(QShowEvent*) {
    qDeleteAll(m_recent->findChildren<QPushButton*>());
    const Texts recent = Settings::stored().recentFiles;
    m_recent->setVisible(!recent.empty());
    for (const std::string& path : std::span(recent).first(std::min<size_t>(recent.size(), 5))) {
        const QString file = qt(path);
        auto* button = new QPushButton(withoutMnemonics(QFileInfo(file).fileName()));
        button->setFlat(true);
        button->setToolTip(file.toHtmlEscaped().prepend("<p>"));
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, path] { m_files.open({{path}}); });
        m_recent->layout()->addWidget(button);
    }
}

} // namespace oriel
