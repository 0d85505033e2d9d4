#pragma once

#include "ui/inspector/inspector_page.h"

class QComboBox;
class QLabel;
class QTreeWidget;

namespace oriel {

/// The selection's size, materials, transform and properties.
class PartPage : public InspectorPage {
    Q_OBJECT

public:
    explicit PartPage(ViewportHub& hub);
    void refresh() override;

private:
    FieldForm* materialForm();
    FieldForm* transformForm();
    QString factsOf(const Stage& selected) const;
    void listMaterials(const Stage* selected);
    void listProperties();

    QLabel* m_name;
    QLabel* m_facts;
    QComboBox* m_materials;
    QLabel* m_sharing;
    QTreeWidget* m_properties;
    QWidget* m_materialGroup = nullptr;
    QWidget* m_transformGroup = nullptr;
    QWidget* m_propertyGroup = nullptr;
    std::vector<MaterialId> m_listedMaterials;
    std::pair<std::weak_ptr<const Scene>, Selection> m_described; ///< Whose properties are listed.
};

} // namespace oriel
