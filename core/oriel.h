#pragma once

// The library's public face; docs/library.md says what is promised.
#include "core/camera/camera.h"
#include "core/camera/projections/cube_map.h"
#include "core/camera/projections/cylindrical.h"
#include "core/camera/projections/equirectangular.h"
#include "core/camera/projections/fisheye.h"
#include "core/camera/projections/orthographic.h"
#include "core/camera/projections/perspective.h"
#include "core/camera/projections/view_plane.h"
#include "core/import/import.h"
#include "core/library/headless_renderer.h"
#include "core/view/shot.h"
