#include <oriel.h>

#include <iostream>

int main(int count, char** arguments) {
    if (count != 4) {
        std::cerr << "usage: deliver MODEL SCENE.oriel FOLDER\n";
        return 2;
    }
    try {
        const oriel::Scenes scenes = {oriel::importModel(arguments[1])};
        const std::string folder = arguments[3];
        oriel::HeadlessRenderer renderer;

        oriel::Shot traced;
        traced.view.isTraced = true;
        renderer.write(scenes, traced, folder + "/traced.png", {{"size", "160x90"}});

        oriel::Shot drawing;
        drawing.view.shading = oriel::Shading::Lines;
        renderer.write(scenes, drawing, folder + "/front.svg", {{"scale", "1:20"}});

        for (const auto& file : renderer.writeSavedExports(arguments[2], "all", folder))
            std::cout << file.string() << '\n';
        for (const std::string& warning : renderer.warnings())
            std::cerr << "warning: " << warning << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
