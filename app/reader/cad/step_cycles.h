#pragma once

class Interface_Graph;

namespace oriel::cad {

/// Throws Error if a shape of a STEP file is defined by itself, or is nested too deeply. OpenCASCADE would follow it
/// until its stack overflowed, from which its signal handlers cannot recover.
void refuseEndlessShapes(const Interface_Graph& entities);

} // namespace oriel::cad
