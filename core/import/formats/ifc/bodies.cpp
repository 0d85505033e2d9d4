#include "core/import/formats/ifc/bodies.h"

#include "core/base/text.h"
#include "core/import/formats/ifc/classes.h"
#include "core/import/formats/ifc/placement.h"
#include "core/import/formats/ifc/solids.h"

namespace oriel::ifc {
namespace {

/// How well it shows the body; 0 for not at all.
int fitnessOf(const Value& representation, const Value& product) {
    if (!representation.is("IFCSHAPEREPRESENTATION") || lowerCase(representation[0][1].text()) == "plan")
        return 0;
    const std::string purpose = lowerCase(representation[1] ? representation[1].text() : representation[0][0].text());
    if (purpose == "box" || representation[2].text() == "BoundingBox")
        return isOpening(product) ? 0 : 1;
    if (purpose == "body")
        return 4;
    if (purpose == "surface")
        return 2;
    // The host of an opening that is only a reference has been cut already.
    if (purpose == "reference")
        return isOpening(product) ? 0 : 2;
    for (const char* other :
         {"axis", "footprint", "annotation", "profile", "clearance", "lighting", "cog", "surveypoints", "plan"})
        if (purpose == other)
            return 0;
    return 3;
}

std::vector<Value> bodyOf(const Value& product) {
    std::vector<Value> best;
    int bestFitness = 1;
    for (const Value& representation : product[6][2].items()) {
        const int fitness = fitnessOf(representation, product);
        if (fitness > bestFitness)
            best.clear();
        // Some exporters divide a body by its kinds of item. Another context is another level of detail.
        if (fitness >= bestFitness && (best.empty() || best[0][0].id() == representation[0].id()))
            best.push_back(representation);
        bestFitness = std::max(bestFitness, fitness);
    }
    return best;
}

void gatherPieces(const Piece& piece, Modelling& modelling, std::vector<Piece>& pieces) {
    const Modelling::Nested nested(modelling);
    if (!piece.representation)
        refuse(piece.representation);
    const std::vector<Value> items = piece.representation[3].items();
    if (!std::ranges::all_of(items, [](const Value& item) { return item.is("IFCMAPPEDITEM"); }))
        pieces.push_back(piece);
    for (const Value& item : items) {
        if (!item.is("IFCMAPPEDITEM"))
            continue;
        const Paint paint = paintOfItem(item, modelling);
        const glm::dmat4 place = piece.productFromPiece * transformationOf(item[1]) * frameOf(item[0][0]);
        gatherPieces({item[0][1], place, paint ? paint : piece.paint}, modelling, pieces);
    }
}

std::vector<Shell> placedShells(std::span<const Piece> pieces, const glm::dmat4& change, Modelling& modelling) {
    std::vector<Shell> shells;
    for (const Piece& piece : pieces)
        for (Shell& shell : shellsOfPiece(piece, modelling)) {
            shell.transform(change * piece.productFromPiece);
            checkCoordinates(shell);
            shells.push_back(std::move(shell));
        }
    return shells;
}

} // namespace

std::vector<Piece> piecesOf(const Value& product, Modelling& modelling) {
    std::vector<Piece> pieces;
    for (const Value& representation : bodyOf(product))
        gatherPieces({representation, glm::dmat4(1), paintOfProduct(product, modelling)}, modelling, pieces);
    return pieces;
}

std::vector<Shell> shellsOfPiece(const Piece& piece, Modelling& modelling) {
    std::vector<Shell> shells;
    for (const Value& item : piece.representation[3].items()) {
        try {
            if (!item.is("IFCMAPPEDITEM"))
                std::ranges::move(shellsOf(item, modelling), std::back_inserter(shells));
        } catch (const Error& error) {
            modelling.shortfall = {Shortfall::Missing, error.what()};
        }
    }
    for (Shell& shell : shells)
        shell.prime(piece.paint);
    return shells;
}

std::vector<Value> openingsOf(const Value& product, const Relations& relations) {
    std::vector<Value> openings;
    Value host = product;
    for (int depth = 0; depth < 8 && host && (depth == 0 || !host.is("IFCSITE")); ++depth) {
        for (const Value& opening : relations.openingsOfHost.of(host))
            if (!bodyOf(opening).empty())
                openings.push_back(opening);
        host = relations.wholeOfPart.first(host);
    }
    return openings;
}

std::vector<Shell> cutBody(std::span<const Piece> pieces, const glm::dmat4& worldFromProduct,
                           std::span<const Value> openings, Modelling& modelling) {
    std::vector<Shell> cutters;
    for (const Value& opening : openings) {
        Modelling apart(modelling.units, modelling.relations);
        try {
            const glm::dmat4 place = glm::inverse(worldFromProduct) * worldFromObject(opening[5], apart);
            std::ranges::move(placedShells(piecesOf(opening, apart), place, apart), std::back_inserter(cutters));
        } catch (const Error& error) {
            apart.shortfall = {Shortfall::Missing, error.what()};
        }
        if (apart.shortfall.kind >= Shortfall::Uncut)
            modelling.shortfall = {Shortfall::Uncut, apart.shortfall.cause};
    }
    std::vector<Shell> shells = placedShells(pieces, glm::dmat4(1), modelling);
    for (Shell& shell : shells)
        subtract(shell, cutters, modelling);
    return shells;
}

} // namespace oriel::ifc
