#include "ui/panels/volume_details.h"

#include "core/params/bind.h"
#include "core/scene/marks/volume.h"
#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace oriel {
namespace {

// The entries of the list of bases.
constexpr int cornersBase = 0;
constexpr int levelBase = 1;
constexpr int firstModelBase = 2;

Fields levelFields(double& level) {
    return {field(level, {"level", QT_TRANSLATE_NOOP("Options", "Level"), "length",
                          QT_TRANSLATE_NOOP("Options", "The height that the volume is measured from.")})
                .ofLengths()};
}

} // namespace

VolumeDetails::VolumeDetails(ViewportHub& hub)
    : m_hub(hub), m_figures(plainLabel({}, true)), m_base(new QComboBox), m_level(makeLevelForm()) {
    m_figures->setObjectName("volumeFigures");
    m_figures->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_base->setObjectName("volumeBase");
    m_base->setAccessibleName(tr("Base of the volume"));
    m_base->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_base, &QComboBox::activated, this, &VolumeDetails::chooseBase);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_figures, m_base, m_level})
        column->addWidget(widget);
    connect(&hub, &ViewportHub::changed, this, &VolumeDetails::refresh);
    hub.document.observe(Change::Marks | Change::Staging | Change::Models, this, [this] { refresh(); });
    hide();
}

const Mark* VolumeDetails::selected() const {
    const Marks& marks = m_hub.document.workspace().marks;
    const size_t index = m_hub.selectedMark.value_or(marks.size());
    return index < marks.size() && marks[index].kind == MarkKind::Volume ? &marks[index] : nullptr;
}

FieldForm* VolumeDetails::makeLevelForm() {
    const auto read = [this](const FieldForm::Use& use) {
        double level = selected() ? selected()->base.level.value_or(0) : 0;
        use(levelFields(level));
    };
    const auto write = [this](const FieldForm::Use& use, const QString& name, bool continues) {
        if (!continues)
            m_gesture = m_hub.document.newGesture();
        if (selected() && selected()->base.level)
            m_hub.document.edit(
                name, Weight::Editing,
                [&](Workspace& workspace) { use(levelFields(*workspace.marks[*m_hub.selectedMark].base.level)); },
                m_gesture);
    };
    return new FieldForm(
        {.read = read, .write = write, .scale = [this] {
             const auto stage = m_hub.document.stage();
             return LengthScale{stage->metresPerUnit(), stage->scenes().empty() ? 1 : stage->wholeSizeOf(0)};
         }});
}

void VolumeDetails::chooseBase(int index) {
    if (!selected())
        return;
    const auto stage = m_hub.document.stage();
    VolumeBase base;
    if (index == levelBase)
        base.level =
            selected()->base.level.value_or(glm::dot(selected()->points[0].inWorld(*stage), upVector(stage->upAxis())));
    else if (index >= firstModelBase)
        base.model = uint32_t(index - firstModelBase);
    m_hub.edit(tr("Change base"), Weight::Editing,
               [&](Workspace& workspace) { workspace.marks[*m_hub.selectedMark].base = base; });
}

void VolumeDetails::refresh() {
    const Mark* mark = selected();
    setVisible(mark != nullptr);
    if (!mark)
        return;
    const auto stage = m_hub.document.stage();
    const MeasureFormat format(m_hub.document.workspace().markStyle, *stage);
    const auto volume = volumeIfReady(*mark, *stage);
    m_figures->setText(
        volume ? tr("Cut, above the base: %1\nFill, below it: %2\nNo data: %3 of the outline")
                     .arg(qt(format.volume(volume->cut)), qt(format.volume(volume->fill)), qt(volume->missingText()))
               : tr("Measuring…") + "\n\n");

    QStringList bases = {tr("Against the plane of its corners"), tr("Against a level")};
    for (const auto& scene : stage->scenes().size() > 1 ? stage->scenes() : Scenes())
        bases.append(tr("Against %1").arg(qt(scene->name)));
    // Filling the list anew would close it under the user's hand.
    if (m_base->property("entries").toStringList() != bases) {
        m_base->setProperty("entries", bases);
        m_base->clear();
        m_base->addItems(bases);
    }
    m_base->setCurrentIndex(mark->base.model ? firstModelBase + int(*mark->base.model)
                                             : (mark->base.level ? levelBase : cornersBase));
    m_level->setVisible(mark->base.level.has_value());
    m_level->refresh();
}

} // namespace oriel
