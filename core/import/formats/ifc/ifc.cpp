#include "core/base/text.h"
#include "core/import/formats/ifc/places.h"
#include "core/import/formats/ifc/properties.h"
#include "core/import/formats/ifc/tree.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/zip/archive.h"

namespace oriel::ifc {
namespace {

Bytes unzipped(Bytes bytes, SceneBuilder& builder) {
    const zip::Archive archive(std::move(bytes));
    Texts models = archive.paths();
    std::erase_if(models, [](const std::string& path) {
        return !lowerCase(path).ends_with(".ifc") || path.starts_with("__MACOSX");
    });
    if (models.empty())
        throw Error("the archive holds no .ifc file");
    if (models.size() > 1)
        builder.warn("the archive holds " + std::to_string(models.size()) + " IFC files, and only " +
                     inQuotes(models[0]) + " is shown");
    return Bytes(archive.read(models[0]));
}

void warnOfShortfalls(const std::vector<Product>& products, SceneBuilder& builder) {
    constexpr size_t mostNamed = 10;
    for (const auto& [kind, outcome] : {std::pair(Shortfall::Untextured, "drawn without textures"),
                                        {Shortfall::Level, "drawn level"},
                                        {Shortfall::Uncut, "drawn without a cut that failed"},
                                        {Shortfall::Missing, "left out, wholly or in part"}}) {
        size_t count = 0;
        Texts named;
        for (const Product& product : products)
            if (product.shortfall.kind == kind && ++count <= mostNamed)
                named.push_back(product.category + " " + inQuotes(nameOf(product)) + " " + product.entity[0].text() +
                                " (" + product.shortfall.cause + ")");
        if (count > mostNamed)
            named.push_back("and " + std::to_string(count - mostNamed) + " more");
        if (count > 0)
            builder.warn(std::to_string(count) + (count == 1 ? " element is " : " elements are ") + outcome + ": " +
                         joined(named, ", "));
    }
}

void readBuilding(Bytes bytes, SceneBuilder& builder) {
    const auto between = [&](double start, double end) -> Progress {
        return [&builder, start, end](double share) {
            builder.progress(start + (end - start) * share);
            return true;
        };
    };
    if (bytes.view.starts_with("PK"))
        bytes = unzipped(std::move(bytes), builder);
    const StepFile file(plainText(std::move(bytes)), between(0, 0.15));
    if (!file.schema().empty() && !lowerCase(file.schema()).starts_with("ifc"))
        throw Error("its schema is " + inQuotes(file.schema()) +
                    ", which is not IFC; if it is a STEP file, name it .step");
    const std::vector<Value> projects = file.all("IFCPROJECT");
    const Value project = projects.empty() ? Value() : projects[0];
    const Units units(project);
    const Relations relations(file);

    Scene& scene = builder.scene;
    scene.upAxis = UpAxis::Z;
    scene.metresPerUnit = units.metres;
    scene.statesUnits = units.statesLength;
    std::vector<Property>& properties = scene.nodes[0].properties;
    properties = propertiesOf(project, relations, units);
    for (const Property& property : {Property{"Project.Schema", file.schema()}, {"Project.Name", project[2].text()}})
        if (!property.value.empty())
            properties.insert(properties.begin(), {property.name, withoutControls(property.value)});

    Catalogue catalogue = catalogueOf(file, relations, units, between(0.2, 0.95));
    warnOfShortfalls(catalogue.products, builder);
    addProducts(std::move(catalogue), file, relations, builder);
    readGeoreference(file, project, scene);
}

} // namespace
} // namespace oriel::ifc

void oriel::readIfc(Bytes bytes, SceneBuilder& builder) {
    ifc::readBuilding(std::move(bytes), builder);
}
