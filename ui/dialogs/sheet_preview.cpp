#include "ui/dialogs/sheet_preview.h"

#include "core/export/sheet/sheet.h"
#include "ui/common/qt_painter.h"
#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

#include <algorithm>

namespace oriel {
namespace {

constexpr double gripPixels = 4;

template <class Entry>
void replaceEntry(std::vector<Entry>& entries, const Entry& entry) {
    std::erase_if(entries, [&](const Entry& other) { return other.view == entry.view; });
    entries.push_back(entry);
}

void forgetPlace(SheetOptions& options, const SheetBlock& block) {
    std::erase_if(options.places, [&](const ViewPlace& place) {
        return place.view == block.key || std::ranges::count(block.views, place.view, &SheetView::key) > 0;
    });
}

/// To the part of the view's picture that lies in `box`, with no more digits than the paper can show.
ViewCrop cropTo(const SheetView& view, const PaperBox& box) {
    const ViewCrop& edges = view.edges.value();
    const glm::dvec2 perMillimetre = (edges.max - edges.min) / view.picture.size();
    const double perUnit = std::pow(10, -std::floor(std::log10(perMillimetre.x / 10)));
    const auto onPlane = [&](double x, double y) {
        const glm::dvec2 fromFoot(x - view.picture.min.x, view.picture.max.y - y);
        return glm::round((edges.min + fromFoot * perMillimetre) * perUnit) / perUnit;
    };
    return {view.key, onPlane(box.min.x, box.max.y), onPlane(box.max.x, box.min.y)};
}

} // namespace

SheetPreview::SheetPreview(ExportChoices& choices)
    : m_choices(choices), m_pager(new QWidget), m_pageNumber(plainLabel()) {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMouseTracking(true);
    auto* row = new QHBoxLayout(m_pager);
    row->setContentsMargins(0, 0, 0, 0);
    for (const int step : {-1, 1}) {
        auto* button = new QToolButton;
        button->setObjectName(step < 0 ? "previousPage" : "nextPage");
        button->setAccessibleName(step < 0 ? tr("Previous page") : tr("Next page"));
        button->setArrowType(step < 0 ? Qt::LeftArrow : Qt::RightArrow);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, step] { turnPage(step); });
        row->addWidget(button);
    }
    row->insertWidget(1, m_pageNumber);
    m_pager->setAutoFillBackground(true);
    m_pager->setBackgroundRole(QPalette::Window);
    m_pager->hide();
    auto* corner = new QVBoxLayout(this);
    corner->setContentsMargins(0, 0, 0, 0);
    corner->addWidget(m_pager, 0, Qt::AlignTop | Qt::AlignRight);
}

void SheetPreview::display(const QImage& image, std::shared_ptr<const Sheet> sheet, size_t page, bool viewsMove) {
    if (m_pressedAt) // The drag's own edit will bring another.
        return;
    m_grip = {};
    m_shift = {};
    m_sheet = std::move(sheet);
    m_page = m_shownPage = page;
    m_viewsMove = viewsMove;
    setPixmap(QPixmap::fromImage(image));
    setBackgroundRole(m_sheet ? QPalette::Mid : QPalette::Base);
    setToolTip(m_sheet ? tr("Drag a view to move it, or its edge to crop it. A right click offers more.") : QString());
    m_pager->setVisible(m_sheet && m_sheet->pages.size() > 1);
    if (m_sheet)
        m_pageNumber->setText(tr("%1 / %2").arg(page + 1).arg(m_sheet->pages.size()));
}

void SheetPreview::displayText(const QString& text) {
    m_pressedAt.reset();
    display({}, nullptr, m_page, false);
    setText(text);
}

void SheetPreview::turnPage(int step) {
    const size_t count = m_sheet ? m_sheet->pages.size() : 1;
    m_page = (m_page + (step < 0 ? count - 1 : 1)) % count;
    emit pageTurned();
}

double SheetPreview::pixelsPerMillimetre() const {
    return pixmap().deviceIndependentSize().width() / m_sheet->pages[m_shownPage].size.x;
}

QPointF SheetPreview::placeOf(glm::dvec2 onPaper) const {
    return QRectF(rect()).center() + qt((onPaper - m_sheet->pages[m_shownPage].size / 2.0) * pixelsPerMillimetre());
}

