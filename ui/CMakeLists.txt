oriel_module(ui . PUBLIC oriel_document oriel_raster oriel_trace Qt6::Widgets Qt6::OpenGLWidgets PRIVATE Qt6::Svg
    PRECOMPILE <epoxy/gl.h> <QApplication> <QBoxLayout> <QWidget> <QTimer> <QUndoStack> <QLabel>)
set_target_properties(oriel_ui PROPERTIES AUTOMOC ${ORIEL_MOC})
file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
if(ORIEL_MOC)
    qt_add_resources(oriel_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
endif()
if(ORIEL_LINT)
    target_compile_options(oriel_ui PRIVATE -include epoxy/gl.h) # In one unit too, it must precede Qt's OpenGL headers.
endif()
