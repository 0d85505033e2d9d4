#include "core/import/formats/ifc/products.h"

#include "core/import/formats/ifc/classes.h"
#include "core/import/formats/ifc/doors.h"
#include "core/import/formats/ifc/meshing.h"
#include "core/import/formats/ifc/placement.h"
#include "core/import/formats/ifc/places.h"
#include "core/import/formats/ifc/properties.h"
#include "core/import/formats/ifc/solids.h"
#include "core/import/limits.h"

#include <tbb/parallel_for.h>

#include <atomic>

namespace oriel::ifc {
namespace {

std::vector<Product> productsIn(const StepFile& file) {
    std::vector<Product> products;
    for (const std::string_view type : file.types()) {
        const std::string category = productClassOf(type);
        // A class from a later schema is known by having a shape.
        for (const Value& entity : file.all(type))
            if (!category.empty() || (entity[0].isText() && entity[6].is("IFCPRODUCTDEFINITIONSHAPE")))
                products.push_back({entity, category.empty() ? std::string(type) : category});
            else if (!entity[0].isText() || type.starts_with("IFCREL") || type.starts_with("IFCPROPERTY"))
                break;
    }
    std::erase_if(products, [](const Product& product) {
        return isOpening(product.entity) || product.entity.is("IFCVIRTUALELEMENT", "IFCDISTRIBUTIONPORT");
    });
    limits::check(products.size(), limits::nodes, "elements");
    std::ranges::stable_sort(products, {}, [](const Product& product) { return product.entity.id(); });
    return products;
}

/// What one form is made from: a piece, or all the pieces of a product that has openings.
struct Recipe {
    std::vector<Piece> pieces;
    std::vector<Value> openings = {};
    glm::dmat4 worldFromProduct{1};
};

void checkPlace(const glm::dmat4& place) {
    for (int column = 0; column < 4; ++column)
        if (!(glm::length(place[column]) < 1e15))
            throw Error("its placement is not usable");
}

Recipe describe(Product& product, Modelling modelling) {
    Recipe recipe;
    try {
        const glm::dmat4 place = worldFromObject(product.entity[5], modelling);
        checkPlace(place);
        product.worldFromProduct = place;
        product.properties = propertiesOf(product.entity, modelling.relations, modelling.units);
        recipe = {piecesOf(product.entity, modelling), openingsOf(product.entity, modelling.relations), place};
        for (const Piece& piece : recipe.pieces)
            checkPlace(piece.productFromPiece);
        if (product.entity.is("IFCSPACE")) {
            Shell space;
            for (const Shell& shell : cutBody(recipe.pieces, place, {}, modelling))
                space.append(shell);
            space.transform(place);
            space.weld();
            product.room = roomWithin(space);
        }
        product.shortfall = modelling.shortfall;
    } catch (const Error& error) {
        recipe = {};
        if (product.entity[6])
            product.shortfall = {Shortfall::Missing, error.what()};
    }
    return recipe;
}

Form formFrom(const Recipe& recipe, Modelling modelling) {
    try {
        std::vector<Shell> shells = recipe.openings.empty()
                                        ? shellsOfPiece(recipe.pieces[0], modelling)
                                        : cutBody(recipe.pieces, recipe.worldFromProduct, recipe.openings, modelling);
        return {meshesOf(std::move(shells), modelling), modelling.shortfall};
    } catch (const Error& error) {
        return {{}, {Shortfall::Missing, error.what()}};
    }
}

template <class Work>
void onAllCores(size_t count, const Progress& progress, Work work) {
    std::atomic<size_t> done = 0;
    tbb::parallel_for(size_t(0), count, [&](size_t index) {
        work(index);
        report(progress, double(++done) / double(count));
    });
}

} // namespace

Catalogue catalogueOf(const StepFile& file, const Relations& relations, const Units& units, const Progress& progress) {
    std::vector<Product> products = productsIn(file);
    std::vector<Recipe> bodies(products.size());
    std::atomic<size_t> pieces = 0;
    onAllCores(products.size(), stepOf(progress, 0, 2), [&](size_t index) {
        bodies[index] = describe(products[index], Modelling(units, relations));
        limits::check(pieces += bodies[index].pieces.size(), limits::nodes, "or more placed shapes");
    });

    std::vector<Recipe> recipes;
    std::map<std::pair<uint64_t, Paint>, size_t> shared;
    for (size_t index = 0; index < products.size(); ++index) {
        if (!bodies[index].openings.empty()) {
            products[index].instances.push_back({recipes.size(), glm::dmat4(1)});
            recipes.push_back(std::move(bodies[index]));
            continue;
        }
        for (const Piece& piece : bodies[index].pieces) {
            const auto [entry, isNew] = shared.try_emplace({piece.representation.id(), piece.paint}, recipes.size());
            if (isNew)
                recipes.push_back({{piece}});
            products[index].instances.push_back({entry->second, piece.productFromPiece});
        }
    }

    std::vector<Form> forms(recipes.size());
    onAllCores(recipes.size(), stepOf(progress, 1, 2),
               [&](size_t index) { forms[index] = formFrom(recipes[index], Modelling(units, relations)); });
    for (Product& product : products) {
        for (const Instance& instance : product.instances)
            if (forms[instance.form].shortfall.kind > product.shortfall.kind)
                product.shortfall = forms[instance.form].shortfall;
        std::erase_if(product.instances, [&](const Instance& instance) { return forms[instance.form].meshes.empty(); });
        product.swings = swingsOf(product, forms, relations);
    }
    return {std::move(products), std::move(forms)};
}

} // namespace oriel::ifc