glm::dvec2 SheetPreview::onPaper(QPointF position) const {
    return fromQt(position - placeOf({0, 0})) / pixelsPerMillimetre();
}

SheetPreview::Grip SheetPreview::gripAt(QPointF position) const {
    Grip grip;
    if (!m_sheet)
        return grip;
    const glm::dvec2 point = onPaper(position);
    const double reach = gripPixels / pixelsPerMillimetre();
    for (const SheetBlock& block : m_sheet->pages[m_shownPage].blocks) {
        if (block.box.contains(point))
            grip = {&block, &block.views.front()};
        for (const SheetView& view : block.views) {
            if (!view.picture.grown(reach).contains(point))
                continue;
            grip = {&block, &view};
            // All finds share their views, and the middle of a small view is for moving it.
            const glm::dvec2 inward = glm::min(view.picture.size() / 4.0, reach);
            if (view.edges && m_sheet->finds.empty())
                grip.edges = glm::ivec2(glm::greaterThan(point, view.picture.max - inward)) -
                             glm::ivec2(glm::lessThan(point, view.picture.min + inward));
        }
    }
    return grip;
}

glm::dvec2 SheetPreview::snappedShift() const {
    const SheetPage& page = m_sheet->pages[m_shownPage];
    const SheetBlock& block = *m_grip.block;
    glm::dvec2 shift = glm::round(block.corner() + m_shift) - block.corner();
    glm::dvec2 nearest(gripPixels / pixelsPerMillimetre());
    const PaperBox own = block.views.front().picture;
    for (const SheetBlock& other : page.blocks) {
        const PaperBox theirs = other.views.front().picture;
        for (const glm::dvec2 inLine : {theirs.min - own.min, theirs.max - own.max})
            for (int axis = 0; axis < 2 && &other != &block; ++axis)
                if (const double distance = std::abs(inLine[axis] - m_shift[axis]); distance < nearest[axis]) {
                    nearest[axis] = distance;
                    shift[axis] = inLine[axis];
                }
    }
    return glm::max(glm::min(shift, page.size - block.box.max), -block.box.min);
}

PaperBox SheetPreview::draggedBox() const {
    if (m_grip.edges == glm::ivec2(0))
        return m_grip.block->box.moved(m_shift == glm::dvec2(0) ? m_shift : snappedShift());
    constexpr double leastSide = 2;
    PaperBox box = m_grip.view->picture;
    for (int axis = 0; axis < 2; ++axis) {
        if (m_grip.edges[axis] < 0)
            box.min[axis] = std::min(box.min[axis] + m_shift[axis], box.max[axis] - leastSide);
        if (m_grip.edges[axis] > 0)
            box.max[axis] = std::max(box.max[axis] + m_shift[axis], box.min[axis] + leastSide);
    }
    return box;
}

void SheetPreview::change(const std::function<void(SheetOptions&)>& edit) {
    SheetOptions options = m_choices.options().sheet;
    edit(options);
    m_choices.chooseSheet(options);
    emit edited();
}

void SheetPreview::mousePressEvent(QMouseEvent* event) {
    m_shift = {};
    m_grip = gripAt(event->position());
    if (event->button() == Qt::LeftButton && m_grip.block && (m_viewsMove || m_grip.edges != glm::ivec2(0)))
        m_pressedAt = onPaper(event->position());
}

void SheetPreview::mouseMoveEvent(QMouseEvent* event) {
    if (m_pressedAt)
        m_shift = onPaper(event->position()) - *m_pressedAt;
    else if (m_shift == glm::dvec2(0))
        m_grip = gripAt(event->position());
    const glm::ivec2 edges = m_grip.edges;
    if (edges == glm::ivec2(0))
        setCursor(m_grip.block && m_viewsMove ? Qt::SizeAllCursor : Qt::ArrowCursor);
    else if (edges.x * edges.y == 0)
        setCursor(edges.x != 0 ? Qt::SizeHorCursor : Qt::SizeVerCursor);
    else
        setCursor(edges.x == edges.y ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor);
    update();
}

