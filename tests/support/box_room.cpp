#include "tests/support/box_room.h"

#include "tests/support/sandbox.h"

#include <fstream>

namespace oriel::test {
namespace {

const std::vector<std::array<glm::dvec3, 2>> boxes = {
    {{{-4, -1.5, -5}, {3, 2, 4}}},      {{{-1, -0.8, -2.5}, {0.2, 0.3, -1.6}}}, {{{1.2, -1.4, -1}, {2, 0.9, 0.4}}},
    {{{-2.5, 0.2, 1}, {-1.3, 1, 2.2}}}, {{{-0.3, -1.2, 1.5}, {0.9, -0.4, 2}}},  {{{-0.6, 1.3, -0.7}, {0.3, 1.6, 0.5}}}};

QRgb colourOf(size_t box, int axis, int end) {
    const int face = int(box) * 6 + axis * 2 + end;
    return qRgb(40 + 70 * (face % 4), 40 + 100 * (face / 4 % 3), 40 + 100 * (face / 12));
}

} // namespace

void writeRoom(double scale, glm::dvec3 offset) {
    std::ofstream model("room.obj");
    std::ofstream materials("room.mtl");
    model.precision(15);
    model << "mtllib room.mtl\n";
    for (size_t box = 0; box < boxes.size(); ++box) {
        model << "o box" << box << '\n';
        for (int face = 0; face < 6; ++face) {
            const int axis = face / 2;
            const QRgb colour = colourOf(box, axis, face % 2);
            materials << "newmtl " << colour << "\nKd " << qRed(colour) / 255.0 << ' ' << qGreen(colour) / 255.0 << ' '
                      << qBlue(colour) / 255.0 << '\n';
            for (const int corner : {0, 1, 3, 2}) {
                glm::dvec3 point = boxes[box][size_t(face % 2)];
                point[(axis + 1) % 3] = boxes[box][size_t(corner & 1)][(axis + 1) % 3];
                point[(axis + 2) % 3] = boxes[box][size_t(corner >> 1)][(axis + 2) % 3];
                point = point * scale + offset;
                model << "v " << point.x << ' ' << point.y << ' ' << point.z << '\n';
            }
            model << "usemtl " << colour << ((face % 2 == 1) != (box == 0) ? "\nf -4 -3 -2 -1\n" : "\nf -1 -2 -3 -4\n");
        }
    }
}

RoomHit castInRoom(const PlainRay& ray) {
    RoomHit nearest;
    for (size_t box = 0; box < boxes.size(); ++box)
        for (int face = 0; face < 6; ++face) {
            const int axis = face / 2;
            const double distance = (boxes[box][size_t(face % 2)][axis] - ray.origin[axis]) / ray.direction[axis];
            bool isHit = distance > 0 && distance < nearest.distance;
            for (int other = 0; isHit && other < 3; ++other) {
                const double at = ray.origin[other] + distance * ray.direction[other];
                isHit = other == axis || (at >= boxes[box][0][other] - 1e-9 && at <= boxes[box][1][other] + 1e-9);
            }
            if (isHit)
                nearest = {colourOf(box, axis, face % 2), distance};
        }
    return nearest;
}

int strayPixels(const QImage& picture, const RayField& rays, const std::function<bool(int, int)>& counts) {
    const auto isSeenAt = [&](QRgb colour, glm::dvec2 position) {
        const auto ray = rays({2 * position.x / picture.width() - 1, 1 - 2 * position.y / picture.height()});
        if (!ray)
            return difference(colour, qRgb(0, 0, 0)) <= 2;
        const RoomHit hit = castInRoom(*ray);
        if (difference(colour, hit.colour) <= 2)
            return true;
        // Where a ray grazes an edge, both faces that meet there are equally near.
        const RoomHit behind = castInRoom({ray->origin + ray->direction * (hit.distance + 1e-7), ray->direction});
        return behind.distance < 0.01 * hit.distance && difference(colour, behind.colour) <= 2;
    };
    int strays = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) {
            bool isRight = (counts && !counts(x, y)) || isSeenAt(picture.pixel(x, y), {x + 0.5, y + 0.5});
            for (int step = 1; step <= 400 && !isRight; ++step)
                isRight = isSeenAt(picture.pixel(x, y), glm::dvec2(x + 0.5, y + 0.5) +
                                                            std::sqrt(step / 400.0) *
                                                                glm::dvec2(std::cos(2.4 * step), std::sin(2.4 * step)));
            strays += isRight ? 0 : 1;
        }
    return strays;
}

} // namespace oriel::test
