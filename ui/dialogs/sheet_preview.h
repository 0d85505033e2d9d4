#pragma once

#include "core/document/export_choices.h"
#include "core/export/page/paper_drawing.h"

#include <QLabel>

class QMenu;

namespace oriel {

struct Sheet;
struct SheetBlock;
struct SheetView;

/// The export dialog's preview. On a sheet, views are dragged to their places and by their edges to crop them, and a
/// right click offers the rest.
class SheetPreview : public QLabel {
    Q_OBJECT

public:
    explicit SheetPreview(ExportChoices& choices);

    /// Of the sheet, from 0; it may lie beyond the last.
    size_t wantedPage() const { return m_page; }
    /// `sheet` is null for a plain picture. A DXF file's views can only be cropped.
    void display(const QImage& image, std::shared_ptr<const Sheet> sheet, size_t page, bool viewsMove);
    /// Shows a text in place of the picture, and lets go of the models.
    void displayText(const QString& text);
    /// Where a point of the page, in millimetres, lies in the widget.
    QPointF placeOf(glm::dvec2 onPaper) const;

signals:
    /// The choices have changed.
    void edited();
    void pageTurned();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// What the pointer would drag.
    struct Grip {
        const SheetBlock* block = nullptr;
        const SheetView* view = nullptr;
        glm::ivec2 edges{0}; ///< For each axis: −1 for the picture's first edge, 1 for its last, 0 for neither.
    };

    double pixelsPerMillimetre() const;
    glm::dvec2 onPaper(QPointF position) const;
    Grip gripAt(QPointF position) const;
    /// Whole millimetres, unless that nearly puts the block in line with another.
    glm::dvec2 snappedShift() const;
    /// The block's box, or the picture's if it is being cropped.
    PaperBox draggedBox() const;
    void turnPage(int step);
    void change(const std::function<void(SheetOptions&)>& edit);
    void fillMenu(QMenu& menu, const Grip& grip);

    ExportChoices& m_choices;
    std::shared_ptr<const Sheet> m_sheet;
    size_t m_page = 0;
    size_t m_shownPage = 0;
    bool m_viewsMove = true;
    Grip m_grip;
    std::optional<glm::dvec2> m_pressedAt;
    glm::dvec2 m_shift{0}; ///< Millimetres since the press. It stays until the new picture comes.
    QWidget* m_pager;
    QLabel* m_pageNumber;
};

} // namespace oriel