void SheetPreview::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (!std::exchange(m_pressedAt, std::nullopt))
        return;
    if (glm::length(m_shift) * pixelsPerMillimetre() < gripPixels) {
        m_shift = {};
        return emit pageTurned(); // A picture may have been passed over meanwhile.
    }
    const SheetBlock& block = *m_grip.block;
    change([&](SheetOptions& options) {
        if (m_grip.edges != glm::ivec2(0))
            return replaceEntry(options.crops, cropTo(*m_grip.view, draggedBox()));
        forgetPlace(options, block);
        options.places.push_back(
            {block.key, glm::round((block.corner() + snappedShift()) * 100.0) / 100.0, block.page});
    });
}

void SheetPreview::fillMenu(QMenu& menu, const Grip& grip) {
    const auto offer = [this](QMenu& in, const QString& text, const std::function<void(SheetOptions&)>& edit) {
        return in.addAction(text, this, [this, edit] { change(edit); });
    };
    const SheetOptions& now = m_choices.options().sheet;
    if (const std::string key = grip.view ? grip.view->key : "";
        grip.view && grip.view->scale && m_sheet->finds.empty()) {
        const auto own = std::ranges::find(now.scales, key, &ViewScale::view);
        QMenu& scales = *menu.addMenu(tr("&Scale of This View"));
        const auto tick = [](QAction* action, bool isChosen) {
            action->setCheckable(true);
            action->setChecked(isChosen);
        };
        tick(offer(scales, tr("That of the Sheet"),
                   [key](SheetOptions& options) {
                       std::erase_if(options.scales, [&](const ViewScale& each) { return each.view == key; });
                   }),
             own == now.scales.end());
        PlanScale scale = PlanScale::upTo(12 * grip.view->scale->ratio());
        for (int count = 0; count < 9; ++count, scale = PlanScale::upTo(0.999 * scale.ratio()))
            tick(offer(scales, qt(scale.text()),
                       [key, scale](SheetOptions& options) {
                           replaceEntry(options.scales, {key, scale});
                       }),
                 own != now.scales.end() && own->scale == scale);
        offer(menu, tr("&Uncrop"), [key](SheetOptions& options) {
            std::erase_if(options.crops, [&](const ViewCrop& each) { return each.view == key; });
        })->setEnabled(std::ranges::count(now.crops, key, &ViewCrop::view) > 0);
    }
    if (grip.block && m_viewsMove) {
        QMenu& pages = *menu.addMenu(tr("Move to &Page"));
        const auto moveTo = [block = *grip.block](int page) {
            return [block, page](SheetOptions& options) {
                forgetPlace(options, block);
                options.places.push_back({block.key, glm::round(block.corner()), page});
            };
        };
        int last = 0;
        for (size_t page = 0; page < m_sheet->pages.size() && !m_sheet->pages[page].blocks.empty(); ++page) {
            last = m_sheet->pages[page].blocks.front().page;
            offer(pages, QString::number(page + 1), moveTo(last))->setEnabled(page != m_shownPage);
        }
        offer(pages, tr("A New Page"), moveTo(std::min(last + 1, 1000)));
    }
    offer(menu, tr("&Arrange All Anew"), [](SheetOptions& options) {
        options.places.clear();
    })->setEnabled(!now.places.empty());
}

void SheetPreview::contextMenuEvent(QContextMenuEvent* event) {
    if (!m_sheet)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillMenu(*menu, gripAt(event->pos()));
    menu->popup(event->globalPos());
}

void SheetPreview::leaveEvent(QEvent* /*event*/) {
    if (!m_pressedAt && m_shift == glm::dvec2(0))
        m_grip = {};
    update();
}

void SheetPreview::paintEvent(QPaintEvent* event) {
    QLabel::paintEvent(event);
    if (!m_grip.block)
        return;
    QPainter painter(this);
    const auto rectangleOf = [this](const PaperBox& box) { return QRectF(placeOf(box.min), placeOf(box.max)); };
    QColor colour = palette().color(QPalette::Highlight);
    painter.setPen(QPen(colour, 1, Qt::DashLine));
    painter.drawRect(rectangleOf(m_grip.view->picture));
    if (m_shift == glm::dvec2(0))
        return;
    painter.setPen(colour);
    colour.setAlpha(50);
    painter.setBrush(colour);
    painter.drawRect(rectangleOf(draggedBox()));
}

} // namespace oriel
