#include <oriel.h>

#include <iostream>

int main(int count, char** arguments) {
    if (count != 3) {
        std::cerr << "usage: panorama MODEL PICTURE\n";
        return 2;
    }
    try {
        const auto scene = oriel::importModel(arguments[1]);
        std::cout << scene->count(oriel::Primitive::Triangles) << " triangles\n";

        oriel::Shot shot; // With no position, a panorama finds a place to stand.
        shot.view.projection = oriel::Equirectangular();
        shot.view.stereo.mode = oriel::StereoMode::TopBottom;

        oriel::HeadlessRenderer().write({scene}, shot, arguments[2], {{"size", "1024"}});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
