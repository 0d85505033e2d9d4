#include "core/trace/tracing_renderer.h"
